//! Writes pieces as the judge's lines: three cells, six numbers.

use presolved::tromino::{Piece, Tiling};

use crate::cli::Result;
use crate::cli::digits::{Short, end_line, put_number};
use crate::cli::output::Output;

/// The longest side whose numbers are rendered in advance. Their table takes 1 MiB.
const LONGEST_RENDERED: u64 = 1 << 17;

pub fn write_piece(piece: Piece, output: &mut Output<'_>) -> Result {
    output.write_with(|slot| {
        let end = numbers(piece).into_iter().fold(0, |at, number| put_number(slot, at, number));
        end_line(slot, end)
    })
}

pub fn write_tiling(tiling: &Tiling, output: &mut Output<'_>) -> Result {
    let size = tiling.board().size();
    let longest = size.rows().max(size.columns());
    if longest > LONGEST_RENDERED {
        return tiling.pieces().try_for_each(|piece| write_piece(piece, output));
    }
    let rendered: Vec<Short> = (0..=longest).map(Short::new).collect();
    tiling.pieces().try_for_each(|piece| {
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
