//! Writes a tiling as the judge's lines, as a grid of numbers or as a picture.

#[cfg(feature = "regions")]
pub mod grid;
#[cfg(all(feature = "regions", feature = "svg"))]
pub mod sketch;
#[cfg(all(feature = "regions", feature = "svg"))]
pub mod svg;

use crate::Size;
use crate::text::digits::{Short, end_line};
use crate::text::{self, Writer};
use crate::tromino::Piece;

/// How a tiling is written down.
#[cfg(feature = "regions")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A line for each piece: the row and column of its three cells.
    Cells,
    /// A line for each row: the number of the piece on each cell, or 0 for a hole.
    Grid,
    /// The grid, with its numbers padded into columns. A checker reads both grids alike.
    AlignedGrid,
}

/// The most cells in a board that is listed or checked.
#[cfg(feature = "regions")]
pub const MOST_LISTED_CELLS: u128 = 1 << 32;

/// The longest side whose numbers are rendered in advance. Their table takes 1.2 MB.
const LONGEST_RENDERED: u64 = 1 << 17;

/// Writes a line for each piece, in constant memory. They lie on a board of this size.
pub fn write_lines(
    size: Size,
    mut pieces: impl Iterator<Item = Piece>,
    output: &mut Writer<'_>,
) -> text::Result {
    let longest = size.rows().max(size.columns());
    if longest > LONGEST_RENDERED {
        return pieces.try_for_each(|piece| piece.write_cells(output));
    }
    let rendered: Vec<Short> = (0..=longest).map(Short::new).collect();
    pieces.try_for_each(|piece| {
        output.write_with(|slot| {
            let numbers = piece.numbers().map(|number| rendered[number as usize]);
            let end = numbers.into_iter().fold(0, |at, number| number.put(slot, at));
            end_line(slot, end)
        })
    })
}
