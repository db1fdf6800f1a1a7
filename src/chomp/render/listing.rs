//! Positions as lines of text, each with a length for every row so that they form a table.

use crate::chomp::Rows;
use crate::text::digits::Numerals;
use crate::text::{self, Writer};

/// Writes positions that fit in one board.
#[derive(Debug)]
pub struct Listing {
    numerals: Numerals,
    /// A length for each row of the board, to pad a lower position with.
    zeros: Vec<u64>,
}

impl Listing {
    /// A listing with a column for each of these rows.
    #[must_use]
    pub fn new(board: &Rows) -> Self {
        let numerals = Numerals::new(board.lengths().next().unwrap_or(0), b' ');
        Self { numerals, zeros: board.lengths().map(|_| 0).collect() }
    }

    /// Writes one line.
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
