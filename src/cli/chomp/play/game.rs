//! A game between a person and the computer, apart from how it is shown.

use std::fmt;

use presolved::chomp::{Bite, Error, Position, Solution};
use presolved::tables::Entry;

use crate::cli::chomp::analysis::Analysis;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Player {
    You,
    Computer,
}

pub struct Turn {
    player: Player,
    bite: Bite,
    pub before: Position,
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.player {
            Player::You => write!(f, "You bite {}.", self.bite),
            Player::Computer => write!(f, "The computer bites {}.", self.bite),
        }
    }
}

/// Between calls it is the person's turn, or the game is over.
pub struct Game {
    pub board: Position,
    pub position: Position,
    pub turns: Vec<Turn>,
    first: Player,
    /// For a board that the table does not cover.
    solution: Option<Solution>,
}

impl Game {
    pub fn new(board: Position, solution: Option<Solution>) -> Self {
        Self { position: board.clone(), board, turns: Vec::new(), first: Player::You, solution }
    }

    pub fn start(&mut self, first: Player) {
        (self.position, self.first) = (self.board.clone(), first);
        self.turns.clear();
        if first == Player::Computer {
            self.reply();
        }
    }

    /// Plays the person's bite, and the computer's reply.
    pub fn bite(&mut self, column: u64, row: u64) -> Result<(), Error> {
        self.take(Player::You, Bite::new(column, row)?)?;
        self.reply();
        Ok(())
    }

    /// Takes back the person's last bite and what followed it, and says what it did.
    pub fn undo(&mut self) -> String {
        let Some(last) = self.turns.iter().rposition(|turn| turn.player == Player::You) else {
            return "There is no bite of yours to take back.".into();
        };
        let Turn { bite, before, .. } = self.turns.drain(last..).next().expect("it was found");
        self.position = before;
        format!("You take back {bite}.")
    }

    /// The best bite, and what it is worth in words.
    pub fn hint(&self) -> Option<(Bite, String)> {
        let (analysis, bite) = self.best()?;
        let words = match (analysis.winning_bites.is_empty(), analysis.plies) {
            (false, Some(plies)) => format!("Hint: {bite} wins; bites to the end: {plies}."),
            (false, None) => format!("Hint: {bite} wins."),
            (true, Some(_)) => format!("Hint: no bite wins. The longest defence is {bite}."),
            (true, None) => format!("Hint: no bite wins. A small one, such as {bite}, stalls."),
        };
        Some((bite, words))
    }

    /// Who won, in words, once only the poisoned square is left.
    pub fn result(&self) -> Option<&'static str> {
        let you_are_stuck = match self.turns.last() {
            Some(turn) => turn.player == Player::Computer,
            None => self.first == Player::You,
        };
        (self.position.lengths() == [1]).then_some(match you_are_stuck {
            true => "You are left with the poisoned square. The computer wins.",
            false => "The computer is left with the poisoned square. You win!",
        })
    }

    /// The computer's bite, if it was the last.
    pub fn last_reply(&self) -> Option<&Turn> {
        self.turns.last().filter(|turn| turn.player == Player::Computer)
    }

    fn reply(&mut self) {
        if let Some((_, bite)) = self.best() {
            self.take(Player::Computer, bite).expect("the best bite is on the bar");
        }
    }

    fn take(&mut self, player: Player, bite: Bite) -> Result<(), Error> {
        let left = self.position.after(bite)?;
        self.turns.push(Turn { player, bite, before: std::mem::replace(&mut self.position, left) });
        Ok(())
    }

    /// Past the table no defence is known to be longest, so the loser takes a single square.
    fn best(&self) -> Option<(Analysis, Bite)> {
        let lengths = self.position.lengths();
        let analysis = match Entry::new(lengths) {
            Ok(entry) => Analysis::from_table(entry),
            Err(_) => Analysis::from_solver(self.solution.as_ref()?.winning_bites(&self.position)?),
        };
        let single_square = || Bite::new(*lengths.last()?, lengths.len() as u64).ok();
        analysis.best_bite.or_else(single_square).map(|bite| (analysis, bite))
    }
}
