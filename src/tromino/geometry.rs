//! Cells, pieces and boards, and the theorem that says which boards can be tiled.

use core::fmt;
use core::str::FromStr;

use super::error::COUNTING;
use crate::Size;
use crate::text::{ParseError, value};
use crate::tromino::{Error, Obstacle};

/// A cell. Rows and columns count from 1 at the top left, and cells are ordered row by row.
/// It displays and parses as `ROW,COLUMN`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub(crate) row: u64,
    pub(crate) column: u64,
}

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

/// An L-shaped piece of three cells, in its place on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// The top left of the 2×2 square around the piece.
    pub(crate) origin: Cell,
    /// The corner of that square that the piece does not cover.
    pub(crate) gap: Corner,
}

/// A corner or quarter of a square: bit 1 is set for the bottom, bit 0 for the right.
pub(crate) type Corner = u8;

pub(crate) const TOP_LEFT: Corner = 0;
pub(crate) const TOP_RIGHT: Corner = 1;
pub(crate) const BOTTOM_LEFT: Corner = 2;
pub(crate) const BOTTOM_RIGHT: Corner = 3;

impl Piece {
    /// The piece on three cells, given in any order.
    ///
    /// # Errors
    /// [`Error::NotAnL`] unless they are three different cells of one 2×2 square.
    #[inline]
    pub fn new(cells: [Cell; 3]) -> Result<Self, Error> {
        let [a, b, c] = cells;
        let origin =
            Cell { row: a.row.min(b.row).min(c.row), column: a.column.min(b.column).min(c.column) };
        let mut gaps = 0b1111_u8;
        for cell in cells {
            let (down, right) = (cell.row - origin.row, cell.column - origin.column);
            if down | right <= 1 {
                gaps &= !(1 << (2 * down + right));
            }
        }
        match gaps.is_power_of_two() {
            true => Ok(Self { origin, gap: gaps.trailing_zeros() as Corner }),
            false => Err(Error::NotAnL { cells }),
        }
    }

    /// The piece's cells, in row-major order.
    #[inline]
    #[must_use]
    pub const fn cells(self) -> [Cell; 3] {
        let gap_on_top = self.gap <= TOP_RIGHT;
        [
            self.origin.moved(0, (self.gap == TOP_LEFT) as u64),
            self.origin.moved(gap_on_top as u64, !gap_on_top as u64),
            self.origin.moved(1, (self.gap != BOTTOM_RIGHT) as u64),
        ]
    }
}

/// A rectangle with one hole or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) size: Size,
    pub(crate) hole: Option<Cell>,
}

impl Board {
    /// Makes a board of this size, with the hole if one is given.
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

    /// Checks that a cell is on the board and is not the hole.
    #[inline]
    pub(crate) fn check(self, cell: Cell) -> Result<(), Error> {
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

    /// The reason that the board has no tiling, or `None` if it has one. The cases come from the
    /// theorems of Chu and Johnsonbaugh, and of Ash and Golomb.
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
