//! The header of a saved table: what it holds, its board, and how its positions are ranked.

use super::pages::Words;
use super::rank_set::RankSet;
use super::value_list::ValueLayout;
use crate::chomp::TableFault;

/// The words before the rows' records, which are a length and the place of a list of starts.
pub const FIXED_WORDS: u64 = 8;
pub const LOSING: u64 = 0;
pub const VALUES: u64 = 1;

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

/// The length of a row of the board, counted from 0.
pub fn board_length(words: impl Words, row: usize) -> Result<u64, TableFault> {
    words.word(FIXED_WORDS + 2 * row as u64)
}

/// What a row of this length adds to a position's rank.
pub fn start(words: impl Words, row: usize, length: u64) -> Result<u64, TableFault> {
    words.word(words.word(FIXED_WORDS + 2 * row as u64 + 1)?.saturating_add(length))
}
