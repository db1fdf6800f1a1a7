//! Solves a block that fits in cache, given the positions that bites in lower rows win.
//!
//! At each row, `own` holds the upper rows from which a bite in this row reaches a losing
//! position. ORed into the block's part for the row's length, it gives the next row's block.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::grow;
use super::leaves::{self, LEAF_BITS, Leaf, Masks};
use super::vector::{self, BITS, WORDS};
use crate::chomp::solver::bits::{Bits, set_bit};
use crate::chomp::solver::ranking::{Ranking, Run};

/// One row's working sets, each over the block above it.
pub struct Scratch {
    pub own: Bits,
    pub combined: Bits,
}

#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub row: usize,
    /// At most the row's own cap.
    pub cap: usize,
    /// The rank of its first position, in the unit.
    pub start: usize,
    pub won: &'a [u64],
}

pub struct Unit<'a, S> {
    pub simd: S,
    pub ranking: &'a Ranking,
    pub masks: &'a [Masks],
    /// The ranks of the losing positions, rising.
    pub losing: &'a mut Vec<usize>,
}

impl<S: Simd> Unit<'_, S> {
    /// `scratch` starts at the block's row.
    pub fn solve(&mut self, block: Block<'_>, scratch: &mut [Scratch]) {
        self.simd.vectorize(
            #[inline(always)]
            || self.solve_inlined(block, scratch),
        );
    }

    #[inline(always)]
    fn solve_inlined(&mut self, block: Block<'_>, scratch: &mut [Scratch]) {
        let (simd, ranking, Block { row, cap, .. }) = (self.simd, self.ranking, block);
        let (Scratch { own, combined }, scratch) = scratch.split_first_mut().expect("one a row");
        let own: &mut [u64] = own;
        let done = self.first_leaf(block, own);
        if row + 2 == ranking.rows() {
            return self.last_two_rows(block, done, own);
        }
        let starts = ranking.starts(row);
        for length in done + 1..=cap {
            grow(simd, ranking, own, row + 1, length);
            let (from, count) = (starts[length], starts[length + 1] - starts[length]);
            let start = block.start + from;
            if count <= LEAF_BITS {
                let won = leaf_at(simd, block.won, from, own, 0);
                self.masks[row + 1].finish(simd, won, count, |rank| {
                    set_bit(own, rank);
                    self.losing.push(start + rank);
                });
            } else if vector::combine(
                simd,
                combined,
                block.won,
                own,
                Run { from, to: 0, length: count },
            ) {
                let known = self.losing.len();
                let cap_above = length.min(ranking.cap(row + 1));
                self.solve(Block { row: row + 1, cap: cap_above, start, won: combined }, scratch);
                if length < cap {
                    self.losing[known..].iter().for_each(|&rank| set_bit(own, rank - start));
                }
            }
        }
    }

    /// Solves as many of the row's shortest lengths as fit one leaf, and starts `own` from
    /// them. Returns the last such length.
    #[inline(always)]
    fn first_leaf(&mut self, block: Block<'_>, own: &mut [u64]) -> usize {
        let (simd, masks) = (self.simd, &self.masks[block.row]);
        let cap = block.cap.min(masks.cap);
        let won = [vector::load(simd, block.won, 0), vector::load(simd, block.won, WORDS)];
        let mut shadow = [u64x8::splat(simd, 0); 2];
        masks.finish(
            simd,
            won,
            self.ranking.count(block.row, cap),
            #[inline(always)]
            |rank| {
                shadow = leaves::or(simd, shadow, &masks.shadows[rank]);
                self.losing.push(block.start + rank);
            },
        );
        vector::store(shadow[0], own, 0);
        vector::store(shadow[1], own, WORDS);
        cap
    }

    /// Under each length of the row below the top, only the first top that is not won can lose.
    /// `own` is then a set of tops. It needs no growing, but for one case: when two equal rows
    /// lose, every longer top is won.
    #[inline(always)]
    fn last_two_rows(&mut self, block: Block<'_>, done: usize, own: &mut [u64]) {
        let (simd, top_row) = (self.simd, block.row + 1);
        let starts = self.ranking.starts(block.row);
        let known = self.ranking.count(top_row, done) - 1;
        let mut longest_top = self.ranking.cap(top_row);
        if own[known / 64] >> (known % 64) & 1 == 1 {
            longest_top = known;
        }
        own[known / 64] &= u64::MAX >> (63 - known % 64);
        own[known / 64 + 1..=block.cap.min(longest_top) / 64 + 1].fill(0);
        let mut first_open = 0;
        for (length, &from) in (done + 1..).zip(&starts[done + 1..=block.cap]) {
            let last = length.min(longest_top);
            let mut skipped = first_open * 64;
            while skipped <= last {
                let won = leaf_at(simd, block.won, from + skipped, own, skipped / 64);
                let first = skipped;
                skipped += LEAF_BITS;
                // Most rows have no losing top, and this much tells so soonest.
                if first + 8 * leaves::first_open_byte(won) > last {
                    continue;
                }
                let top = first + leaves::first_zero(won);
                if top < skipped && top <= last {
                    set_bit(own, top);
                    self.losing.push(block.start + from + top);
                    if top == length {
                        longest_top = top;
                    }
                    while own[first_open] == u64::MAX {
                        first_open += 1;
                    }
                    break;
                }
            }
        }
    }
}

/// A leaf of `outer` from any bit on, ORed with one of `own` from a word on.
#[inline(always)]
fn leaf_at<S: Simd>(simd: S, outer: &[u64], at: usize, own: &[u64], word: usize) -> Leaf<S> {
    [
        vector::load_at(simd, outer, at) | vector::load(simd, own, word),
        vector::load_at(simd, outer, at + BITS) | vector::load(simd, own, word + WORDS),
    ]
}
