//! The content of a table that has values: each position's plies and Grundy value, indexed by the
//! position's rank (its index in lexicographic order).

use super::pages::Words;
use crate::chomp::{Bite, TableFault};

/// A position's game length under perfect play, and its Grundy value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Values {
    /// The number of bites until only the poisoned square is left, when the winner plays to end the
    /// game soonest and the loser plays to prolong it.
    pub plies: u64,
    /// The Grundy value of the game in which the poisoned square cannot be bitten. It is 0 just
    /// when the position loses.
    pub grundy: u64,
}

impl Values {
    /// Scores the move that leads to this position, so that a better move has a higher score. Any
    /// win beats any loss, a quicker win beats a slower one, and a slower loss beats a quicker one.
    /// The score is the length of the game counting that move, negated with wrapping for a win.
    #[inline]
    pub(crate) fn move_score(self) -> u32 {
        let plies = (self.plies as u32).wrapping_add(1);
        if self.grundy == 0 { plies.wrapping_neg() } else { plies }
    }

    /// Returns a sort key for `bite`, where `self` is the values of the position that it leaves.
    /// The best bite has the greatest key. Among wins with equal scores, the lowest row is best.
    /// Among losses, the highest row is best, and then the rightmost column.
    #[inline]
    pub(crate) fn merit(self, bite: Bite) -> (u32, u64, u64) {
        let row = if self.grundy == 0 { !bite.row() } else { bite.row() };
        (self.move_score(), row, bite.column())
    }
}

/// How values are packed. Each position has its plies and then its Grundy value, in `width` bits
/// each, where `width` is 8, 16 or 32.
#[derive(Clone, Copy, Debug)]
pub struct ValueLayout {
    pub width: u32,
}

impl ValueLayout {
    pub fn new(width: u64) -> Option<Self> {
        matches!(width, 8 | 16 | 32).then_some(Self { width: width as u32 })
    }

    pub fn read(self, words: impl Words, origin: u64, rank: u64) -> Result<Values, TableFault> {
        let (index, shift) = self.place(rank);
        Ok(self.unpack(words.word(origin.saturating_add(index))? >> shift))
    }

    /// Returns the index of the word that holds a position's values, counted from the start of the
    /// content, and the offset of their first bit in that word.
    #[inline]
    pub(super) fn place(self, rank: u64) -> (u64, u64) {
        let at = rank.saturating_mul(2 * u64::from(self.width));
        (at / 64, at % 64)
    }

    #[inline]
    pub(super) fn unpack(self, bits: u64) -> Values {
        let mask = (1 << self.width) - 1;
        Values { plies: bits & mask, grundy: bits >> self.width & mask }
    }
}
