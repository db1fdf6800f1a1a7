//! Fixed patterns of pieces, which can be put down at any cell.

use crate::tromino::geometry::{BOTTOM_RIGHT, Corner, TOP_LEFT};
use crate::tromino::{Cell, Piece};

/// A piece's place relative to some origin cell. The top left of the 2×2 square around the piece is
/// `down` rows and `right` columns from that cell, and `gap` is the corner that the piece lacks.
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

/// A pattern of pieces, put down at a cell. Constructions list stamps rather than single pieces, so
/// that producing the next piece nearly always takes just one load and two additions.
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

/// Where a cell comes in its piece, when the board is read row by row from left to right. The
/// writer of the grid format works out each cell's piece number from these roles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellRole {
    /// No piece is known to cover the cell.
    Bare,
    /// The first cell in the piece's upper row.
    Upper,
    /// The first cell in the piece's lower row.
    Lower,
    /// The second cell in either row.
    Again,
}

impl CellRole {
    /// The role of the cell at `corner` of the 2×2 square around a piece that lacks the corner
    /// `gap`.
    pub const fn new(corner: Corner, gap: Corner) -> Self {
        match corner {
            _ if corner == gap => Self::Bare,
            _ if corner & 1 == 1 && corner - 1 != gap => Self::Again,
            0 | 1 => Self::Upper,
            _ => Self::Lower,
        }
    }
}

/// The role of each cell in a rectangle on which a pattern of pieces is put down.
pub const fn roles_of<const ROWS: usize, const COLUMNS: usize>(
    mut pattern: &[Offset],
) -> [[CellRole; COLUMNS]; ROWS] {
    let mut roles = [[CellRole::Bare; COLUMNS]; ROWS];
    while let [Offset { down, right, gap }, rest @ ..] = pattern {
        let mut corner = 0;
        while corner <= BOTTOM_RIGHT {
            if corner != *gap {
                let (row, column) = (*down + (corner >> 1), *right + (corner & 1));
                roles[row as usize][column as usize] = CellRole::new(corner, *gap);
            }
            corner += 1;
        }
        pattern = rest;
    }
    roles
}
