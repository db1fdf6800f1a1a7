//! Finishes the smallest blocks in registers, from a precomputed mask for each position.
//!
//! Every bite lowers the rank, so the first position that is not known to win loses. ORing in
//! its mask, which holds itself and all that can be bitten to it, exposes the next one.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};

use super::grow;
use super::vector::{self, BITS, WORDS};
use crate::chomp::solver::bits::{SLACK_WORDS, set_bit};
use crate::chomp::solver::ranking::{Ranking, Run};
use crate::chomp::solver::report::Halt;

pub const LEAF_BITS: usize = 2 * BITS;
const LEAF_WORDS: usize = 2 * WORDS;

/// A set over a leaf, in registers.
pub type Leaf<S> = [u64x8<S>; 2];

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Mask(pub [u64; LEAF_WORDS]);

/// The masks of the largest block at one row that fits a leaf. Smaller blocks are its start.
pub struct Masks {
    /// That block's cap.
    pub cap: usize,
    /// By rank, the position and those in the block that one bite takes to it.
    parents: Vec<Mask>,
    /// By rank, the upper rows that the position's bite in this row cuts down to its own, as a
    /// set over the block (row + 1, `cap`).
    pub shadows: Vec<Mask>,
}

impl Masks {
    /// The masks by row. A leaf starts at row 2 or above, so the first two are empty.
    pub fn for_all_rows<S: Simd>(simd: S, ranking: &Ranking) -> Result<Vec<Self>, Halt> {
        let empty = || Self { cap: 0, parents: Vec::new(), shadows: Vec::new() };
        let mut masks: Vec<Self> = (0..ranking.rows()).map(|_| empty()).collect();
        // In the top row, every longer position can be bitten to a shorter one.
        let top = ranking.rows() - 1;
        masks[top].cap = leaf_cap(ranking, top);
        masks[top].parents = vec![Mask([u64::MAX; LEAF_WORDS]); masks[top].cap + 1];
        for row in (2..top).rev() {
            masks[row] = Self::new(simd, ranking, row, &masks[row + 1])?;
        }
        Ok(masks)
    }

    pub fn bytes(ranking: &Ranking) -> u64 {
        let positions = (2..ranking.rows()).map(|row| ranking.count(row, leaf_cap(ranking, row)));
        (2 * size_of::<Mask>() * positions.sum::<usize>()) as u64
    }

    fn new<S: Simd>(simd: S, ranking: &Ranking, row: usize, above: &Self) -> Result<Self, Halt> {
        let (cap, starts) = (leaf_cap(ranking, row), ranking.starts(row));
        let mut masks = Self { cap, parents: Vec::new(), shadows: Vec::new() };
        for list in [&mut masks.parents, &mut masks.shadows] {
            list.try_reserve_exact(ranking.count(row, cap)).map_err(|_| Halt::OutOfMemory)?;
        }
        let part = |length: usize| Run {
            from: 0,
            to: starts[length],
            length: ranking.count(row + 1, length),
        };
        for length in 0..=cap {
            for upper in 0..part(length).length {
                let [mut parents, mut shadow, mut inner] = [[0; LEAF_WORDS + SLACK_WORDS]; 3];
                inner[..LEAF_WORDS].copy_from_slice(&above.parents[upper].0);
                vector::merge(simd, &mut parents, &inner, part(length));
                set_bit(&mut shadow, upper);
                for longer in length + 1..=cap {
                    grow(simd, ranking, &mut shadow, row + 1, longer);
                    vector::merge(simd, &mut parents, &shadow, part(longer));
                }
                masks.parents.push(Mask(array::from_fn(|word| parents[word])));
                masks.shadows.push(Mask(array::from_fn(|word| shadow[word])));
            }
        }
        Ok(masks)
    }

    /// Passes the rank of each losing position among the first `count` to `losing`.
    #[inline(always)]
    pub fn finish<S: Simd>(
        &self,
        simd: S,
        mut won: Leaf<S>,
        count: usize,
        mut losing: impl FnMut(usize),
    ) {
        let parents = &self.parents[..count];
        loop {
            let rank = first_zero(won);
            let Some(mask) = parents.get(rank) else { return };
            losing(rank);
            won = or(simd, won, mask);
        }
    }
}

#[inline(always)]
pub fn or<S: Simd>(simd: S, [low, high]: Leaf<S>, Mask(words): &Mask) -> Leaf<S> {
    [low | vector::load(simd, words, 0), high | vector::load(simd, words, WORDS)]
}

/// The place of the first zero, or at least `LEAF_BITS` if there is none. It has no branch.
#[inline(always)]
pub fn first_zero<S: Simd>([low, high]: Leaf<S>) -> usize {
    let byte = first_open_byte([low, high]);
    let bytes = [low.bitcast::<u8x64<S>>().to_array(), high.bitcast::<u8x64<S>>().to_array()];
    8 * byte + bytes.as_flattened()[byte % 128].trailing_ones() as usize
}

/// The first byte that has a zero, or the number of bytes.
#[inline(always)]
pub fn first_open_byte<S: Simd>([low, high]: Leaf<S>) -> usize {
    let open = u128::from(vector::open_bytes(high)) << 64 | u128::from(vector::open_bytes(low));
    open.trailing_zeros() as usize
}

fn leaf_cap(ranking: &Ranking, row: usize) -> usize {
    ranking.starts(row).partition_point(|&start| start <= LEAF_BITS) - 2
}
