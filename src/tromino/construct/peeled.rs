//! The tiling of any rectangle: strips of bricks around a small rectangle, the *patch*, that holds
//! the hole. A brick is a 2×3 block of two pieces.
//!
//! A strip whose width is a multiple of 6 can be filled with bricks if its length is at least 2.
//! Peeling such strips off the four sides does not change the area modulo 3. So the patch that
//! remains can be tiled, unless it is one of the few thin boards that have no tiling, and the
//! peeling stops before it would leave one of those.

use super::bricks::Wall;
use super::patch::Patch;
use super::pattern::{CellRole, Stamp};
use crate::Size;
use crate::tromino::{Board, Cell, Piece};

const STRIP: u64 = 6;

#[derive(Clone, Debug)]
pub struct Peeled {
    /// The patch's top left cell.
    origin: Cell,
    patch: Patch,
    /// The top, left, right and bottom strips, each made of two rectangles of bricks.
    walls: [[Wall; 2]; 4],
}

/// How one side of the board is divided between two strips and the patch.
#[derive(Clone, Copy)]
struct Span {
    before: u64,
    patch: u64,
    after: u64,
}

impl Span {
    /// Divides a side so that the patch gets 6 to 11 cells that include `hole`. If the side is
    /// shorter than 6, the patch gets all of it.
    fn new(side: u64, hole: u64) -> Self {
        let (before, after) = ((hole - 1) / STRIP * STRIP, (side - hole) / STRIP * STRIP);
        let span = Self { before, patch: side - before - after, after };
        if span.patch < STRIP { span.widened(before > 0) } else { span }
    }

    /// Moves 6 cells from the strip at the chosen end into the patch, unless that strip is empty.
    fn widened(mut self, at_start: bool) -> Self {
        let end = if at_start { &mut self.before } else { &mut self.after };
        let taken = STRIP.min(*end);
        *end -= taken;
        self.patch += taken;
        self
    }

    /// Lengthens the patch if the hole is second from one of the patch's ends. A patch that is five
    /// cells wide has no tiling if its hole is second from an end and on the middle line.
    fn clear_of(self, hole: u64) -> Self {
        match hole - self.before {
            2 => self.widened(true),
            place if place == self.patch - 1 => self.widened(false),
            _ => self,
        }
    }
}

impl Peeled {
    /// Divides a board into strips and a patch. The board must have a tiling.
    pub fn new(board: Board) -> Self {
        let (rows, columns) = (board.size.rows(), board.size.columns());
        let focus = board.hole.unwrap_or(Cell { row: 1, column: 1 });
        let (mut down, mut across) = (Span::new(rows, focus.row), Span::new(columns, focus.column));
        if rows == 5 && focus.row == 3 {
            across = across.clear_of(focus.column);
        } else if columns == 5 && focus.column == 3 {
            down = down.clear_of(focus.row);
        }
        let patch = Patch::new(Board {
            size: Size::new(down.patch, across.patch).expect("the patch holds the focus"),
            hole: board.hole.map(|hole| Cell {
                row: hole.row - down.before,
                column: hole.column - across.before,
            }),
        });
        let walls = [
            Wall::strip(0, 0, down.before, columns),
            Wall::strip(down.before, 0, down.patch, across.before),
            Wall::strip(down.before, columns - across.after, down.patch, across.after),
            Wall::strip(rows - down.after, 0, down.after, columns),
        ];
        Self { origin: Cell { row: down.before + 1, column: across.before + 1 }, patch, walls }
    }

    /// The piece on a cell of the board, other than the hole.
    #[inline]
    pub fn piece_at(&self, cell: Cell) -> Piece {
        let in_wall = self.walls.as_flattened().iter().find_map(|wall| wall.piece_at(cell));
        in_wall.unwrap_or_else(|| {
            let (down, right) = (cell.row - self.origin.row, cell.column - self.origin.column);
            self.patch.piece_at(down, right).placed(self.origin)
        })
    }

    /// The roles of `cell` and of some cells to its right. A role says where a cell comes in its
    /// piece, when the board is read row by row. The slice is empty if the cell is in the patch.
    pub fn stamped_roles(&self, cell: Cell) -> &'static [CellRole] {
        self.walls.as_flattened().iter().find_map(|wall| wall.stamped_roles(cell)).unwrap_or(&[])
    }

    /// Lists the pieces of the patch, and then those of the strips.
    pub fn stamps(&self) -> impl Iterator<Item = Stamp<'_>> {
        let patch = Stamp { origin: self.origin, pattern: self.patch.pieces() };
        [patch].into_iter().chain(self.walls.as_flattened().iter().flat_map(|wall| wall.stamps()))
    }
}
