//! Reads and answers the contest judge's format. The input is a number M, and then the row and
//! column of the hole on a board of side 2^M. The output has one line for each piece.

use std::ops::RangeInclusive;

use crate::Size;
use crate::text::digits::{Short, end_line, put_number};
use crate::text::{self, Place, Reader, Writer};
use crate::tromino::{Board, Cell, Piece, Tiling};

/// The largest M that is accepted. A board of side 2^16 has 2^32 cells, which is the limit for
/// writing out a tiling.
pub(crate) const LARGEST_ORDER: u64 = 16;

/// Answers the judge format, with a line for each piece.
///
/// # Errors
/// If the input breaks its format, or a read or a write fails.
pub fn answer(input: &mut Reader<'_>, output: &mut Writer<'_>) -> Result<(), text::Error> {
    input.prompt("Type M, for a board of side 2^M, then the hole's row and column, as in `2 1 1`.");
    let (order, hole) = read_board(input, 0..=LARGEST_ORDER)?;
    let board = Board { size: square(order), hole: Some(hole) };
    // If anything else follows on this line, the numbers that were read may not be the hole, so the
    // input is refused before any piece is written.
    input.end(Place::ThisLine, "the hole")?;
    let tiling = Tiling::new(board).map_err(|obstacle| input.refuse(obstacle))?;
    write_lines(board.size, tiling.pieces(), output)?;
    output.flush()?;
    input.end(Place::AnyLine, "the hole")
}

/// Reads M, which must be in `orders`, and then the hole.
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

/// For a board whose sides are at most this long, every row and column number is converted to text
/// in advance. The table of those texts takes up to 1.2 MB.
const LONGEST_RENDERED: u64 = 1 << 17;

/// Writes a line for each piece, in constant memory. The pieces must lie on a board of this size.
pub fn write_lines(
    size: Size,
    mut pieces: impl Iterator<Item = Piece>,
    output: &mut Writer<'_>,
) -> text::Result {
    let longest = size.rows().max(size.columns());
    if longest > LONGEST_RENDERED {
        return pieces.try_for_each(|piece| write_piece(piece, output));
    }
    let rendered: Vec<Short> = (0..=longest).map(Short::new).collect();
    pieces.try_for_each(|piece| {
        output.write_with(|slot| {
            let numbers = coordinates(piece).map(|number| rendered[number as usize]);
            let end = numbers.into_iter().fold(0, |at, number| number.put(slot, at));
            end_line(slot, end)
        })
    })
}

/// Writes one piece as a line of the judge format: the row and column of each of its cells.
///
/// # Errors
/// If a write fails.
pub fn write_piece(piece: Piece, output: &mut Writer<'_>) -> text::Result {
    output.write_with(|slot| {
        let end = coordinates(piece).into_iter().fold(0, |at, it| put_number(slot, at, it));
        end_line(slot, end)
    })
}

/// The row and column of each of a piece's three cells, in the order in which they are written.
#[inline]
fn coordinates(piece: Piece) -> [u64; 6] {
    let [a, b, c] = piece.cells();
    [a.row, a.column, b.row, b.column, c.row, c.column]
}
