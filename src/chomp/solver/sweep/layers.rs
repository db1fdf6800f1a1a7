//! Solves the blocks that are too large for the cache, by splitting them into *units*, which fit.
//!
//! The *block* (row, cap) is the positions that share their rows below `row` and have no other row
//! longer than `cap`. Their *ranks* (indices in lexicographic order) are consecutive.
//!
//! Each row below the unit has a *layer*: a bit set of the positions that a bite in that row wins.
//! Layers are never combined at their full size. They are read one unit at a time, and each losing
//! position in the unit is then added to every layer that will be read again. A layer is *open*
//! while it is in use. To *grow* a layer is to extend it for the next length of its row, as
//! `vector::grow` does.
//!
//! Invariant: when a block is solved, every open layer covers it, and together they hold exactly
//! the positions that a bite in a lower row wins.

use fearless_simd::prelude::*;

use super::plane::Block;
use super::stage::Part;
use super::unit::{Scratch, Unit};
use super::vector::{self, grow};
use super::{Sizes, Tables};
use crate::chomp::solver::bits::{Bits, set_bit};
use crate::chomp::solver::output::{Output, Stop};
use crate::chomp::solver::ranking::Ranking;

#[derive(Default)]
struct Layer {
    row: usize,
    won: Bits,
    /// The rank of the position that the first bit of `won` stands for.
    start: u64,
    /// Whether the row is at its greatest length. If so, losing positions are not added to the
    /// layer, because no longer length would read them.
    is_final: bool,
}

impl Layer {
    fn offset(&self, rank: u64) -> usize {
        (rank - self.start) as usize
    }
}

/// The memory in which one worker solves blocks.
pub struct Workspace {
    /// The storage for each row's layer while that layer is not open, indexed by row.
    closed: Vec<Bits>,
    /// The OR of the open layers over a unit.
    gathered: Bits,
    /// The working sets for solving a unit, one entry for each row in `Sizes::unit_rows`, from the
    /// row just below the top downwards.
    scratch: Vec<Scratch>,
    /// The losing positions of the current unit, as offsets from its start.
    losing: Vec<usize>,
}

impl Workspace {
    pub fn new(sizes: Sizes<'_>) -> Result<Self, Stop> {
        // Each layer is allocated at its largest size. Memory pages that a worker's blocks do not
        // reach are never touched, and cost nothing.
        let layers = [0].into_iter().chain(sizes.layers(sizes.ranking.cap(0)));
        let layers = layers.map(|bits| Bits::zeroed(bits as usize));
        let scratch = sizes.unit_rows().rev().map(|row| Scratch::new(sizes.scratch(row)));
        Ok(Self {
            closed: layers.collect::<Result<_, _>>()?,
            gathered: Bits::zeroed(sizes.unit())?,
            scratch: scratch.collect::<Result<_, _>>()?,
            losing: Vec::new(),
        })
    }
}

pub struct Layers<'a, 'r, S> {
    pub simd: S,
    pub ranking: &'a Ranking,
    pub output: &'a mut Output<'r>,
    tables: &'a Tables<'a>,
    space: &'a mut Workspace,
    /// The layers that are in use, by rising row.
    open: Vec<Layer>,
    /// In the current [`Part`] (the bottom row's layer for one length of the second row), every
    /// position before this rank is already known to be won by a bite in the bottom row, so units
    /// that end by this rank are skipped.
    first_open: u64,
}

impl<'a, 'r, S: Simd> Layers<'a, 'r, S> {
    pub fn new(
        simd: S,
        tables: &'a Tables<'a>,
        space: &'a mut Workspace,
        output: &'a mut Output<'r>,
    ) -> Self {
        Self {
            simd,
            ranking: tables.sizes.ranking,
            output,
            tables,
            space,
            open: Vec::new(),
            first_open: 0,
        }
    }

    /// Solves the block (row, cap), given the positions in it that a bite in any lower row wins.
    pub fn solve_given(
        mut self,
        won: &mut Bits,
        row: usize,
        cap: usize,
        start: u64,
    ) -> Result<(), Stop> {
        self.open.push(Layer { row: 0, won: std::mem::take(won), start, is_final: true });
        let solved = self.solve_block(row, cap, start);
        *won = self.open.remove(0).won;
        solved
    }

    /// Calls `solve` with `part` opened as the bottom row's layer. The part's first position has
    /// the rank `start`.
    pub fn with_part<T>(
        &mut self,
        part: &mut Part,
        start: u64,
        solve: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.first_open = start + part.first_open as u64;
        let won = std::mem::take(&mut part.won);
        self.open.insert(0, Layer { row: 0, won, start, is_final: false });
        let solved = solve(self);
        part.won = self.open.remove(0).won;
        self.first_open = 0;
        solved
    }

    /// Opens a row's layer, given that nothing loses while the row is shorter than `length`.
    pub fn open(&mut self, row: usize, length: usize) {
        let mut won = std::mem::take(&mut self.space.closed[row]);
        won[..self.ranking.count(row + 1, length.saturating_sub(1)).div_ceil(64)].fill(0);
        self.open.push(Layer { row, won, start: 0, is_final: false });
    }

    fn close(&mut self, layer: Layer) {
        self.space.closed[layer.row] = layer.won;
    }

