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

    /// A *cell* is one position's values, as they lie in the little-endian bytes of the words.
    pub fn cell_bytes(self) -> usize {
        self.width as usize / 4
    }

    /// Writes values into the cells from the one at `first` on.
    pub fn write_cells(self, cells: &mut [u8], first: usize, values: &[Values]) {
        fn write<const BYTES: usize>(cells: &mut [u8], first: usize, values: &[Values]) {
            let cells = &mut cells.as_chunks_mut::<BYTES>().0[first..][..values.len()];
            for (cell, Values { plies, grundy }) in cells.iter_mut().zip(values) {
                cell.copy_from_slice(&(grundy << (4 * BYTES) | plies).to_le_bytes()[..BYTES]);
            }
        }
        match self.cell_bytes() {
            2 => write::<2>(cells, first, values),
            4 => write::<4>(cells, first, values),
            _ => write::<8>(cells, first, values),
        }
    }

    /// Visits each item with the values in a cell, from the one at `first` on.
    #[inline(always)]
    pub fn zip_cells<T>(
        self,
        cells: &[u8],
        first: usize,
        items: impl Iterator<Item = T>,
        visit: impl Fn(T, Values),
    ) {
        #[inline(always)]
        fn zip<const BYTES: usize, T>(
            cells: &[u8],
            first: usize,
            items: impl Iterator<Item = T>,
            visit: impl Fn(T, Values),
        ) {
            for (item, cell) in items.zip(&cells.as_chunks::<BYTES>().0[first..]) {
                let mut word = [0; 8];
                word[..BYTES].copy_from_slice(cell);
                visit(
                    item,
                    ValueLayout { width: 4 * BYTES as u32 }.unpack(u64::from_le_bytes(word)),
                );
            }
        }
        match self.cell_bytes() {
            2 => zip::<2, T>(cells, first, items, visit),
            4 => zip::<4, T>(cells, first, items, visit),
            _ => zip::<8, T>(cells, first, items, visit),
        }
    }
}
