//! Draws a tiling.

use super::{Cell, Error, Piece, Tiling};
use crate::canvas::{At, Canvas, INK, PAPER, Paint, Picture, at};

const MOST_CELLS: u64 = 1 << 16;
const CELL: f64 = 28.0;
const MARGIN: f64 = 8.0;

/// A piece has at most eight neighbours, so one of nine colours is always free.
const COLOURS: [&str; 9] = [
    "#77aadd", "#ee8866", "#eedd88", "#44bb99", "#ffaabb", "#99ddff", "#bbcc33", "#cc99dd",
    "#dddddd",
];

impl Tiling {
    /// The tiling, with neighbouring pieces in different colours.
    ///
    /// # Errors
    /// [`Error::TooLargeToDraw`].
    pub fn picture(&self) -> Result<Picture<'_>, Error> {
        let size = self.board.size;
        if size.area() > MOST_CELLS.into() {
            return Err(Error::TooLargeToDraw { size, most: MOST_CELLS });
        }
        let far = corner(size.rows(), size.columns());
        let title = format_args!("A tiling of {size} by L-trominoes");
        Ok(Picture::new(far.x + MARGIN, far.y + MARGIN, title, |canvas| draw(canvas, self)))
    }
}

fn draw(canvas: &mut Canvas<'_>, tiling: &Tiling) {
    // With a margin of one cell, so that every neighbour has a place.
    let width = tiling.board.size.columns() + 2;
    let place = |cell: Cell| (cell.row * width + cell.column) as usize;
    let mut colours = vec![None; (width * (tiling.board.size.rows() + 2)) as usize];
    for piece in tiling.pieces() {
        let beside = || piece.cells().into_iter().flat_map(neighbours);
        let is_free = |&colour: &u8| beside().all(|cell| colours[place(cell)] != Some(colour));
        let colour = (0..COLOURS.len() as u8).find(is_free);
        piece.cells().into_iter().for_each(|cell| colours[place(cell)] = colour);
        let fill = colour.map_or(PAPER, |colour| COLOURS[usize::from(colour)]);
        canvas.polygon(&outline(piece), Paint { fill, outline: INK });
    }
    if let Some(hole) = tiling.board().hole() {
        let At { x, y } = corner(hole.row() - 1, hole.column() - 1);
        let (near, far) = (0.3 * CELL, 0.7 * CELL);
        canvas.rectangle(at(x, y), CELL, CELL, Paint { fill: INK, outline: INK });
        canvas.line(at(x + near, y + near), at(x + far, y + far), PAPER, 2.0);
        canvas.line(at(x + near, y + far), at(x + far, y + near), PAPER, 2.0);
    }
}

/// The point that has this many rows above it and columns to its left.
fn corner(rows: u64, columns: u64) -> At {
    at(MARGIN + columns as f64 * CELL, MARGIN + rows as f64 * CELL)
}

fn neighbours(cell: Cell) -> impl Iterator<Item = Cell> {
    let (row, column) = (cell.row(), cell.column());
    let around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
    around.into_iter().filter_map(|(row, column)| Cell::new(row, column).ok())
}

/// The 2×2 square around a piece, clockwise, with the missing corner pushed in to the centre.
fn outline(piece: Piece) -> Vec<At> {
    let cells = piece.cells();
    let (top, left) = (cells[0].row(), cells[0].column().min(cells[1].column()));
    let point = |(down, right): (u64, u64)| corner(top - 1 + down, left - 1 + right);
    let mut points = Vec::new();
    for (down, right) in [(0, 0), (0, 1), (1, 1), (1, 0)] {
        if cells.iter().any(|cell| (cell.row(), cell.column()) == (top + down, left + right)) {
            points.push(point((2 * down, 2 * right)));
        } else {
            let mut notch = [(1, 2 * right), (1, 1), (2 * down, 1)];
            if down != right {
                notch.reverse();
            }
            points.extend(notch.map(point));
        }
    }
    points
}
