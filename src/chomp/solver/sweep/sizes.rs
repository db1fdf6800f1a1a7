//! The size of every set in a sweep. Allocation and the memory check both read it here.

use super::leaves::Masks;
use crate::chomp::solver::bits::Bits;
use crate::chomp::solver::ranking::Ranking;

#[derive(Clone, Copy)]
pub struct Sizes<'a> {
    pub ranking: &'a Ranking,
    pub unit_bits: usize,
}

impl Sizes<'_> {
    /// Whether a block is solved whole. The last two rows always are.
    pub fn is_unit(self, row: usize, cap: usize) -> bool {
        row + 2 >= self.ranking.rows() || self.ranking.count(row, cap) <= self.unit_bits
    }

    /// The bits in the largest unit.
    pub fn unit(self) -> usize {
        let whole = |row: usize| self.ranking.count(row, self.ranking.cap(row));
        whole(2).min(self.unit_bits).max(whole(self.ranking.rows() - 2))
    }

    /// The bits in each of a row's two working sets.
    pub fn scratch(self, row: usize) -> usize {
        self.ranking.count(row + 1, self.ranking.cap(row)).min(self.unit())
    }

    /// The bits in the layer of each row from the second up, for one bottom length.
    pub fn layers(self, bottom: usize) -> impl Iterator<Item = usize> {
        let cap = move |row: usize| bottom.min(self.ranking.cap(row));
        let rows = (1..).take_while(move |&row| row == 1 || !self.is_unit(row, cap(row)));
        rows.map(move |row| self.ranking.count(row + 1, cap(row) - 1))
    }

    pub fn stack_bytes(self) -> usize {
        // Unoptimised code keeps every inlined vector in its frame.
        let frame = if cfg!(debug_assertions) { 256 << 10 } else { 2 << 10 };
        (self.ranking.rows() + 32).saturating_mul(frame)
    }

    /// All the memory that a sweep takes. At worst, the threads are on the last stages.
    pub fn bytes(self, threads: usize) -> u64 {
        let ranking = self.ranking;
        let parts = (0..ranking.cap(0).min(ranking.cap(1) + 1))
            .map(|second| Bits::bytes(ranking.count(2, second)));
        let workers = (0..threads)
            .map(|ahead| self.worker_bytes(ranking.cap(0).saturating_sub(ahead).max(1)));
        total(parts.chain(workers).chain([ranking.bytes(), Masks::bytes(ranking)]))
    }

    fn worker_bytes(self, bottom: usize) -> u64 {
        let scratch = (0..self.ranking.rows()).flat_map(|row| [self.scratch(row); 2]);
        let sets = self.layers(bottom).chain(scratch).chain([self.unit()]).map(Bits::bytes);
        // At most one top loses over the rows under it, and a growing list may double.
        let most_losing =
            self.unit_bits.min(self.unit()) / 2 + self.ranking.cap(self.ranking.rows() - 2);
        total(
            sets.chain([(2 * size_of::<usize>() * most_losing) as u64, self.stack_bytes() as u64]),
        )
    }
}

fn total(bytes: impl Iterator<Item = u64>) -> u64 {
    bytes.fold(0, u64::saturating_add)
}
