//! A cell of a board.

use core::fmt;

use crate::Size;

/// A cell. Rows and columns count from 1 at the top left, and cells are ordered row by row.
/// It displays and parses as `ROW,COLUMN`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub(crate) row: u64,
    pub(crate) column: u64,
}

impl Cell {
    /// The cell's row.
    #[must_use]
    pub const fn row(self) -> u64 {
        self.row
    }

    /// The cell's column.
    #[must_use]
    pub const fn column(self) -> u64 {
        self.column
    }

    /// Every cell of a rectangle, in row-major order.
    pub(crate) fn all(size: Size) -> impl Iterator<Item = Self> {
        let row = move |row| (1..=size.columns()).map(move |column| Self { row, column });
        (1..=size.rows()).flat_map(row)
    }

    pub(crate) const fn moved(self, down: u64, right: u64) -> Self {
        Self { row: self.row + down, column: self.column + right }
    }

    pub(crate) const fn transposed(self) -> Self {
        Self { row: self.column, column: self.row }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}
