//! Records the pieces that have been placed on a mask (a set of cells), using one byte for each
//! cell.

use std::sync::Arc;

use super::mask::{Index, Mask, Placement};
use crate::memory::zeroed;
use crate::tromino::{Cell, Error, Piece};

#[derive(Clone, Debug)]
pub struct Layout {
    mask: Arc<Mask>,
    /// A free cell holds 0. For a covered cell, bits 0 and 1 say which corner of the 2×2 square its
    /// piece lacks, and bits 2 and 3 say which corner the cell itself is. Those corners differ, so
    /// the byte of a covered cell is never 0.
    cells: Vec<u8>,
}

impl Layout {
    pub fn new(mask: Arc<Mask>) -> Result<Self, Error> {
        Ok(Self { cells: zeroed(mask.span())?, mask })
    }

    pub fn covers(&self, index: Index) -> bool {
        self.cells[index] != 0
    }

    pub fn place(&mut self, Placement { origin, gap }: Placement) {
        for corner in (0..4).filter(|&corner| corner != gap) {
            self.cells[origin + self.mask.reach(corner)] = corner << 2 | gap;
        }
    }

    pub fn place_piece(&mut self, Piece { origin, gap }: Piece) {
        self.place(Placement { origin: self.mask.index(origin), gap });
    }

    pub fn placement_at(&self, index: Index) -> Option<Placement> {
        let (corner, gap) = (self.cells[index] >> 2, self.cells[index] & 3);
        self.covers(index).then(|| Placement { origin: index - self.mask.reach(corner), gap })
    }

    /// The piece on a cell of the mask's rectangle.
    pub fn piece_at(&self, cell: Cell) -> Option<Piece> {
        let Placement { origin, gap } = self.placement_at(self.mask.index(cell))?;
        Some(Piece { origin: self.mask.cell(origin), gap })
    }

    /// The same as [`pieces`](Self::pieces), but with indices into the mask instead of rows and
    /// columns.
    pub fn placements(&self) -> impl Iterator<Item = Placement> + '_ {
        self.pieces().map(|it| Placement { origin: self.mask.index(it.origin), gap: it.gap })
    }

    /// The pieces, in row-major order of their first cells.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> + '_ {
        let starting_at = |cell| self.piece_at(cell).filter(|piece| piece.cells()[0] == cell);
        Cell::all(self.mask.size()).filter_map(starting_at)
    }
}
