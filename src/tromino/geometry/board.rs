//! Boards, how their cells are named, and the theorem that says which boards can be tiled.

use core::str::FromStr;

use super::cell::Cell;
use super::error::COUNTING;
use crate::Size;
use crate::text::{ParseError, value};
use crate::tromino::{Error, Obstacle};

impl Cell {
    /// The cell in a row and a column.
    ///
    /// # Errors
    /// [`Error::NoSuchCell`] for a row or column 0.
    pub const fn new(row: u64, column: u64) -> Result<Self, Error> {
        if row == 0 || column == 0 {
            return Err(Error::NoSuchCell { row, column });
        }
        Ok(Self { row, column })
    }
}

impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        value::check_list(text)?;
        let mut words = value::words(text);
        let (Some(row), Some(column), None) = (words.next(), words.next(), words.next()) else {
            let expected = ParseError::new("expected ROW,COLUMN, as in 2,5");
            return Err(value::thousands_hint(text).unwrap_or(expected));
        };
        Self::new(value::number(row, "a row")?, value::number(column, "a column")?)
            .map_err(|_| ParseError::new(COUNTING))
    }
}

/// A rectangle with one hole or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) size: Size,
    pub(crate) hole: Option<Cell>,
}

impl Board {
    /// The board of a size, less the hole if there is one.
    ///
    /// # Errors
    /// [`Error::OffBoard`] if the hole is not on the board.
    pub fn new(size: Size, hole: Option<Cell>) -> Result<Self, Error> {
        if let Some(hole) = hole {
            Self { size, hole: None }.check(hole)?;
        }
        Ok(Self { size, hole })
    }

    /// The board's rows and columns.
    #[must_use]
    pub const fn size(self) -> Size {
        self.size
    }

    /// The cell that stays uncovered.
    #[must_use]
    pub const fn hole(self) -> Option<Cell> {
        self.hole
    }

    /// Checks that a tiling must cover a cell.
    ///
    /// # Errors
    /// [`Error::OffBoard`] or [`Error::Hole`] if it must not.
    #[inline]
    pub fn check(self, cell: Cell) -> Result<(), Error> {
        if cell.row > self.size.rows() || cell.column > self.size.columns() {
            Err(Error::OffBoard { cell, size: self.size })
        } else if self.hole == Some(cell) {
            Err(Error::Hole { cell })
        } else {
            Ok(())
        }
    }

    pub(crate) fn transposed(self) -> Self {
        Self { size: self.size.transposed(), hole: self.hole.map(Cell::transposed) }
    }

    /// What rules out a tiling, by the theorems of Chu and Johnsonbaugh, and Ash and Golomb.
    pub(crate) fn obstacle(self) -> Option<Obstacle> {
        let (short, long) = (self.size.rows(), self.size.columns());
        if short > long {
            return self.transposed().obstacle();
        }
        let cells = self.size.area() - u128::from(self.hole.is_some());
        match (short, self.hole) {
            _ if !cells.is_multiple_of(3) => Some(Obstacle::Area { cells }),
            (1, _) if long > 1 => Some(Obstacle::OneWide),
            (3, None) if long % 2 == 1 => Some(Obstacle::ThreeByOdd),
            (2, Some(hole)) if hole.column % 3 == 0 => Some(Obstacle::TwoWide),
            (5, Some(hole)) if long == 5 && (hole.row % 2 == 0 || hole.column % 2 == 0) => {
                Some(Obstacle::FiveByFive)
            }
            (5, Some(Cell { row: 3, column })) if column == 2 || column == long - 1 => {
                Some(Obstacle::FiveWide)
            }
            _ => None,
        }
    }
}
