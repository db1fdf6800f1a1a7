//! Writes positions as lines of text. Every line has a length for each row of the board, so that
//! the lines form a table.

use crate::chomp::Rows;
use crate::text::digits::Numerals;
use crate::text::{self, Writer};

/// Writes positions that fit in one board.
#[derive(Debug)]
pub struct Listing {
    numerals: Numerals,
    /// One zero for each row of the board, to pad a position that has fewer rows.
    zeros: Vec<u64>,
}

impl Listing {
    /// Creates a listing with one column for each row of the board.
    #[must_use]
    pub fn new(board: &Rows) -> Self {
        let numerals = Numerals::new(board.lengths().next().unwrap_or(0), b' ');
        Self { numerals, zeros: board.lengths().map(|_| 0).collect() }
    }

    /// Writes a position's row lengths as one line.
    ///
    /// # Errors
    /// If a write fails.
    #[inline]
    pub fn write(&self, lengths: &[u64], output: &mut Writer<'_>) -> text::Result {
        output.write_numbers(lengths, &self.numerals)?;
        output.write_numbers(&self.zeros[lengths.len()..], &self.numerals)?;
        output.end_line();
        Ok(())
    }
}
