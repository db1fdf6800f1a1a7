//! Writes a tiling as a grid of piece numbers, in constant memory.
//!
//! A piece spans two rows, and pieces do not cross. So those that start in one row end in the
//! next in the same order, and two counters stand in for a row of remembered numbers.

use super::{Cell, Tiling};
use crate::text::digits::{end_line, put_number};
use crate::text::{self, Writer};

impl Tiling {
    /// Writes the board as piece numbers, from 1 in row-major order, with 0 for the hole.
    /// `is_aligned` pads them into columns, for a person to read.
    ///
    /// # Errors
    /// If a write fails.
    pub fn write_grid(&self, is_aligned: bool, output: &mut Writer<'_>) -> Result<(), text::Error> {
        let size = self.board().size();
        let digits = |number: u64| number.max(1).ilog10() as usize + 1;
        let width = digits((size.area() / 3) as u64);
        let (mut last_started, mut last_ended) = (0, 0);
        for row in 1..=size.rows() {
            let (mut previous, mut number) = (None, 0);
            for column in 1..=size.columns() {
                let piece = self.piece_at(Cell { row, column }).ok();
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
                    slot[..width].fill(b' ');
                    let end = put_number(slot, padding, number);
                    if column == size.columns() { end_line(slot, end) } else { end }
                })?;
            }
        }
        Ok(())
    }
}
