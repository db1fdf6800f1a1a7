//! Finds the bite that lost a game.

use std::fmt;

use super::{Game, Player};
use crate::chomp::{Bite, Error, Outcome};

/// Why the person lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Review {
    /// Their last chance to win was missed.
    #[non_exhaustive]
    Mistake {
        /// Its index in [`Game::turns`].
        turn: usize,
        /// The bite that they made.
        bite: Bite,
        /// A bite that would have won.
        winning_bite: Bite,
    },
    /// They never had a winning bite.
    NoChance,
}

impl Game<'_> {
    /// Says which bite threw the game away. `None` unless the person has lost.
    pub fn review(&mut self) -> Result<Option<Review>, Error> {
        if self.ending().is_none_or(|ending| ending.winner == Player::You) {
            return Ok(None);
        }
        let turns = self.turns.iter().enumerate();
        for (index, turn) in turns.rev().filter(|(_, turn)| turn.player == Player::You) {
            let findings = self.analyst.find(&turn.before)?;
            if let (Outcome::Win, Some(winning_bite)) = (findings.outcome(), findings.best_bite) {
                return Ok(Some(Review::Mistake { turn: index, bite: turn.bite, winning_bite }));
            }
        }
        Ok(Some(Review::NoChance))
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
