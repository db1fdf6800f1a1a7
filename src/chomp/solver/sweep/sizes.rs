//! The size of every bit set in a sweep, the method that `sweep/mod.rs` describes. Allocation and
//! the memory check both read the sizes from here, so that they agree.
//!
//! The *block* (row, cap) is the positions that share their rows below `row` and have no other row
//! longer than `cap`. A *unit* is a block that is solved whole, in cache. A larger block is split
//! into units with the help of *layers*, which are bit sets, one for each row below the unit.

use std::ops::Range;

use super::leaves::Masks;
use crate::chomp::solver::bits::Bits;
use crate::chomp::solver::ranking::Ranking;

/// The most rows in a unit, unless the unit is a single column. Solving a unit recurses and copies
/// its bits once for each row, so taller blocks are split with layers instead. No square board that
/// fits in memory is this tall.
const UNIT_ROWS: usize = 24;

#[derive(Clone, Copy)]
pub struct Sizes<'a> {
    pub ranking: &'a Ranking,
    pub unit_bits: usize,
    /// The most positions in a block that a `BlockSolver` is given, which also bounds a layer's
    /// size. It is `usize::MAX` when the whole board is swept.
    pub block_bits: usize,
}

impl Sizes<'_> {
    /// The rows at which a unit of more than one column can start.
    pub(super) fn unit_rows(self) -> Range<usize> {
        let rows = self.ranking.rows();
        rows.saturating_sub(UNIT_ROWS).max(2)..rows - 1
    }

    /// Whether the block (row, cap) is a unit. A single column always is, and so is a block of the
    /// last two rows.
    pub(super) fn is_unit(self, row: usize, cap: usize) -> bool {
        cap <= 1
            || row + 2 == self.ranking.rows()
            || self.unit_rows().contains(&row) && self.ranking.count(row, cap) <= self.unit_bits
    }

    /// The bits in the largest unit.
    pub(super) fn unit(self) -> usize {
        let (rows, ranking) = (self.ranking.rows(), self.ranking);
        let whole = |row: usize| ranking.count(row, ranking.cap(row));
        whole(2).min(self.unit_bits).max(whole(rows - 2)).max(ranking.count(2, 1))
    }

    /// The bits in each of the two bit sets of a row's `Scratch`, which are used to solve a unit.
    pub(super) fn scratch(self, row: usize) -> usize {
        self.ranking.count(row + 1, self.ranking.cap(row)).min(self.unit())
    }

    /// The bits in the layer of each row from the second up, when the bottom row has this length. A
    /// layer covers its row's greatest length only if the block above that length is a unit.
    pub(super) fn layers(self, bottom: usize) -> impl Iterator<Item = u64> {
        let cap = move |row: usize| bottom.min(self.ranking.cap(row));
        let rows = (1..).take_while(move |&row| row == 1 || !self.is_unit(row, cap(row)));
        rows.map(move |row| {
            let is_grown = self.is_unit(row + 1, cap(row));
            let bits = self.ranking.wide_count(row + 1, cap(row) - usize::from(!is_grown));
            bits.min(self.block_bits as u64)
        })
    }

    /// All the bytes that a sweep takes. The peak comes when the threads are working on the longest
    /// bottom rows, one length each.
    pub fn bytes(self, threads: usize) -> u64 {
        let ranking = self.ranking;
        let parts = (0..=ranking.cap(1)).map(|second| Bits::bytes(ranking.wide_count(2, second)));
        let workers = (0..threads)
            .map(|ahead| self.worker_bytes(ranking.cap(0).saturating_sub(ahead).max(1)));
        total(parts.chain(workers).chain([self.mask_bytes()]))
    }

    /// The bytes that this many threads take to solve separate blocks, each with a `BlockSolver`.
    pub fn block_bytes(self, threads: usize) -> u64 {
        let worker = total(
            [self.worker_bytes(self.ranking.cap(0)), Bits::bytes(self.block_bits as u64)]
                .into_iter(),
        );
        worker.saturating_mul(threads as u64).saturating_add(self.mask_bytes())
    }

    fn mask_bytes(self) -> u64 {
        total(self.unit_rows().map(|row| Masks::bytes(self.ranking, row)))
    }

    fn worker_bytes(self, bottom: usize) -> u64 {
        let scratch = self.unit_rows().flat_map(|row| [self.scratch(row); 2]);
        let sets = scratch.chain([self.unit()]).map(|bits| bits as u64);
        let sets = self.layers(bottom).chain(sets).map(Bits::bytes);
        // Among positions that differ only in their top row, at most one loses. The list of a
        // unit's losing positions is a growing `Vec`, which may take twice the size of its
        // contents.
        let most_losing =
            self.unit_bits.min(self.unit()) / 2 + self.ranking.cap(self.ranking.rows() - 2);
        total(sets.chain([(2 * size_of::<usize>() * most_losing) as u64]))
    }
}

fn total(bytes: impl Iterator<Item = u64>) -> u64 {
    bytes.fold(0, u64::saturating_add)
}
