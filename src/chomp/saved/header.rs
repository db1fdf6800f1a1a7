//! The header of a saved table. It says what the table holds, what its board is, and how its
//! positions are ranked.
//!
//! A position's *rank* is its index in lexicographic order of row lengths. The rank is the sum of
//! one number for each row, called a *start*, which depends on the row and its length. The header
//! lists all the starts.

use super::pages::Words;
use super::rank_set::RankSet;
use super::value_list::ValueLayout;
use crate::chomp::TableFault;

/// The number of words at the beginning of the header. Two words for each row follow them: the
/// row's length on the board, and the index of the word at which its list of starts begins.
pub(super) const FIXED_WORDS: u64 = 8;
pub(super) const LOSING: u64 = 0;
pub(super) const VALUES: u64 = 1;

#[derive(Clone, Copy, Debug)]
pub enum Content {
    Losing(RankSet),
    Values(ValueLayout),
}

#[derive(Clone, Copy, Debug)]
pub struct Header {
    pub content: Content,
    pub rows: u64,
    /// The longest bottom row that a ranked position has. A position with a longer one is not
    /// stored, because it always wins.
    pub longest_bottom: u64,
    /// The index of the first word after the header, where the content begins.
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

/// Reads the length of one of the board's rows. `row` counts from 0.
pub fn board_length(words: impl Words, row: usize) -> Result<u64, TableFault> {
    words.header_word(FIXED_WORDS + 2 * row as u64)
}

/// What a row of this length adds to a position's rank.
#[inline(always)]
pub fn start(words: impl Words, row: usize, length: u64) -> Result<u64, TableFault> {
    words.header_word(words.header_word(FIXED_WORDS + 2 * row as u64 + 1)?.saturating_add(length))
}
