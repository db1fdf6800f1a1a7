//! Draws a tiling, or the cells that rule one out, as text for a terminal.
//!
//! A cell is three characters wide and one high, with a line's room on every side. Lines part the
//! cells of different shapes, so the picture needs no colour.

use std::collections::HashMap;

use super::svg::check_size;
use crate::Size;
use crate::text::stream::ruler;
use crate::tromino::{Cell, Error, Piece, Region, RegionTiling};

/// The characters from one cell to the next.
const STEP: u8 = 4;
/// The character where lines meet, by a bit for each that is there: up, down, left and right.
const JUNCTIONS: [&str; 16] =
    [" ", "╵", "╷", "│", "╴", "┘", "┐", "┤", "╶", "└", "┌", "├", "─", "┴", "┬", "┼"];

/// What a front end may colour in a [sketch](crate::tromino::Decision::sketch).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    /// The inside of a piece, with a number from 0 to 8 that none of its neighbours has.
    Piece(u8),
    /// The cells that an obstacle concerns.
    Marked,
}

/// What a cell belongs to.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Outside,
    Uncovered,
    Marked,
    Piece(Piece, u8),
}

/// The characters in the longest line of a sketch.
///
/// # Errors
/// [`Error::TooLargeToDraw`].
pub fn sketch_width(size: Size) -> Result<usize, Error> {
    check_size(size)?;
    Ok(margin(size) + usize::from(STEP) * size.columns() as usize + 1)
}

pub fn tiling(
    tiling: &RegionTiling,
    style: impl Fn(Fill, &str) -> String,
) -> Result<String, Error> {
    let colours: HashMap<Piece, u8> = tiling.coloured_pieces()?.collect();
    let shape_at =
        |cell| tiling.piece_at(cell).map_or(Shape::Outside, |it| Shape::Piece(it, colours[&it]));
    Ok(draw(tiling.region().size(), shape_at, style))
}

/// `marked` is in row-major order.
pub fn obstacle(
    region: &Region,
    marked: &[Cell],
    style: impl Fn(Fill, &str) -> String,
) -> Result<String, Error> {
    check_size(region.size())?;
    let shape_at = |cell| match marked.binary_search(&cell) {
        Ok(_) => Shape::Marked,
        Err(_) if region.contains(cell) => Shape::Uncovered,
        Err(_) => Shape::Outside,
    };
    Ok(draw(region.size(), shape_at, style))
}

/// Room for a row's number and a space.
fn margin(size: Size) -> usize {
    size.rows().ilog10() as usize + 2
}

fn draw(
    size: Size,
    shape_at: impl Fn(Cell) -> Shape,
    style: impl Fn(Fill, &str) -> String,
) -> String {
    let at = |row, column| Cell::new(row, column).map_or(Shape::Outside, &shape_at);
    let filled = |shape, text: &str| match shape {
        Shape::Piece(_, colour) => style(Fill::Piece(colour), text),
        Shape::Marked => style(Fill::Marked, text),
        Shape::Outside | Shape::Uncovered => text.to_owned(),
    };
    let margin = margin(size);
    let mut lines = vec![format!("{:margin$}  {}", "", ruler(1..=size.columns(), STEP))];
    // Each cell draws what is above it and to its left, so one more row and column close the board.
    for row in 1..=size.rows() + 1 {
        let (mut upper, mut lower) = (" ".repeat(margin), format!("{row:>0$} ", margin - 1));
        for column in 1..=size.columns() + 1 {
            let [diagonal, above] = [column - 1, column].map(|column| at(row - 1, column));
            let [left, own] = [column - 1, column].map(|column| at(row, column));
            let arms = [diagonal != above, left != own, diagonal != left, above != own];
            upper += &match arms.iter().rev().fold(0, |bits, &arm| 2 * bits + usize::from(arm)) {
                0 => filled(own, " "),
                bits => JUNCTIONS[bits].to_owned(),
            };
            upper += &if above == own { filled(own, "   ") } else { "───".to_owned() };
            lower += &if left == own { filled(own, " ") } else { "│".to_owned() };
            lower += &match own {
                Shape::Outside if column <= size.columns() => " · ".to_owned(),
                Shape::Marked => filled(own, " X "),
                _ => filled(own, "   "),
            };
        }
        lines.push(upper);
        lines.extend((row <= size.rows()).then_some(lower));
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
