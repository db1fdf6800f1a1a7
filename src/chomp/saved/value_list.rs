//! Every position's values, by rank.

use super::pages::Words;
use crate::chomp::{Bite, TableFault};

/// What perfect play makes of a position, beyond who wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Values {
    /// The number of bites until only the poisoned square is left, when the winner hurries and
    /// the loser stalls.
    pub plies: u64,
    /// The Grundy value of the game in which the poisoned square cannot be bitten. It is 0 just
    /// when the position loses.
    pub grundy: u64,
}

impl Values {
    /// Scores the move to this position: quicker wins first, then slower losses. The score is the
    /// length of the game after that move, negated for a win.
    #[inline]
    pub(crate) fn move_score(self) -> u32 {
        let plies = (self.plies as u32).wrapping_add(1);
        if self.grundy == 0 { plies.wrapping_neg() } else { plies }
    }

    /// The greatest marks the best bite, given what each leaves. Of equal scores it takes the lowest
    /// win, or else the highest and then the rightmost defence.
    #[inline]
    pub(crate) fn merit(self, bite: Bite) -> (u32, u64, u64) {
        let row = if self.grundy == 0 { !bite.row() } else { bite.row() };
        (self.move_score(), row, bite.column())
    }

    /// The plies of a position whose best bite has this score, which is 0 if it has no bite.
    #[inline]
    #[cfg(feature = "std")]
    pub(crate) fn plies_from_score(score: u32) -> u64 {
        score.min(score.wrapping_neg()).into()
    }
}

/// Each position has its plies and then its Grundy value, in 8, 16 or 32 bits each.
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

    /// The word that holds a position's values, and their first bit in it.
    #[inline]
    fn place(self, rank: u64) -> (u64, u64) {
        let at = rank.saturating_mul(2 * u64::from(self.width));
        (at / 64, at % 64)
    }

    #[inline]
    fn unpack(self, bits: u64) -> Values {
        let mask = (1 << self.width) - 1;
        Values { plies: bits & mask, grundy: bits >> self.width & mask }
    }
}

#[cfg(feature = "std")]
impl ValueLayout {
    /// The narrowest layout for a board. Both values are less than its number of squares, and
    /// a score needs a bit for its sign.
    pub fn holding(squares: u64) -> Option<Self> {
        [8, 16, 32]
            .into_iter()
            .find(|width| squares <= 1 << width.min(&31))
            .map(|width| Self { width })
    }

    pub fn words(self, positions: u64) -> u64 {
        positions.div_ceil((32 / self.width).into())
    }

    #[inline]
    pub fn get(self, words: &[u64], rank: u64) -> Values {
        let (index, shift) = self.place(rank);
        self.unpack(words[index as usize] >> shift)
    }

    #[inline]
    pub fn set(self, words: &mut [u64], rank: u64, values: Values) {
        let (index, shift) = self.place(rank);
        let (word, mask) = (&mut words[index as usize], u64::MAX >> (64 - 2 * self.width));
        *word = *word & !(mask << shift) | (values.grundy << self.width | values.plies) << shift;
    }
}
