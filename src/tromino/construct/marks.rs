//! Each cell's place in its piece, in reading order, from which a grid's numbers are written.

use crate::tromino::geometry::piece::{BOTTOM_RIGHT, Corner, Offset};

/// A cell's place in its piece, to someone who reads the rows from left to right.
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
pub const fn of_pattern<const ROWS: usize, const COLUMNS: usize>(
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
