//! What the solver needs to build a table: writing the header, and storing positions' values.
//! A program that only reads tables needs none of this.
//!
//! A *table* is a list of 64-bit words that holds the answers for every position of one board. A
//! position's *values* are its *plies* (the number of bites until the game ends) and its Grundy
//! value.

use super::header::{Content, FIXED_WORDS, Header, LOSING, VALUES};
use super::pages::{MAGIC, VERSION};
use super::value_list::{ValueLayout, Values};

impl Header {
    /// The number of words in a table's header. `caps` has, for each row, the greatest length that
    /// the row has in any stored position.
    pub fn words_for(caps: &[u64]) -> u64 {
        FIXED_WORDS + caps.iter().map(|cap| cap + 3).sum::<u64>()
    }

    /// Writes the header into `words`, which must be empty. The caller then appends the content.
    /// `start(row, length)` gives what a row of that length adds to a position's rank, which is its
    /// index in lexicographic order.
    pub fn begin_table(
        words: &mut Vec<u64>,
        board: &[u64],
        caps: &[u64],
        start: impl Fn(usize, usize) -> u64,
        content: Content,
    ) -> Self {
        let (rows, longest_bottom, origin) = (board.len() as u64, caps[0], Self::words_for(caps));
        let (kind, width) = match content {
            Content::Losing(set) => (LOSING, set.bucket_bits),
            Content::Values(layout) => (VALUES, layout.width),
        };
        words.extend([u64::from_le_bytes(MAGIC), VERSION, 0]);
        words.extend([kind, width.into(), rows, longest_bottom, origin]);
        let mut starts = FIXED_WORDS + 2 * rows;
        for (&length, cap) in board.iter().zip(caps) {
            words.extend([length, starts]);
            starts += cap + 1;
        }
        for (row, &cap) in caps.iter().enumerate() {
            words.extend((0..=cap as usize).map(|length| start(row, length)));
        }
        Self { content, rows, longest_bottom, origin }
    }

    /// Writes the table's number of words into the header. Call this once all the content has been
    /// appended.
    pub fn end_table(words: &mut [u64]) {
        words[2] = words.len() as u64;
    }
}

impl Values {
    /// Returns a position's plies, given the [`move_score`](Self::move_score) of its best bite. A
    /// position that has no bite is given the score 0.
    #[inline]
    pub(crate) fn plies_from_score(score: u32) -> u64 {
        score.min(score.wrapping_neg()).into()
    }
}

impl ValueLayout {
    /// Returns the narrowest layout that can hold the values of a board with this many squares.
    /// Plies and Grundy values are both less than the number of squares. The widest layout holds
    /// only 31 bits, because a 32-bit move score needs one bit for its sign.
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

    /// The size of a *cell*, which is the bytes that hold one position's values when the words are
    /// viewed as little-endian bytes.
    pub fn cell_bytes(self) -> usize {
        self.width as usize / 4
    }

    /// Writes `values` into consecutive cells, starting at the cell with index `first`.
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

    /// Pairs `items` with the values in consecutive cells, starting at the cell with index `first`,
    /// and calls `visit` on each pair.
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
