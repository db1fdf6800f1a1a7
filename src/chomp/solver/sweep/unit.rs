//! Solves a *unit*: a block that fits in cache. A *block* is the positions that share their lower
//! rows, and the caller says which of them are already *won* by a bite in those rows. The others
//! are *open*. A *leaf* is a block that is small enough to solve in registers.
//!
//! Invariant: when a row's length is solved, the row's `own` set holds the ways to fill the rows
//! above from which a bite in this row wins. The OR of that set and the block's won positions for
//! that length is the set of won positions with which the row above is solved.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::Tables;
use super::leaves::{self, LEAF_BITS};
use super::plane::{self, Block};
use super::vector::{self, grow};
use crate::chomp::solver::bits::{Bits, has, set_bit};
use crate::chomp::solver::output::Stop;

/// One row's working sets. Each has a bit for every way to fill the rows above that row.
pub struct Scratch {
    own: Bits,
    combined: Bits,
}

impl Scratch {
    pub fn new(bits: usize) -> Result<Self, Stop> {
        Ok(Self { own: Bits::zeroed(bits)?, combined: Bits::zeroed(bits)? })
    }
}

pub struct Unit<'a, S> {
    pub simd: S,
    pub tables: &'a Tables<'a>,
    /// The losing positions found so far, as increasing offsets from the start of the unit.
    pub losing: &'a mut Vec<usize>,
}

impl<S: Simd> Unit<'_, S> {
    /// Appends the block's losing positions to `losing`. The last entry of `scratch` must be the
    /// one for the block's row.
    ///
    /// This function uses no SIMD vectors itself, because it recurses, and unoptimised code gives
    /// each vector its own place on the stack.
    pub fn solve(&mut self, block: Block<'_>, scratch: &mut [Scratch]) {
        let (ranking, Block { row, cap, start, .. }) = (self.tables.sizes.ranking, block);
        debug_assert!(
            block.first_open < ranking.count(row, cap) && !has(block.won, block.first_open)
        );
        let (Scratch { own, combined }, scratch) = scratch.split_last_mut().expect("one a row");
        let (own, combined): (&mut [u64], &mut [u64]) = (own, combined);
        let leaf_cap = self.tables.masks(row).cap;
        // Find the row's length at the first open position. That length is usually small, so a
        // linear search is used instead of a binary one.
        let mut shortest =
            ranking.starts(row)[1..].iter().take_while(|&&it| it <= block.first_open).count();
        if row + 2 == ranking.rows() && cap > leaf_cap {
            return plane::solve(self.simd, ranking, block, shortest, own, self.losing);
        }
        if shortest <= leaf_cap {
            self.first_leaf(block, own);
            shortest = leaf_cap + 1;
        } else {
            own[..ranking.count(row + 1, shortest - 1).div_ceil(64)].fill(0);
        }
        while let Some((length, first_open)) = self.next_block(block, shortest, own, combined) {
            shortest = length + 1;
            let (known, start) = (self.losing.len(), start + ranking.starts(row)[length]);
            let above = length.min(ranking.cap(row + 1));
            self.solve(
                Block { row: row + 1, cap: above, start, won: combined, first_open },
                scratch,
            );
            if length < cap {
                self.losing[known..].iter().for_each(|&rank| set_bit(own, rank - start));
            }
        }
    }

    /// Solves as many of the row's shortest lengths as `Masks::cap` allows, which together fit one
    /// leaf, and initialises `own` from their losing positions.
    #[inline(never)]
    fn first_leaf(&mut self, block: Block<'_>, own: &mut [u64]) {
        let (simd, masks) = (self.simd, self.tables.masks(block.row));
        let count = self.tables.sizes.ranking.count(block.row, block.cap.min(masks.cap));
        simd.vectorize(
            #[inline(always)]
            || {
                let mut shadow = u64x8::splat(simd, 0);
                masks.finish(
                    simd,
                    leaves::load(simd, block.won),
                    count,
                    #[inline(always)]
                    |rank| {
                        shadow |= vector::load(simd, masks.shadow(rank), 0);
                        self.losing.push(block.start + rank);
                    },
                );
                vector::store(shadow, own, 0);
            },
        );
    }

    /// Solves the row's lengths from `shortest` on, until it reaches one whose block is larger than
    /// a leaf and has an open position. It puts that block's won positions in `combined`, and
    /// returns the length and the offset of the first open position. Returns `None` if every length
    /// is solved.
    #[inline(never)]
    fn next_block(
        &mut self,
        Block { row, cap, start, won, .. }: Block<'_>,
        shortest: usize,
        own: &mut [u64],
        combined: &mut [u64],
    ) -> Option<(usize, usize)> {
        let (simd, ranking) = (self.simd, self.tables.sizes.ranking);
        let starts = &ranking.starts(row)[..cap + 2];
        simd.vectorize(
            #[inline(always)]
            || {
                for length in shortest..cap + 1 {
                    let (from, count) = (starts[length], starts[length + 1] - starts[length]);
                    grow(simd, ranking, own, row + 1, length);
                    if count <= LEAF_BITS {
                        let won =
                            leaves::or(leaves::load_at(simd, won, from), leaves::load(simd, own));
                        self.tables.masks(row + 1).finish(simd, won, count, |rank| {
                            set_bit(own, rank);
                            self.losing.push(start + from + rank);
                        });
                        continue;
                    }
                    vector::combine(simd, combined, own, won, from, count);
                    let first_open = vector::first_open(simd, combined, 0, count);
                    if first_open < count {
                        return Some((length, first_open));
                    }
                }
                None
            },
        )
    }
}
