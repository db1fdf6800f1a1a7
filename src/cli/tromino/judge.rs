//! `presolved tromino`: the judge format.

use presolved::Size;
use presolved::tromino::{Board, Cell, Tiling};

use super::lines;
use crate::cli::Result;
use crate::cli::input::{Input, Place};
use crate::cli::output::Output;

/// A board of side 2^16 has as many cells as a listing takes.
pub const LARGEST_ORDER: u64 = 16;

pub fn run(input: &mut Input, output: &mut Output<'_>) -> Result {
    input.prompt("Type M, for a board of side 2^M, then the hole's row and column, as in `2 1 1`.");
    let size = square(input.number(Place::AnyLine, "M", 0..=LARGEST_ORDER)?);
    let hole = read_hole(input, size)?;
    // More on this line, as in `1,024 7`, means that the hole was misread.
    input.end(Place::ThisLine, "the hole")?;
    lines::write_tiling(&Tiling::new(Board::new(size, Some(hole))?)?, output)?;
    output.flush()?;
    input.end(Place::AnyLine, "the hole")
}

pub fn square(order: u64) -> Size {
    Size::new(1 << order, 1 << order).expect("a power of two is not 0")
}

pub fn read_hole(input: &mut Input, size: Size) -> Result<Cell> {
    let row = input.number(Place::AnyLine, "the hole's row", 1..=size.rows())?;
    let column = input.number(Place::AnyLine, "the hole's column", 1..=size.columns())?;
    Ok(Cell::new(row, column)?)
}
