//! Boards of four rows or more: one pass over all positions in order of rank, a bit each.
//!
//! A position loses when no bite wins. For each row, the sweep keeps the set of upper rows from
//! which a bite in that row reaches a losing position, given the rows below. A stage is one
//! length of the bottom row.

mod layers;
mod leaves;
mod sizes;
mod unit;
mod vector;

use fearless_simd::{Level, Simd, dispatch};

use super::bits::Bits;
use super::crew::{Method, Relay};
use super::ranking::Ranking;
use super::report::{Halt, Report};
use layers::Worker;
use leaves::Masks;
use sizes::Sizes;

pub struct Sweep<'a> {
    ranking: &'a Ranking,
    sizes: Sizes<'a>,
    /// By row.
    masks: Vec<Masks>,
    level: Level,
}

/// All the memory that a sweep takes.
pub fn bytes(ranking: &Ranking, unit_bits: usize, threads: usize) -> u64 {
    Sizes { ranking, unit_bits }.bytes(threads)
}

impl<'a> Sweep<'a> {
    pub fn new(ranking: &'a Ranking, level: Level, unit_bits: usize) -> Result<Self, Halt> {
        let masks = dispatch!(level, simd => Masks::for_all_rows(simd, ranking))?;
        Ok(Self { ranking, sizes: Sizes { ranking, unit_bits }, masks, level })
    }
}

impl Method for Sweep<'_> {
    type Baton = Bits;

    fn work(&self) -> u64 {
        let stages = (1..=self.ranking.cap(0)).map(|bottom| self.ranking.count(1, bottom) as u64);
        stages.fold(0, u64::saturating_add)
    }

    fn stages(&self) -> u64 {
        self.ranking.cap(0) as u64
    }

    fn stack_bytes(&self) -> usize {
        self.sizes.stack_bytes()
    }

    fn run(&self, relay: &Relay<Bits>, report: &mut Report<'_>) -> Result<(), Halt> {
        dispatch!(self.level, simd => Worker::new(simd, self, report)?.run(relay))
    }
}

/// Raises a set over the block (row, cap − 1) to the block (row, cap), in place.
#[inline(always)]
fn grow<S: Simd>(simd: S, ranking: &Ranking, words: &mut [u64], row: usize, cap: usize) {
    for run in ranking.growth(row, cap) {
        vector::append(simd, words, run);
    }
}
