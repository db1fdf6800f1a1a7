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

use std::ops::Range;

use num_bigint::BigUint;

use crate::memory::zeroed;
use crate::progress::Progress;
use crate::tromino::Error;

/// Numbers are written in base 2^48, and the table has a *plane* for each digit. Planes are
/// swept one by one, with no carries, which lets the additions be vector instructions.
const DIGIT_BITS: u32 = 48;
/// A square at most triples an entry, and 3^10 fits in the 16 bits above a digit, with room
/// to spare for a carry.
const SQUARES_BETWEEN_CARRIES: usize = 10;

/// A part, turned so that it has no more columns than rows.
#[derive(Clone, Debug)]
pub struct Strip {
    pub columns: u32,
    /// The cells that are absent from each row, with column 0 in bit 0.
    pub absent: Vec<u64>,
}

/// The most digits in any entry. The first free cell can be covered in at most four ways, so n
/// cells have at most 4^(n/3) tilings.
pub fn most_planes(cells: u64) -> u64 {
    2 * cells / 3 / u64::from(DIGIT_BITS) + 1
}

/// The entries in one plane, or `u64::MAX` if they are more.
pub fn profiles(columns: u64) -> u64 {
    if columns < 63 { 2 << columns } else { u64::MAX }
}

impl Strip {
    pub fn count(&self, planes: usize, progress: &mut Progress<'_>) -> Result<BigUint, Error> {
        let profiles = profiles(self.columns.into()) as usize;
        let mut table = Table { profiles, planes: 1, entries: zeroed(profiles * planes)? };
        // As if a row had just ended, with the first row below it.
        table.entries[profiles / 2 + self.absent[0] as usize] = 1;
        let squares = self.columns as usize - 1;
        let all_squares = (squares * (self.absent.len() - 1)) as f64;
        for (row, &absent) in self.absent[1..].iter().enumerate() {
            for first in (0..squares).step_by(SQUARES_BETWEEN_CARRIES) {
                let end = squares.min(first + SQUARES_BETWEEN_CARRIES);
                table.advance(|plane| sweep_squares(plane, first..end, absent));
                // The numbers lengthen steadily, so the work grows as the square of the distance.
                let distance = (row * squares + end) as f64 / all_squares;
                progress(distance * distance)?;
            }
        }
        Ok(table.ways(profiles - 1))
    }
}

struct Table {
    profiles: usize,
    /// The planes in use. The rest hold zeros, which the system has not had to provide yet.
    planes: usize,
    entries: Vec<u64>,
}

impl Table {
    /// Sweeps each plane, and while it is still in the cache, carries into the one above. That
    /// one has had its turn, so its digits may stay a little over their base.
    fn advance(&mut self, sweep: impl Fn(&mut [u64])) {
        for plane in (0..self.planes).rev() {
            let (digits, higher) =
                self.entries[plane * self.profiles..].split_at_mut(self.profiles);
            sweep(digits);
            if plane + 1 == self.planes {
                if digits.iter().fold(0, |all, digit| all | digit) >> DIGIT_BITS == 0 {
                    continue;
                }
                self.planes += 1;
            }
            for (digit, next) in digits.iter_mut().zip(&mut higher[..self.profiles]) {
                *next += *digit >> DIGIT_BITS;
                *digit &= (1 << DIGIT_BITS) - 1;
            }
        }
    }

    fn ways(&self, profile: usize) -> BigUint {
        let digits = (0..self.planes).rev().map(|it| self.entries[it * self.profiles + profile]);
        digits.fold(BigUint::ZERO, |ways, digit| (ways << DIGIT_BITS) + digit)
    }
}

/// Takes a plane past some squares of a row. `absent` is for the lower row of their cells.
fn sweep_squares(plane: &mut [u64], columns: Range<usize>, absent: u64) {
    if columns.start == 0 {
        start_row(plane, absent & 1 == 1);
    }
    // These squares change only the low bits, so a block stays in the cache for all of them.
    for block in plane.chunks_exact_mut(4 << columns.end) {
        for column in columns.clone() {
            sweep_square(block, column, absent >> (column + 1) & 1 == 1);
        }
    }
}

/// Drops the top bit, which must be set by now, and adds a low one for the next row's first cell.
fn start_row(plane: &mut [u64], is_absent: bool) {
    let half = plane.len() / 2;
    for profile in 0..half {
        let ways = plane[half + profile];
        (plane[2 * profile], plane[2 * profile + 1]) =
            if is_absent { (0, ways) } else { (ways, 0) };
    }
}

/// Takes every profile in a block past the square in this column.
fn sweep_square(block: &mut [u64], column: usize, is_corner_absent: bool) {
    // A constant run lets the compiler unroll the loops that are too short for vectors.
    match (column, is_corner_absent) {
        (_, true) => update(block, 1 << column, past_square_with_absent_corner),
        (0, false) => update(block, 1, past_square),
        (1, false) => update(block, 2, past_square),
        (2, false) => update(block, 4, past_square),
        (_, false) => update(block, 1 << column, past_square),
    }
}

/// Applies a rule to each eight entries whose profiles differ only in the square's three bits.
#[inline(always)]
fn update(block: &mut [u64], run: usize, rule: impl Fn([u64; 8]) -> [u64; 8]) {
    for group in block.chunks_exact_mut(8 * run) {
        let mut rest = group;
        let mut runs: [&mut [u64]; 8] = std::array::from_fn(|_| {
            let (first, others) = std::mem::take(&mut rest).split_at_mut(run);
            rest = others;
            first
        });
        for at in 0..run {
            let after = rule(std::array::from_fn(|bits| runs[bits][at]));
            runs.iter_mut().zip(after).for_each(|(run, ways)| run[at] = ways);
        }
    }
}

/// The ways after a square, from the ways before it. An index's bits are, from the highest: the
/// top right cell, the top left (before) or bottom right (after), and the bottom left.
#[inline(always)]
fn past_square(before: [u64; 8]) -> [u64; 8] {
    let mut after = [0; 8];
    // No piece, which needs the top left to be covered already.
    for sides in [0b000, 0b001, 0b100, 0b101] {
        after[sides] = before[sides | 0b010];
    }
    // A piece on an empty square, with its gap at the bottom right, bottom left or top right.
    for covered in [0b101, 0b110, 0b011] {
        after[covered] += before[0b000];
    }
    // A piece whose gap is the one cell that is covered already.
    after[0b111] = before[0b001] + before[0b010] + before[0b100];
    after
}

/// An absent bottom right cell takes no piece, and then counts as covered.
#[inline(always)]
fn past_square_with_absent_corner(before: [u64; 8]) -> [u64; 8] {
    let after = past_square(before);
    std::array::from_fn(|bits| if bits & 0b010 == 0 { 0 } else { after[bits ^ 0b010] })
}
