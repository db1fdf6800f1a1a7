//! Writes pieces as the judge's lines: three cells, six numbers.

use crate::Size;
use crate::text::digits::{Short, end_line};
use crate::text::{self, Writer};
use crate::tromino::{Piece, Tiling};

/// The longest side whose numbers are rendered in advance. Their table takes 1 MiB.
const LONGEST_RENDERED: u64 = 1 << 17;

impl Piece {
    /// Writes the piece as a line of the judge's: the row and column of each of its cells.
    ///
    /// # Errors
    /// If a write fails.
    pub fn write_cells(self, output: &mut Writer<'_>) -> Result<(), text::Error> {
        output.write_numbers(numbers(self))
    }
}

impl Tiling {
    /// Writes a line for each piece, in constant memory.
    pub(crate) fn write_cells(&self, output: &mut Writer<'_>) -> Result<(), text::Error> {
        write(self.board.size, self.pieces(), output)
    }
}

/// Writes pieces that lie on a board of this size.
pub(crate) fn write(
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
            let numbers = numbers(piece).map(|number| rendered[number as usize]);
            let end = numbers.into_iter().fold(0, |at, number| number.put(slot, at));
            end_line(slot, end)
        })
    })
}

#[inline]
fn numbers(piece: Piece) -> [u64; 6] {
    let [a, b, c] = piece.cells();
    [a.row(), a.column(), b.row(), b.column(), c.row(), c.column()]
}
