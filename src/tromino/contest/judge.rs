//! The judge format: M, then the hole on a board of side 2^M.

use std::ops::RangeInclusive;

use crate::Size;
use crate::text::{self, Place, Reader, Writer};
use crate::tromino::{Board, Cell, Tiling, render};

/// A board of side 2^16 has as many cells as a listing takes.
pub(crate) const LARGEST_ORDER: u64 = 16;

/// Answers the judge format, with a line for each piece.
///
/// # Errors
/// If the input breaks its format, or a read or a write fails.
pub fn answer(input: &mut Reader<'_>, output: &mut Writer<'_>) -> Result<(), text::Error> {
    input.prompt("Type M, for a board of side 2^M, then the hole's row and column, as in `2 1 1`.");
    let (order, hole) = read_board(input, 0..=LARGEST_ORDER)?;
    let board = Board { size: square(order), hole: Some(hole) };
    // More on this line means that the hole was misread.
    input.end(Place::ThisLine, "the hole")?;
    let tiling = Tiling::new(board).map_err(|obstacle| input.refuse(obstacle))?;
    render::write_lines(board.size, tiling.pieces(), output)?;
    output.flush()?;
    input.end(Place::AnyLine, "the hole")
}

/// The one parser of the input. Gives M and the hole.
pub fn read_board(
    input: &mut Reader<'_>,
    orders: RangeInclusive<u64>,
) -> text::Result<(u64, Cell)> {
    input.skip_titles(|_| false)?;
    let order = input.number(Place::AnyLine, "M", orders)?;
    Ok((order, read_hole(input, square(order))?))
}

pub(crate) fn square(order: u64) -> Size {
    Size::new(1 << order, 1 << order).expect("a power of two is not 0")
}

pub(crate) fn read_hole(input: &mut Reader<'_>, size: Size) -> text::Result<Cell> {
    let row = input.number(Place::AnyLine, "the hole's row", 1..=size.rows())?;
    let column = input.number(Place::AnyLine, "the hole's column", 1..=size.columns())?;
    Ok(Cell { row, column })
}
