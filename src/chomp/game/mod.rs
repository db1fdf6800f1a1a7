//! The state and rules of a game between a person and the computer, independent of any user
//! interface.

mod dialogue;
mod level;

use std::{fmt, mem};

use super::{Analysis, Analyst, Bite, Error, Outcome, Position};
use crate::text::{self, Reader, Writer};
pub use level::Level;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The person.
    You,
    /// The computer.
    Computer,
}

impl Player {
    fn other(self) -> Self {
        if self == Self::You { Self::Computer } else { Self::You }
    }
}

/// A bite that was played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The player who made the bite.
    pub player: Player,
    /// The square that was bitten.
    pub bite: Bite,
    /// The position before the bite.
    pub before: Position,
}

/// The result of playing a list of bites for both players. This needs only the rules, and no
/// solving.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The bites, in the order in which they were played.
    pub turns: Vec<Turn>,
    /// The position after the last bite.
    pub position: Position,
    /// The player who moves next.
    pub next: Player,
}

impl Replay {
    /// Plays the bites for the two players in turn.
    ///
    /// # Errors
    /// [`Error::NoSuchSquare`] if a square is not on the bar by then.
    pub fn new(board: &Position, first: Player, bites: &[Bite]) -> Result<Self, Error> {
        let (mut position, mut turns) = (Position::new(board.lengths())?, Vec::new());
        let mut player = first;
        for &bite in bites {
            let left = position.after(bite)?;
            turns.push(Turn { player, bite, before: mem::replace(&mut position, left) });
            player = player.other();
        }
        Ok(Self { turns, position, next: player })
    }
}

/// The best bite for the person, and the result that it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The bite.
    pub bite: Bite,
    /// Whether the person wins or loses, with perfect play.
    pub outcome: Outcome,
    /// The number of bites until the game ends, counting this one, if that is known.
    pub plies: Option<u64>,
}

/// The person's bite that was taken back, if there was one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Undone(pub Option<Bite>);

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// The player who is not left with the poisoned square.
    pub winner: Player,
}

/// Why the person lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Review {
    /// The person could have won. This is the last turn on which they missed a winning bite.
    #[non_exhaustive]
    Mistake {
        /// The index of that turn in [`Game::turns`].
        turn: usize,
        /// The bite that they made.
        bite: Bite,
        /// A bite that would have won.
        winning_bite: Bite,
    },
    /// The person never had a winning bite.
    NoChance,
}

/// A game against the computer. Between calls it is the person's turn, or the game is over.
///
/// ```
/// use presolved::chomp::{Analyst, Bite, Solver};
/// use presolved::internal::chomp::{Game, Player};
///
/// let mut game = Game::new("2x2".parse()?, Analyst::new(Solver::new(1 << 30)))?;
/// while let Some(hint) = game.hint()? {
///     game.bite(hint.bite)?;
/// }
/// assert_eq!(game.ending().map(|ending| ending.winner), Some(Player::You));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Game<'a> {
    board: Position,
    position: Position,
    turns: Vec<Turn>,
    first: Player,
    level: Level,
    seed: u64,
    analyst: Analyst<'a>,
}

impl<'a> Game<'a> {
    /// Solves a board, and starts a game on it in which the person bites first, against
    /// perfect play.
    ///
    /// # Errors
    /// If the analyst fails. The other methods can fail for the same reason, and a method that
    /// fails leaves the game unchanged.
    pub fn new(board: Position, mut analyst: Analyst<'a>) -> Result<Self, Error> {
        analyst.prepare(&board)?;
        let (position, first) = (Position::new(board.lengths())?, Player::You);
        Ok(Self {
            board,
            position,
            turns: Vec::new(),
            first,
            level: Level::Perfect,
            seed: 0,
            analyst,
        })
    }

    /// Sets how well the computer plays from now on. The same seed and the same bites of the
    /// person give the same game, on every machine.
    pub fn set_level(&mut self, level: Level, seed: u64) {
        (self.level, self.seed) = (level, seed);
    }

