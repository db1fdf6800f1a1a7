//! Writes a tiling as a grid of piece numbers, in constant memory.
//!
//! A piece spans two rows, and pieces do not cross. So those that start in one row end in the
//! next in the same order, and two counters stand in for a row of remembered numbers.

use presolved::tromino::{Cell, Tiling};

use crate::cli::Result;
use crate::cli::digits::{end_line, put_number};
use crate::cli::output::Output;

/// `is_aligned` pads the numbers into columns, for a person to read.
pub fn write(tiling: &Tiling, is_aligned: bool, output: &mut Output<'_>) -> Result {
    let size = tiling.board().size();
    let digits = |number: u64| number.max(1).ilog10() as usize + 1;
    let width = digits((size.area() / 3) as u64);
    let (mut last_started, mut last_ended) = (0, 0);
    for row in 1..=size.rows() {
        let (mut previous, mut number) = (None, 0);
        for column in 1..=size.columns() {
            let piece = tiling.piece_at(Cell::new(row, column)?).ok();
            match piece {
                None => number = 0,
                Some(_) if piece == previous => {}
                Some(piece) => {
                    let starts_here = piece.cells()[0].row() == row;
                    let counter = if starts_here { &mut last_started } else { &mut last_ended };
                    *counter += 1;
                    number = *counter;
                }
            }
            previous = piece;
            output.write_with(|slot| {
                let padding = if is_aligned { width - digits(number) } else { 0 };
                slot[..16].fill(b' ');
                let end = put_number(slot, padding, number);
                if column == size.columns() { end_line(slot, end) } else { end }
            })?;
        }
    }
    Ok(())
}
