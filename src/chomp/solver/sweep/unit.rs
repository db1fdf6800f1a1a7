//! Solves a block that fits in cache, given which positions a bite in a lower row already wins.
//!
//! Invariant: when a row's length is solved, the row's `own` set holds the ways to fill the rows
//! above from which a bite in this row wins. ORed with the block's bits for that length, it gives
//! all that the next row needs to know.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::Tables;
use super::leaves::{self, LEAF_BITS};
use super::plane::{self, Block};
use super::vector::{self, grow};
use crate::chomp::solver::bits::{Bits, has, set_bit};
use crate::chomp::solver::output::Stop;

/// One row's working sets, each over the block above it.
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
    /// The ranks of the losing positions in the unit, rising.
    pub losing: &'a mut Vec<usize>,
}

impl<S: Simd> Unit<'_, S> {
    /// `scratch` ends with the block's row. Vectors stay out of this function, because it
    /// recurses, and unoptimised code gives each of them a place on the stack.
    pub fn solve(&mut self, block: Block<'_>, scratch: &mut [Scratch]) {
        let (ranking, Block { row, cap, start, .. }) = (self.tables.sizes.ranking, block);
        debug_assert!(
            block.first_open < ranking.count(row, cap) && !has(block.won, block.first_open)
        );
        let (Scratch { own, combined }, scratch) = scratch.split_last_mut().expect("one a row");
        let (own, combined): (&mut [u64], &mut [u64]) = (own, combined);
        let leaf_cap = self.tables.masks(row).cap;
        // The length that holds the first open position. Few come before it, so it is not bisected.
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

    /// Solves as many of the row's shortest lengths as fit one leaf, and starts `own` from them.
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

    /// Solves the lengths from `shortest` on, up to the first that is neither a leaf nor all won.
    /// Puts its positions that are won in `combined`, and gives it, with the first that is not.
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
