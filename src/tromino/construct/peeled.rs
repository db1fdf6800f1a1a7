//! The tiling of any rectangle: strips of bricks around a small patch that holds the hole.
//!
//! A strip whose width is a multiple of 6 can be bricked at any length from 2 up. Peeling such
//! strips off the four sides keeps the area's remainder by 3, so what stays can be tiled unless
//! it is one of the thin exceptions, and the peeling stops short of those.

use super::bricks::Wall;
use super::patch::Patch;
use super::pattern::{Mark, Stamp};
use crate::Size;
use crate::tromino::{Board, Cell, Piece};

const STRIP: u64 = 6;

#[derive(Clone, Debug)]
pub struct Peeled {
    /// The patch's top left cell.
    origin: Cell,
    patch: Patch,
    /// Two for each strip.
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
    /// Leaves the patch 6 to 11 cells around `hole`, or all of a shorter side.
    fn new(side: u64, hole: u64) -> Self {
        let (before, after) = ((hole - 1) / STRIP * STRIP, (side - hole) / STRIP * STRIP);
        let span = Self { before, patch: side - before - after, after };
        if span.patch < STRIP { span.widened(before > 0) } else { span }
    }

    /// Gives the patch one more strip from the chosen end, if that end has any.
    fn widened(mut self, at_start: bool) -> Self {
        let end = if at_start { &mut self.before } else { &mut self.after };
        let taken = STRIP.min(*end);
        *end -= taken;
        self.patch += taken;
        self
    }

    /// On a board five wide, the hole must not be second from an end of the patch.
    fn clear_of(self, hole: u64) -> Self {
        match hole - self.before {
            2 => self.widened(true),
            place if place == self.patch - 1 => self.widened(false),
            _ => self,
        }
    }
}

impl Peeled {
    /// Plans a board that has no obstacle.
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

    /// Some marks from a cell on. In the patch there are none.
    pub fn stamped_marks(&self, cell: Cell) -> &'static [Mark] {
        self.walls.as_flattened().iter().find_map(|wall| wall.stamped_marks(cell)).unwrap_or(&[])
    }

    /// The patch's pieces, then the walls'.
    pub fn stamps(&self) -> impl Iterator<Item = Stamp<'_>> {
        let patch = Stamp { origin: self.origin, pattern: self.patch.pieces() };
        [patch].into_iter().chain(self.walls.as_flattened().iter().flat_map(|wall| wall.stamps()))
    }
}
