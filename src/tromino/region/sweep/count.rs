//! Runs the broken-profile sweep that the parent module describes, with counts of arbitrary
//! precision. A *profile* says which cells on the sweep's frontier are covered or absent, and the
//! *table* holds the number of ways to reach each profile. A *strip* is the connected part that is
//! swept.

use num_bigint::BigUint;

use super::Strip;
use super::squares::sweep_squares;
use crate::memory::zeroed;
use crate::progress::Progress;
use crate::tromino::Error;

/// The counts are written in base 2^48, and the table has one array, called a *plane*, for each
/// digit position. The planes are swept one at a time with the carries put off until later, so the
/// additions can be vector instructions.
pub const DIGIT_BITS: u32 = 48;
/// How many 2×2 squares are swept before the carries are propagated. A square at most triples an
/// entry, and 3^10 fits in the 16 bits above a digit, with room to spare for a carry.
const SQUARES_BETWEEN_CARRIES: usize = 10;

/// The number of the strip's tilings.
pub fn count(strip: &Strip<'_>, progress: &mut Progress<'_>) -> Result<BigUint, Error> {
    let (profiles, planes) = (strip.profiles() as usize, strip.most_planes() as usize);
    let absent = strip.absent()?;
    let mut table = ProfileTable { profiles, planes: 1, entries: zeroed(profiles * planes)? };
    // Start as if an imaginary, fully covered row above the strip had just been swept. The top bit
    // stands for that row's last cell, and the other bits for the strip's first row.
    table.entries[profiles / 2 + absent[0] as usize] = 1;
    let squares = strip.size.columns() as usize - 1;
    let all_squares = (squares * (absent.len() - 1)) as f64;
    for (row, &absent) in absent[1..].iter().enumerate() {
        for first in (0..squares).step_by(SQUARES_BETWEEN_CARRIES) {
            let end = squares.min(first + SQUARES_BETWEEN_CARRIES);
            table.advance(|plane| sweep_squares(plane, first..end, absent));
            // The counts gain digits at a steady rate, so the work done grows as the square of the
            // fraction of the strip that has been swept.
            let distance = (row * squares + end) as f64 / all_squares;
            progress(distance * distance)?;
        }
    }
    Ok(table.ways(profiles - 1))
}

struct ProfileTable {
    profiles: usize,
    /// The number of planes in use. The later planes hold only zeros and have not been touched, so
    /// the operating system has not yet had to provide memory for them.
    planes: usize,
    entries: Vec<u64>,
}

impl ProfileTable {
    /// Applies `sweep` to each plane, from the most significant down. While a plane is still in the
    /// cache, its carries are added to the next higher plane. That plane has already been
    /// processed, so its digits may stay slightly above the base until the next call.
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
