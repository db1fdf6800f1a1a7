//! The part of the bottom row's layer that one stage sends to the next.

use fearless_simd::Simd;

use super::vector::{self, grow};
use crate::chomp::solver::bits::Bits;
use crate::chomp::solver::pipeline::report::Stop;
use crate::chomp::solver::ranking::Ranking;

/// The bottom row's layer for one length of the second row.
#[derive(Default)]
pub struct Part {
    pub second: usize,
    /// A set over the block (2, `second`).
    pub won: Bits,
    /// Every position before this one is in the set, and need not be read again.
    pub first_open: usize,
}

impl Part {
    pub fn empty(ranking: &Ranking, second: usize) -> Result<Self, Stop> {
        Ok(Self { second, won: Bits::zeroed(ranking.count(2, second))?, first_open: 0 })
    }

    /// The part for a second row that is one longer than any so far. Every bite in the bottom row
    /// cuts such a row, so it wins just where it does in this part.
    #[inline(never)]
    pub fn grown(&self, simd: impl Simd, ranking: &Ranking) -> Result<Self, Stop> {
        let mut part = Self::empty(ranking, self.second + 1)?;
        let words = ranking.count(2, self.second).div_ceil(64);
        part.won[..words].copy_from_slice(&self.won[..words]);
        simd.vectorize(
            #[inline(always)]
            || grow(simd, ranking, &mut part.won, 2, part.second),
        );
        Ok(part)
    }

    /// Moves `first_open` on, and tells whether the part is full.
    #[inline(never)]
    pub fn settle(&mut self, simd: impl Simd, ranking: &Ranking) -> bool {
        let count = ranking.count(2, self.second);
        self.first_open = simd.vectorize(
            #[inline(always)]
            || vector::first_open(simd, &self.won, self.first_open, count),
        );
        self.first_open >= count
    }
}
