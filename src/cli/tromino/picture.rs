//! Draws a tiling.

use std::collections::HashMap;

use presolved::tromino::{Cell, Piece, Tiling};

use crate::cli::drawing::{At, Canvas, INK, PAPER, Paint, at};
use crate::cli::{Error, Result};

const MOST_CELLS: u128 = 1 << 16;
const CELL: f64 = 28.0;
const MARGIN: f64 = 8.0;

/// A piece has at most eight neighbours, so one of nine colours is always free.
const COLOURS: [&str; 9] = [
    "#77aadd", "#ee8866", "#eedd88", "#44bb99", "#ffaabb", "#99ddff", "#bbcc33", "#cc99dd",
    "#dddddd",
];

pub fn draw(tiling: &Tiling) -> Result<Canvas> {
    let size = tiling.board().size();
    if size.area() > MOST_CELLS {
        return Err(Error::failed(format_args!(
            "{size} has {} cells, and a picture takes at most {MOST_CELLS}, as in 256x256",
            size.area()
        )));
    }
    let far = corner(size.rows(), size.columns());
    let mut canvas = Canvas::new(
        far.x + MARGIN,
        far.y + MARGIN,
        format_args!("A tiling of {size} by L-trominoes"),
    );
    let mut colours: HashMap<Cell, &str> = HashMap::new();
    for piece in tiling.pieces() {
        let beside = piece.cells().into_iter().flat_map(neighbours);
        let taken: Vec<&str> = beside.filter_map(|cell| colours.get(&cell).copied()).collect();
        let fill = COLOURS.into_iter().find(|colour| !taken.contains(colour)).unwrap_or(PAPER);
        colours.extend(piece.cells().map(|cell| (cell, fill)));
        canvas.polygon(&outline(piece), Paint { fill, outline: INK });
    }
    if let Some(hole) = tiling.board().hole() {
        let At { x, y } = corner(hole.row() - 1, hole.column() - 1);
        let (near, far) = (0.3 * CELL, 0.7 * CELL);
        canvas.rectangle(at(x, y), CELL, CELL, Paint { fill: INK, outline: INK });
        canvas.line(at(x + near, y + near), at(x + far, y + far), PAPER, 2.0);
        canvas.line(at(x + near, y + far), at(x + far, y + near), PAPER, 2.0);
    }
    Ok(canvas)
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