    /// The analyst that has solved the board, for questions about its positions.
    pub fn analyst(&mut self) -> &mut Analyst<'a> {
        &mut self.analyst
    }

    /// Starts again from the whole board.
    pub fn start(&mut self, first: Player) -> Result<(), Error> {
        self.resume(first, &[])
    }

    /// Starts again, and plays these bites for the two players in turn. If it is then the
    /// computer's turn, it bites.
    ///
    /// # Errors
    /// [`Error::NoSuchSquare`] if a square is not on the bar by then.
    pub fn resume(&mut self, first: Player, bites: &[Bite]) -> Result<(), Error> {
        let Replay { turns, position, next } = Replay::new(&self.board, first, bites)?;
        let is_due = next == Player::Computer;
        let reply = if is_due { self.choose(&position, turns.len())? } else { None };
        (self.position, self.turns, self.first) = (position, turns, first);
        self.record(Player::Computer, reply);
        Ok(())
    }

    /// The position that the game starts from.
    #[must_use]
    pub fn board(&self) -> &Position {
        &self.board
    }

    /// The current position.
    #[must_use]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Both players' bites so far.
    #[must_use]
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Plays the person's bite, and the computer's reply.
    ///
    /// # Errors
    /// [`Error::NoSuchSquare`] if the square is not on the bar.
    pub fn bite(&mut self, bite: Bite) -> Result<(), Error> {
        let left = self.position.after(bite)?;
        let reply = self.choose(&left, self.turns.len() + 1)?;
        self.record(Player::You, Some((bite, left)));
        self.record(Player::Computer, reply);
        Ok(())
    }

    /// Takes back the person's last bite and what followed it.
    pub fn undo(&mut self) -> Undone {
        let last = self.turns.iter().rposition(|turn| turn.player == Player::You);
        let Some(turn) = last.and_then(|last| self.turns.drain(last..).next()) else {
            return Undone(None);
        };
        self.position = turn.before;
        Undone(Some(turn.bite))
    }

    /// Returns the best bite, or `None` if the game is over. If the position loses and the longest
    /// defence is unknown, the hint is to take a single square.
    pub fn hint(&mut self) -> Result<Option<Hint>, Error> {
        best(&mut self.analyst, &self.position)
    }

    /// Who won, once only the poisoned square is left.
    #[must_use]
    pub fn ending(&self) -> Option<Ending> {
        let winner = self.turns.last().map_or(self.first.other(), |turn| turn.player);
        (self.position.lengths() == [1]).then_some(Ending { winner })
    }

    /// The most recent turn, if the computer played it.
    #[must_use]
    pub fn last_reply(&self) -> Option<&Turn> {
        self.turns.last().filter(|turn| turn.player == Player::Computer)
    }

    /// Finds the person's last mistake. Returns `None` unless the person has lost the game.
    pub fn review(&mut self) -> Result<Option<Review>, Error> {
        if self.ending().is_none_or(|ending| ending.winner == Player::You) {
            return Ok(None);
        }
        let turns = self.turns.iter().enumerate();
        for (index, turn) in turns.rev().filter(|(_, turn)| turn.player == Player::You) {
            let analysis = self.analyst.analyse_position(&turn.before)?;
            if let (Some(Outcome::Win), Some(winning_bite)) = (analysis.outcome, analysis.best_bite)
            {
                return Ok(Some(Review::Mistake { turn: index, bite: turn.bite, winning_bite }));
            }
        }
        Ok(Some(Review::NoChance))
    }

    /// Continues the game as a text dialogue. Each input line is `column row`, `hint`, `undo` or
    /// `quit`. After a line that cannot be played, it explains the problem and asks again.
    ///
    /// # Errors
    /// If a read or a write fails, a line has no end, or the analyst fails.
    pub fn converse(
        &mut self,
        input: &mut Reader<'_>,
        output: &mut Writer<'_>,
    ) -> Result<(), text::Error> {
        dialogue::play(self, input, output)
    }

    /// Chooses the computer's bite, and returns it with the position that it leaves. `turn` is the
    /// index that the bite will have in `turns`, which seeds any random choice.
    fn choose(
        &mut self,
        position: &Position,
        turn: usize,
    ) -> Result<Option<(Bite, Position)>, Error> {
        let bite = match self.level.slip(self.seed, turn, position) {
            None => best(&mut self.analyst, position)?.map(|best| best.bite),
            slip => slip,
        };
        bite.map(|bite| Ok((bite, position.after(bite)?))).transpose()
    }

    fn record(&mut self, player: Player, played: Option<(Bite, Position)>) {
        if let Some((bite, left)) = played {
            let before = mem::replace(&mut self.position, left);
            self.turns.push(Turn { player, bite, before });
        }
    }
}

fn best(analyst: &mut Analyst<'_>, position: &Position) -> Result<Option<Hint>, Error> {
    let Analysis { outcome, best_bite, plies, .. } = analyst.analyse_position(position)?;
    let bite = best_bite.or_else(|| position.bites().next_back());
    Ok(bite.zip(outcome).map(|(bite, outcome)| Hint { bite, outcome, plies }))
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.player {
            Player::You => write!(f, "You bite {}.", self.bite),
            Player::Computer => write!(f, "The computer bites {}.", self.bite),
        }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bite = self.bite;
        match (self.outcome, self.plies) {
            (Outcome::Win, Some(plies)) => {
                write!(f, "Hint: {bite} wins; bites to the end: {plies}.")
            }
            (Outcome::Win, None) => write!(f, "Hint: {bite} wins."),
            (Outcome::Loss, Some(_)) => {
                write!(f, "Hint: no bite wins. The longest defence is {bite}.")
            }
            (Outcome::Loss, None) => {
                write!(f, "Hint: no bite wins. A small one, such as {bite}, stalls.")
            }
        }
    }
}

impl fmt::Display for Undone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(bite) => write!(f, "You take back {bite}."),
            None => f.write_str("There is no bite of yours to take back."),
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.winner {
            Player::Computer => "You are left with the poisoned square. The computer wins.",
            Player::You => "The computer is left with the poisoned square. You win!",
        })
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mistake { turn, bite, winning_bite } => {
                let number = turn / 2 + 1;
                write!(
                    f,
                    "Your bite {number}, {bite}, threw it away: {winning_bite} would have won."
                )
            }
            Self::NoChance => f.write_str("No bite of yours could have won this game."),
        }
    }
}
