//! The sweep that counts, in numbers of any length.

use num_bigint::BigUint;

use super::Strip;
use super::squares::sweep_squares;
use crate::memory::zeroed;
use crate::progress::Progress;
use crate::tromino::Error;

/// Numbers are written in base 2^48, and the table has a *plane* for each digit. Planes are
/// swept one by one, with no carries, which lets the additions be vector instructions.
const DIGIT_BITS: u32 = 48;
/// A square at most triples an entry, and 3^10 fits in the 16 bits above a digit, with room
/// to spare for a carry.
const SQUARES_BETWEEN_CARRIES: usize = 10;

impl Strip<'_> {
    /// The most digits in any entry. The first free cell can be covered in at most four ways, so
    /// n cells have at most 4^(n/3) tilings.
    fn most_planes(&self) -> u64 {
        2 * self.indices.len() as u64 / 3 / u64::from(DIGIT_BITS) + 1
    }

    fn entries(&self) -> u64 {
        self.profiles().saturating_mul(self.most_planes())
    }

    pub fn memory(&self) -> u64 {
        self.entries().saturating_mul(size_of::<u64>() as u64)
    }

    pub fn work(&self) -> u64 {
        self.entries().saturating_mul(self.size.area() as u64)
    }

    pub fn count(&self, progress: &mut Progress<'_>) -> Result<BigUint, Error> {
        let (profiles, planes) = (self.profiles() as usize, self.most_planes() as usize);
        let absent = self.absent()?;
        let mut table = Table { profiles, planes: 1, entries: zeroed(profiles * planes)? };
        // As if a row had just ended, with the first row below it.
        table.entries[profiles / 2 + absent[0] as usize] = 1;
        let squares = self.size.columns() as usize - 1;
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
