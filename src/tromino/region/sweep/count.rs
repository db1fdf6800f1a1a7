//! The sweep that counts, in numbers of any length.

use num_bigint::BigUint;

use super::Strip;
use super::squares::sweep_squares;
use crate::memory::zeroed;
use crate::progress::Progress;
use crate::tromino::Error;

/// Numbers are written in base 2^48, and the table has a *plane* for each digit. Planes are
/// swept one by one, with no carries, which lets the additions be vector instructions.
pub const DIGIT_BITS: u32 = 48;
/// A square at most triples an entry, and 3^10 fits in the 16 bits above a digit, with room
/// to spare for a carry.
const SQUARES_BETWEEN_CARRIES: usize = 10;

/// The number of the strip's tilings.
pub fn count(strip: &Strip<'_>, progress: &mut Progress<'_>) -> Result<BigUint, Error> {
    let (profiles, planes) = (strip.profiles() as usize, strip.most_planes() as usize);
    let absent = strip.absent()?;
    let mut table = Table { profiles, planes: 1, entries: zeroed(profiles * planes)? };
    // As if a row had just ended, with the first row below it.
    table.entries[profiles / 2 + absent[0] as usize] = 1;
    let squares = strip.size.columns() as usize - 1;
    let all_squares = (squares * (absent.len() - 1)) as f64;
    for (row, &absent) in absent[1..].iter().enumerate() {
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
