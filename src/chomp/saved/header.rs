//! The header of a saved table: what it holds, its board, and how its positions are ranked.

use super::pages::Words;
#[cfg(feature = "std")]
use super::pages::{MAGIC, VERSION};
use super::rank_set::RankSet;
use super::value_list::ValueLayout;
use crate::chomp::TableFault;

/// The words before the rows' records, which are a length and the place of a list of starts.
const FIXED_WORDS: u64 = 8;
const LOSING: u64 = 0;
const VALUES: u64 = 1;

#[derive(Clone, Copy, Debug)]
pub enum Content {
    Losing(RankSet),
    Values(ValueLayout),
}

#[derive(Clone, Copy, Debug)]
pub struct Header {
    pub content: Content,
    pub rows: u64,
    /// A position with a longer bottom row has no rank, and wins.
    pub longest_bottom: u64,
    /// The first word of the content.
    pub origin: u64,
}

impl Header {
    pub fn read(words: impl Words) -> Result<Self, TableFault> {
        let [kind, width, rows, longest_bottom, origin] = [3, 4, 5, 6, 7].map(|at| words.word(at));
        let content = match kind? {
            LOSING => RankSet::new(width?).map(Content::Losing),
            VALUES => ValueLayout::new(width?).map(Content::Values),
            _ => None,
        };
        let content = content.ok_or(TableFault::Damaged)?;
        Ok(Self { content, rows: rows?, longest_bottom: longest_bottom?, origin: origin? })
    }
}

#[cfg(feature = "std")]
impl Header {
    /// The words in the header of a table whose ranked positions have rows of at most these lengths.
    pub fn words_for(caps: &[u64]) -> u64 {
        FIXED_WORDS + caps.iter().map(|cap| cap + 3).sum::<u64>()
    }

    /// Starts a table, whose content then follows. `start` gives what a row of some length adds to a
    /// position's rank.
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

    /// Records the table's length, once its content is whole.
    pub fn end_table(words: &mut [u64]) {
        words[2] = words.len() as u64;
    }
}

/// The length of a row of the board, counted from 0.
pub fn board_length(words: impl Words, row: usize) -> Result<u64, TableFault> {
    words.header_word(FIXED_WORDS + 2 * row as u64)
}

/// What a row of this length adds to a position's rank.
#[inline(always)]
pub fn start(words: impl Words, row: usize, length: u64) -> Result<u64, TableFault> {
    words.header_word(words.header_word(FIXED_WORDS + 2 * row as u64 + 1)?.saturating_add(length))
}
