//! Maps a board's cells to points on the canvas, and draws the shapes that all pictures of a board
//! share.

use crate::Size;
use crate::canvas::{At, Canvas, INK, PAPER, Paint, at};
use crate::tromino::{Cell, Piece, Region};

/// A piece shares an edge with at most eight others, so one of nine colours is always free.
const COLOURS: [&str; 9] = [
    "#77aadd", "#ee8866", "#eedd88", "#44bb99", "#ffaabb", "#99ddff", "#bbcc33", "#cc99dd",
    "#dddddd",
];

/// The rectangle of a board's cells that a picture shows. A piece may stick out of it by one cell.
#[derive(Clone, Copy)]
pub struct Frame {
    pub top_left: At,
    /// The number of the board's rows above the rectangle.
    pub above: u64,
    /// The number of the board's columns to the left of the rectangle.
    pub left: u64,
    pub size: Size,
    /// A cell's side, in pixels.
    pub cell: f64,
}

impl Frame {
    pub fn whole(top_left: At, size: Size, cell: f64) -> Self {
        Self { top_left, above: 0, left: 0, size, cell }
    }

    /// The point that has this many of the board's rows above it and columns to its left.
    pub fn point(self, rows: f64, columns: f64) -> At {
        let (down, right) = (rows - self.above as f64, columns - self.left as f64);
        at(self.top_left.x + right * self.cell, self.top_left.y + down * self.cell)
    }

    /// The bottom right corner.
    pub fn far(self) -> At {
        let (rows, columns) = (self.above + self.size.rows(), self.left + self.size.columns());
        self.point(rows as f64, columns as f64)
    }

    /// A point inside a cell. `down` and `right` are measured from the cell's top left corner, as
    /// fractions of its side.
    pub fn inside(self, cell: Cell, down: f64, right: f64) -> At {
        self.point((cell.row - 1) as f64 + down, (cell.column - 1) as f64 + right)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        Cell::all(self.size).map(move |cell| cell.moved(self.above, self.left))
    }

    /// Whether a cell is in the rectangle, or at most `reach` cells from it.
    pub fn is_near(self, cell: Cell, reach: u64) -> bool {
        let is_near = |place: u64, before: u64, length: u64| {
            place <= before + length + reach && place + reach > before
        };
        is_near(cell.row, self.above, self.size.rows())
            && is_near(cell.column, self.left, self.size.columns())
    }

    pub fn square(self, canvas: &mut Canvas<'_>, cell: Cell, paint: Paint<'_>) {
        canvas.rectangle(self.inside(cell, 0.0, 0.0), self.cell, self.cell, paint);
    }

    pub fn cross(self, canvas: &mut Canvas<'_>, cell: Cell, colour: &str, width: f64) {
        for (one, other) in [(0.3, 0.7), (0.7, 0.3)] {
            canvas.line(self.inside(cell, one, 0.3), self.inside(cell, other, 0.7), colour, width);
        }
    }

    /// Draws each hole as a black square with a cross. If there are many holes, they are taken to
    /// be the empty space around a shape, and are left blank.
    pub fn holes(self, canvas: &mut Canvas<'_>, region: &Region) {
        let holes = region.holes().count() as u128;
        if holes > 4 && 8 * holes > region.size().area() {
            return;
        }
        region.holes().filter(|&it| self.is_near(it, 0)).for_each(|hole| self.hole(canvas, hole));
    }

    pub fn hole(self, canvas: &mut Canvas<'_>, cell: Cell) {
        self.square(canvas, cell, Paint { fill: INK, outline: INK });
        self.cross(canvas, cell, PAPER, (self.cell / 14.0).min(4.0));
    }

    /// Draws a piece as a polygon. The outline goes clockwise around the piece's 2×2 square, with
    /// the missing corner pushed in to the centre.
    pub fn piece(self, canvas: &mut Canvas<'_>, piece: Piece, paint: Paint<'_>) {
        let point = |(down, right): (u8, u8)| self.inside(piece.origin, down.into(), right.into());
        let mut points = Vec::new();
        for (down, right) in [(0, 0), (0, 1), (1, 1), (1, 0)] {
            if 2 * down + right == piece.gap {
                let mut notch = [(1, 2 * right), (1, 1), (2 * down, 1)];
                if down != right {
                    notch.reverse();
                }
                points.extend(notch.map(point));
            } else {
                points.push(point((2 * down, 2 * right)));
            }
        }
        canvas.polygon(&points, paint);
    }

    pub fn coloured_pieces(self, canvas: &mut Canvas<'_>, pieces: impl Iterator<Item = Piece>) {
        for (piece, colour) in self.colour(pieces) {
            self.piece(canvas, piece, Paint { fill: COLOURS[usize::from(colour)], outline: INK });
        }
    }

    /// Gives each piece the first colour that no neighbour has yet.
    pub fn colour(self, pieces: impl Iterator<Item = Piece>) -> impl Iterator<Item = (Piece, u8)> {
        // The grid of colours has a margin of two cells on each side, so that it also holds the
        // neighbours of a piece that sticks out of the frame.
        let width = self.size.columns() as usize + 4;
        let place = move |cell: Cell| {
            (cell.row + 1 - self.above) as usize * width + (cell.column + 1 - self.left) as usize
        };
        let mut colour_bits = vec![0_u16; width * (self.size.rows() as usize + 4)];
        pieces.map(move |piece| {
            let places = piece.cells().map(place);
            let beside = places.into_iter().flat_map(|it| [it - width, it - 1, it + 1, it + width]);
            let colour = beside.fold(0, |taken, place| taken | colour_bits[place]).trailing_ones();
            places.into_iter().for_each(|place| colour_bits[place] = 1 << colour);
            (piece, colour as u8)
        })
    }
}
