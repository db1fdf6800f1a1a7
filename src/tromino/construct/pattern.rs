//! Fixed patterns of pieces, which can be put down at any cell.

use crate::tromino::geometry::{BOTTOM_RIGHT, Corner, TOP_LEFT};
use crate::tromino::{Cell, Piece};

/// A piece's place relative to some cell above it and to its left.
#[derive(Clone, Copy, Debug)]
pub struct Offset {
    pub down: u8,
    pub right: u8,
    pub gap: Corner,
}

impl Offset {
    pub const ZERO: Self = Self { down: 0, right: 0, gap: TOP_LEFT };

    #[inline]
    pub const fn placed(self, origin: Cell) -> Piece {
        Piece { origin: origin.moved(self.down as u64, self.right as u64), gap: self.gap }
    }
}

/// A pattern of pieces, put down at a cell. Plans list stamps rather than single pieces, so
/// that the next piece is nearly always one load and two additions away.
pub struct Stamp<'a> {
    pub origin: Cell,
    pub pattern: &'a [Offset],
}

impl Iterator for Stamp<'_> {
    type Item = Piece;

    #[inline]
    fn next(&mut self) -> Option<Piece> {
        self.pattern.split_off_first().map(|offset| offset.placed(self.origin))
    }
}

/// A cell's place in its piece, to someone who reads the rows from left to right. A grid's
/// numbers are written from these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// No piece is known to cover it.
    Bare,
    /// The first cell in the piece's upper row.
    Upper,
    /// The first cell in the piece's lower row.
    Lower,
    /// The second cell in either row.
    Again,
}

impl Mark {
    /// The mark on a corner of the square around a piece.
    pub const fn new(corner: Corner, gap: Corner) -> Self {
        match corner {
            _ if corner == gap => Self::Bare,
            _ if corner & 1 == 1 && corner - 1 != gap => Self::Again,
            0 | 1 => Self::Upper,
            _ => Self::Lower,
        }
    }
}

/// The marks that a pattern of pieces leaves.
pub const fn marks_of<const ROWS: usize, const COLUMNS: usize>(
    mut pattern: &[Offset],
) -> [[Mark; COLUMNS]; ROWS] {
    let mut marks = [[Mark::Bare; COLUMNS]; ROWS];
    while let [Offset { down, right, gap }, rest @ ..] = pattern {
        let mut corner = 0;
        while corner <= BOTTOM_RIGHT {
            if corner != *gap {
                let (row, column) = (*down + (corner >> 1), *right + (corner & 1));
                marks[row as usize][column as usize] = Mark::new(corner, *gap);
            }
            corner += 1;
        }
        pattern = rest;
    }
    marks
}
