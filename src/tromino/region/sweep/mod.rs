//! Counts the tilings of one connected part, by dynamic programming over a broken profile.
//!
//! Every piece lies in one 2×2 square, and no square holds two. The sweep takes the squares in
//! row-major order. A *profile* has a bit for each cell on the edge between the squares that are
//! done and the rest, set if the cell is covered or absent. The table holds the number of ways
//! to reach each profile. Here are a profile's bits before and after the square in column 2:
//!
//! ```text
//! . . 3 4 5        . . . 4 5
//! 0 1 2 . .        0 1 2 3 .
//! ```
//!
//! The square's top left cell leaves the profile, and its bottom right cell takes over that bit.
//! So a square changes three adjacent bits, and the table is updated in place.

mod count;
mod squares;

use super::mask::{Index, Mask, bounds};
use crate::Size;
use crate::memory::filled;
use crate::tromino::{Cell, Error};
use count::DIGIT_BITS;
pub use count::count;

/// A connected part, transposed if necessary so that it has no more columns than rows. It must have
/// at least two columns.
pub struct Strip<'a> {
    mask: &'a Mask,
    indices: &'a [u32],
    /// The top left cell of the rectangle around the part.
    origin: Cell,
    /// The size of that rectangle, after any transposition.
    size: Size,
    is_turned: bool,
}

impl<'a> Strip<'a> {
    pub fn new(mask: &'a Mask, indices: &'a [u32]) -> Self {
        let cells = indices.iter().map(|&index| mask.cell(index as Index));
        let (origin, size) = bounds(cells).expect("a part has a cell");
        let is_turned = size.columns() > size.rows();
        let size = if is_turned { size.transposed() } else { size };
        Self { mask, indices, origin, size, is_turned }
    }

    /// An upper bound on the number of base-2^48 digits in any entry of the table. The first free
    /// cell can be covered in at most four ways, so n cells have at most 4^(n/3) tilings.
    fn most_planes(&self) -> u64 {
        2 * self.indices.len() as u64 / 3 / u64::from(DIGIT_BITS) + 1
    }

    fn entries(&self) -> u64 {
        self.profiles().saturating_mul(self.most_planes())
    }

    /// The most bytes that [`count`] takes.
    pub fn memory(&self) -> u64 {
        self.entries().saturating_mul(size_of::<u64>() as u64)
    }

    /// An upper bound on the number of updates of table entries that [`count`] makes.
    pub fn work(&self) -> u64 {
        self.entries().saturating_mul(self.size.area() as u64)
    }

    /// Whether the part is a rectangle with one hole or none.
    pub fn is_board(&self) -> bool {
        self.size.area() <= self.indices.len() as u128 + 1
    }

    /// The number of possible profiles, or `u64::MAX` if that overflows.
    fn profiles(&self) -> u64 {
        if self.size.columns() < 63 { 2 << self.size.columns() } else { u64::MAX }
    }

    /// A bit set of the absent cells for each row, with column 0 in bit 0. The strip must be narrow
    /// enough for its table to fit in memory.
    fn absent(&self) -> Result<Vec<u64>, Error> {
        let mut absent = filled(self.size.rows() as usize, (1 << self.size.columns()) - 1)?;
        for cell in self.indices.iter().map(|&index| self.mask.cell(index as Index)) {
            let (down, right) = (cell.row - self.origin.row, cell.column - self.origin.column);
            let (row, column) = if self.is_turned { (right, down) } else { (down, right) };
            absent[row as usize] ^= 1 << column;
        }
        Ok(absent)
    }
}
