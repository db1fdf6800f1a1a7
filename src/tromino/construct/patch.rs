//! Tiles the patch, which is the small rectangle around the hole, by backtracking. A patch has a
//! bounded size, so the cost does not grow with the board.

use super::pattern::Offset;
use crate::tromino::Board;
use crate::tromino::geometry::{BOTTOM_LEFT, BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT};

/// The patch with the most cells is 11×11. The longest patch, 5×17, has fewer.
const MOST_CELLS: usize = 11 * 11;
const MOST_PIECES: usize = MOST_CELLS / 3;

/// The number of slots in the hash table of dead ends, which are sets of covered cells that cannot
/// be completed. A collision overwrites a slot, which costs time but not correctness.
const DEAD_ENDS: usize = 509;

/// A set of cells, with one bit for each cell in row-major order.
type Cells = u128;

#[derive(Clone, Debug)]
pub struct Patch {
    columns: u8,
    count: u8,
    pieces: [Offset; MOST_PIECES],
}

impl Patch {
    /// Tiles a board of at most `MOST_CELLS` cells. The board must have a tiling.
    pub fn new(board: Board) -> Self {
        let (area, columns) = (board.size.area() as u8, board.size.columns() as u8);
        let hole = board.hole.map(|hole| (hole.row - 1) * u64::from(columns) + hole.column - 1);
        let covered = Cells::MAX << area | hole.map_or(0, |index| 1 << index);
        let mut patch = Self { columns, count: 0, pieces: [Offset::ZERO; MOST_PIECES] };
        let tiled = patch.complete(covered, &mut [0; DEAD_ENDS]);
        assert!(tiled, "a board with no obstacle has a tiling");
        patch
    }

    pub fn pieces(&self) -> &[Offset] {
        &self.pieces[..self.count.into()]
    }

    /// The piece that covers a cell, given its row and column counted from 0. The cell must not be
    /// the hole.
    pub fn piece_at(&self, down: u64, right: u64) -> Offset {
        let cell = 1 << (down * u64::from(self.columns) + right);
        let piece = self.pieces().iter().find(|&&piece| self.cells(piece) & cell != 0);
        *piece.expect("the patch is tiled")
    }

    /// Completes the tiling by trying each piece that can cover the first free cell, recursively.
    /// Returns whether it succeeded.
    fn complete(&mut self, covered: Cells, dead_ends: &mut [Cells; DEAD_ENDS]) -> bool {
        if covered == Cells::MAX {
            return true;
        }
        let slot = (covered % DEAD_ENDS as Cells) as usize;
        if dead_ends[slot] == covered {
            return false;
        }
        let free = covered.trailing_ones() as u8;
        let (down, column) = (free / self.columns, free % self.columns);
        for gap in [BOTTOM_RIGHT, BOTTOM_LEFT, TOP_RIGHT, TOP_LEFT] {
            let right = column.checked_sub(u8::from(gap == TOP_LEFT));
            let Some(right) = right.filter(|right| right + 1 < self.columns) else { continue };
            let piece = Offset { down, right, gap };
            let cells = self.cells(piece);
            // A piece that starts in the last row may have bits shifted out of the `u128`, so check
            // that all three are left.
            if cells & covered == 0 && cells.count_ones() == 3 {
                self.pieces[usize::from(self.count)] = piece;
                self.count += 1;
                if self.complete(covered | cells, dead_ends) {
                    return true;
                }
                self.count -= 1;
            }
        }
        dead_ends[slot] = covered;
        false
    }

    fn cells(&self, Offset { down, right, gap }: Offset) -> Cells {
        let corners = Cells::from(0b1111 ^ (1_u8 << gap));
        (corners & 0b11 | corners >> 2 << self.columns) << (down * self.columns + right)
    }
}