    /// Solves the positions that have this `length` in `row`, within the block that starts at rank
    /// `start`. The row's layer must be the last open one, and must already include the results of
    /// every shorter length.
    pub fn solve_length(&mut self, row: usize, length: usize, start: u64) -> Result<(), Stop> {
        let start = start + self.ranking.start(row, length);
        self.grow_last(row + 1, length);
        self.last().start = start;
        self.solve_block(row + 1, length.min(self.ranking.cap(row + 1)), start)
    }

    fn solve_block(&mut self, row: usize, cap: usize, start: u64) -> Result<(), Stop> {
        if self.tables.sizes.is_unit(row, cap) {
            return self.solve_unit(row, cap, start);
        }
        self.solve_shorter(row, cap, start)?;
        self.solve_longest(row, cap, start)
    }

    /// Opens a row's layer, and solves every length of the row but the longest, which is `cap`.
    fn solve_shorter(&mut self, row: usize, cap: usize, start: u64) -> Result<(), Stop> {
        self.open(row, 0);
        (0..cap).try_for_each(|length| self.solve_length(row, length, start))
    }

    /// Like [`Self::solve_length`] for the row's greatest length, `cap`. Then closes the row's
    /// layer.
    ///
    /// No later length needs that layer, so it is not grown, which halves the memory on a square
    /// board. Without growing, it already covers the shorter lengths of the next row. When the next
    /// row is also `cap` long, a bite in this row shortens it by at least one. So for that length,
    /// the end of this layer is ORed into the next row's layer, and this layer is closed. A tall
    /// stack of equal rows therefore needs only two layers, and no recursion.
    pub fn solve_longest(
        &mut self,
        mut row: usize,
        cap: usize,
        mut start: u64,
    ) -> Result<(), Stop> {
        let ranking = self.ranking;
        while ranking.cap(row + 1) >= cap && !self.tables.sizes.is_unit(row + 1, cap) {
            start += ranking.start(row, cap);
            row += 1;
            self.last().start = start;
            self.last().is_final = true;
            self.solve_shorter(row, cap, start)?;
            let below = self.open.remove(self.open.len() - 2);
            self.absorb(&below.won, ranking.starts(row)[cap - 1], ranking.count(row + 1, cap - 1));
            self.close(below);
        }
        self.last().is_final = true;
        self.solve_length(row, cap, start)?;
        let layer = self.open.pop().expect("the row's layer is open");
        self.close(layer);
        Ok(())
    }

    /// ORs `length` bits of a set, from the bit `from` on, into the last open layer.
    #[inline(never)]
    fn absorb(&mut self, won: &[u64], from: usize, length: usize) {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            || vector::merge(simd, &mut self.last().won, won, from, length),
        );
    }

    #[inline(never)]
    fn grow_last(&mut self, row: usize, cap: usize) {
        let (simd, ranking) = (self.simd, self.ranking);
        simd.vectorize(
            #[inline(always)]
            || grow(simd, ranking, &mut self.last().won, row, cap),
        );
    }

    fn last(&mut self) -> &mut Layer {
        self.open.last_mut().expect("the row's layer is open")
    }

    fn solve_unit(&mut self, row: usize, cap: usize, start: u64) -> Result<(), Stop> {
        let count = self.ranking.count(row, cap);
        if start + count as u64 > self.first_open {
            self.space.losing.clear();
            self.find_losing(row, cap, start);
            debug_assert!(self.space.losing.is_sorted() && self.space.losing.last() < Some(&count));
            for layer in self.open.iter_mut().filter(|layer| !layer.is_final) {
                let (offset, won): (_, &mut [u64]) = (layer.offset(start), &mut layer.won);
                self.space.losing.iter().for_each(|&rank| set_bit(won, offset + rank));
            }
            self.output.count += self.space.losing.len() as u64;
            self.output.found(self.space.losing.iter().map(|&rank| start + rank as u64))?;
        }
        self.output.advance(count as u64)
    }

    fn find_losing(&mut self, row: usize, cap: usize, start: u64) {
        let count = self.ranking.count(row, cap);
        let Some(first_open) = self.gather(start, count) else { return };
        if cap <= 1 {
            // The unit is a single column, in which one bite leads from any position to each
            // earlier one. So only the first position that is not already won loses.
            return self.space.losing.push(first_open);
        }
        let scratch = &mut self.space.scratch[..self.ranking.rows() - 1 - row];
        let block = Block { row, cap, start: 0, won: &self.space.gathered, first_open };
        Unit { simd: self.simd, tables: self.tables, losing: &mut self.space.losing }
            .solve(block, scratch);
    }

    /// ORs the open layers over a unit into `gathered`, and returns the offset of the first
    /// position that is in none of them.
    #[inline(never)]
    fn gather(&mut self, start: u64, count: usize) -> Option<usize> {
        let (simd, target): (_, &mut [u64]) = (self.simd, &mut self.space.gathered);
        let sets: Vec<_> = self.open.iter().map(|it| (&it.won[..], it.offset(start))).collect();
        let first_open = simd.vectorize(
            #[inline(always)]
            || {
                vector::union(simd, target, &sets, count);
                vector::first_open(simd, target, 0, count)
            },
        );
        (first_open < count).then_some(first_open)
    }
}
