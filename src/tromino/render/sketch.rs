//! Draws a tiling, or the cells that rule one out, as text for a terminal.
//!
//! A cell is three characters wide and one high, with room for a border line on every side. Lines
//! outline each piece, so the picture is readable without colour. An obstacle is the reason that a
//! region has no tiling, and its cells are outlined too.

use std::collections::HashMap;

use super::svg::{check_size, coloured_pieces};
use crate::Size;
use crate::text::stream::ruler;
use crate::tromino::{Cell, Decision, Error, Piece, Region, RegionTiling};

/// The horizontal distance from one cell to the next, in characters.
const STEP: u8 = 4;
/// The character to draw where lines meet. The index has a bit for each line that is present: from
/// the lowest bit, up, down, left and right.
const JUNCTIONS: [&str; 16] =
    [" ", "╵", "╷", "│", "╴", "┘", "┐", "┤", "╶", "└", "┌", "├", "─", "┴", "┬", "┼"];

/// What a front end may colour in a [`sketch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    /// The inside of a piece, with a number from 0 to 8 that none of its neighbours has.
    Piece(u8),
    /// The cells that an obstacle concerns.
    Obstacle,
}

/// What a cell belongs to.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Outside,
    Uncovered,
    Obstacle,
    Piece(Piece, u8),
}

/// The number of characters in the longest line of a sketch of a board of this size.
///
/// # Errors
/// [`Error::TooLargeToDraw`].
pub fn sketch_width(size: Size) -> Result<usize, Error> {
    check_size(size)?;
    Ok(margin(size) + usize::from(STEP) * size.columns() as usize + 1)
}

/// Draws the tiling as text, with its pieces outlined. If there is no tiling, it draws the region
/// with an `X` on each of the obstacle's cells. `style` is given each stretch of text that lies
/// inside a piece or an obstacle, and returns that text with any colour added.
///
/// # Errors
/// [`Error::TooLargeToDraw`], or the search's own error if it decided nothing.
pub fn sketch(decision: &Decision, style: impl Fn(Fill, &str) -> String) -> Result<String, Error> {
    match decision.tiling() {
        Ok(tiling) => draw_tiling(tiling, style),
        Err(Error::Untileable(_)) => {
            draw_obstacle(&decision.region, decision.obstacle_cells(), style)
        }
        Err(error) => Err(error),
    }
}

fn draw_tiling(
    tiling: &RegionTiling,
    style: impl Fn(Fill, &str) -> String,
) -> Result<String, Error> {
    let colours: HashMap<Piece, u8> = coloured_pieces(tiling)?.collect();
    let shape_at =
        |cell| tiling.piece_at(cell).map_or(Shape::Outside, |it| Shape::Piece(it, colours[&it]));
    Ok(draw(tiling.region().size(), shape_at, style))
}

/// Draws a region that has no tiling. `obstacle_cells` must be sorted in row-major order.
fn draw_obstacle(
    region: &Region,
    obstacle_cells: &[Cell],
    style: impl Fn(Fill, &str) -> String,
) -> Result<String, Error> {
    check_size(region.size())?;
    let shape_at = |cell| match obstacle_cells.binary_search(&cell) {
        Ok(_) => Shape::Obstacle,
        Err(_) if region.contains(cell) => Shape::Uncovered,
        Err(_) => Shape::Outside,
    };
    Ok(draw(region.size(), shape_at, style))
}

/// The width of the left margin in characters, which is enough for a row's number and a space.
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
        Shape::Obstacle => style(Fill::Obstacle, text),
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
                Shape::Obstacle => filled(own, " X "),
                _ => filled(own, "   "),
            };
        }
        lines.push(upper);
        lines.extend((row <= size.rows()).then_some(lower));
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
