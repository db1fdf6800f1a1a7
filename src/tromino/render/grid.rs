//! Writes a tiling as a grid of piece numbers, in constant memory.
//!
//! Every piece spans two rows, and pieces do not cross. So the pieces that start in one row end in
//! the next row in the same left-to-right order. One counter for the pieces that start and one for
//! those that end therefore give every number, and no row has to be remembered.

use crate::text::digits::{SLOT, end_line, put, put_number};
use crate::text::{self, Writer};
use crate::tromino::construct::pattern::CellRole;
use crate::tromino::{Cell, RegionTiling};

/// Room for a number of up to 2^32 and a space.
const TEXT_BYTES: usize = size_of::<u128>();
const CELLS_PER_SLOT: usize = SLOT / TEXT_BYTES;

/// Writes the grid. If `is_aligned` is set, the numbers are padded so that they form columns.
pub fn write(tiling: &RegionTiling, is_aligned: bool, output: &mut Writer<'_>) -> text::Result {
    let size = tiling.region().size();
    let width = if is_aligned { digits(tiling.region().piece_count()) } else { 0 };
    let zero = Number::new(0, width);
    let (mut upper, mut lower, mut shown) = (zero, zero, zero.text);
    for row in 1..=size.rows() {
        let mut column = 1;
        while column <= size.columns() {
            for roles in roles_from(tiling, Cell { row, column }).chunks(CELLS_PER_SLOT) {
                column += roles.len() as u64;
                output.write_with(|slot| {
                    let end = roles.iter().fold(0, |at, role| {
                        shown = match role {
                            CellRole::Bare => zero.text,
                            CellRole::Upper => upper.advance(width),
                            CellRole::Lower => lower.advance(width),
                            CellRole::Again => shown,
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

/// The roles of `cell` and of some cells to its right. A role says where a cell comes in its piece,
/// and so which counter gives the cell's number. There may be many roles where a precomputed
/// pattern covers the cell, and otherwise just one.
fn roles_from(tiling: &RegionTiling, cell: Cell) -> &'static [CellRole] {
    if let Some(roles @ [_, ..]) = tiling.of_board().map(|board| board.stamped_roles(cell)) {
        return roles;
    }
    let role = tiling.piece_at(cell).map_or(CellRole::Bare, |piece| {
        let corner = 2 * (cell.row - piece.origin.row) + (cell.column - piece.origin.column);
        CellRole::new(corner as u8, piece.gap)
    });
    &[[CellRole::Bare], [CellRole::Upper], [CellRole::Lower], [CellRole::Again]][role as usize]
}

fn digits(number: u64) -> usize {
    number.max(1).ilog10() as usize + 1
}

/// The digits of a number and the space after them, packed with the first character in the lowest
/// byte.
#[derive(Clone, Copy)]
struct Text {
    bytes: u128,
    length: usize,
}

/// A counter that also holds its value as text. An increment changes the digits in place, and only
/// about one in a hundred has to format the number again.
#[derive(Clone, Copy)]
struct Number {
    value: u64,
    text: Text,
    /// The amount to add to `text.bytes` to raise the last digit by 1.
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
