//! Writes a tiling as a grid of piece numbers, in constant memory.
//!
//! A piece spans two rows, and pieces do not cross. So those that start in one row end in the
//! next in the same order, and two counters stand in for a row of remembered numbers.

use crate::text::digits::{SLOT, end_line, put, put_number};
use crate::text::{self, Writer};
use crate::tromino::construct::pattern::Mark;
use crate::tromino::{Cell, RegionTiling};

/// Room for a number of up to 2^32 and a space.
const TEXT_BYTES: usize = size_of::<u128>();
const CELLS_PER_SLOT: usize = SLOT / TEXT_BYTES;

/// `is_aligned` pads the numbers into columns.
pub fn write(tiling: &RegionTiling, is_aligned: bool, output: &mut Writer<'_>) -> text::Result {
    let size = tiling.region().size();
    let width = if is_aligned { digits(tiling.region().piece_count()) } else { 0 };
    let zero = Number::new(0, width);
    let (mut upper, mut lower, mut shown) = (zero, zero, zero.text);
    for row in 1..=size.rows() {
        let mut column = 1;
        while column <= size.columns() {
            for marks in marks_from(tiling, Cell { row, column }).chunks(CELLS_PER_SLOT) {
                column += marks.len() as u64;
                output.write_with(|slot| {
                    let end = marks.iter().fold(0, |at, mark| {
                        shown = match mark {
                            Mark::Bare => zero.text,
                            Mark::Upper => upper.advance(width),
                            Mark::Lower => lower.advance(width),
                            Mark::Again => shown,
                        };
                        put(slot, at, &shown.bytes.to_le_bytes());
                        at + shown.length
                    });
                    if column > size.columns() { end_line(slot, end) } else { end }
                })?;
            }
        }
    }
    Ok(())
}

/// The marks along a row, from one cell on: many where a pattern is stamped, and else just one.
fn marks_from(tiling: &RegionTiling, cell: Cell) -> &'static [Mark] {
    if let Some(marks @ [_, ..]) = tiling.of_board().map(|board| board.stamped_marks(cell)) {
        return marks;
    }
    let mark = tiling.piece_at(cell).map_or(Mark::Bare, |piece| {
        let corner = 2 * (cell.row - piece.origin.row) + (cell.column - piece.origin.column);
        Mark::new(corner as u8, piece.gap)
    });
    &[[Mark::Bare], [Mark::Upper], [Mark::Lower], [Mark::Again]][mark as usize]
}

fn digits(number: u64) -> usize {
    number.max(1).ilog10() as usize + 1
}

/// A number and the space after it, from the lowest byte up.
#[derive(Clone, Copy)]
struct Text {
    bytes: u128,
    length: usize,
}

/// A counter that keeps its text. Only one time in a hundred is it written afresh.
#[derive(Clone, Copy)]
struct Number {
    value: u64,
    text: Text,
    /// A 1 in the last digit's byte.
    unit: u128,
}

impl Number {
    #[inline(never)]
    fn new(value: u64, width: usize) -> Self {
        let mut slot = [b' '; SLOT];
        let length = put_number(&mut slot, width.saturating_sub(digits(value)), value);
        let bytes = u128::from_le_bytes(std::array::from_fn(|index| slot[index]));
        Self { value, text: Text { bytes, length }, unit: 1 << (8 * (length - 2)) }
    }

    #[inline(always)]
    fn advance(&mut self, width: usize) -> Text {
        self.value += 1;
        self.text.bytes += self.unit;
        if self.value.is_multiple_of(10) {
            if self.value == 10 || self.value.is_multiple_of(100) {
                *self = Self::new(self.value, width);
            } else {
                // Carry into the tens.
                self.text.bytes -= 10 * self.unit - (self.unit >> 8);
            }
        }
        self.text
    }
}
