//! A piece, and fixed patterns of pieces that can be placed at any cell.

use crate::tromino::{Cell, Error};

/// An L-shaped piece of three cells, in its place on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// The top left of the 2×2 square around the piece.
    pub(crate) origin: Cell,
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
        let mut corners = 0_u8;
        for cell in cells {
            let (down, right) = (cell.row - origin.row, cell.column - origin.column);
            if down | right <= 1 {
                corners |= 1 << (2 * down + right);
            }
        }
        match corners.count_ones() {
            3 => Ok(Self { origin, gap: corners.trailing_ones() as Corner }),
            _ => Err(Error::NotAnL { cells }),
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

    pub(crate) const fn moved(self, down: u64, right: u64) -> Self {
        Self { origin: self.origin.moved(down, right), ..self }
    }
}

/// A piece's place relative to some cell above it and to its left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offset {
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
pub(crate) struct Stamp<'a> {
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
