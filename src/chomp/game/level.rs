//! How well the computer plays.

use oorandom::Rand64;

use crate::chomp::{Bite, Position};

/// How well the computer plays. Below `Perfect` it sometimes bites at random, but it never misses
/// a bite that ends the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Three bites in four are random.
    Easy,
    /// One bite in four is random.
    Medium,
    /// The computer never misses a win.
    #[default]
    Perfect,
}

impl Level {
    /// Returns a random bite if the computer should play one on this turn. The result depends only
    /// on the arguments, so a game replays identically on every machine, even if bites were undone
    /// along the way.
    pub(super) fn slip(self, seed: u64, turn: usize, position: &Position) -> Option<Bite> {
        let slips_in_four = match self {
            Self::Easy => 3,
            Self::Medium => 1,
            Self::Perfect => 0,
        };
        let mut random = Rand64::new(u128::from(seed) << 64 | turn as u128);
        let lengths = position.lengths();
        let is_one_bite_from_the_end = lengths.len() == 1 || lengths[0] == 1;
        if random.rand_range(0..4) >= slips_in_four || is_one_bite_from_the_end {
            return None;
        }
        let row = random.rand_range(0..lengths.len() as u64) as usize;
        Some(Bite::shortening(row, random.rand_range(u64::from(row == 0)..lengths[row])))
    }
}
