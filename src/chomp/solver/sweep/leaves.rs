//! Finishes the smallest blocks in registers, from a precomputed mask for each position.
//!
//! Invariant: the registers hold the positions that are known to win, and the losing ones found so
//! far. Every bite lowers the rank, so the first position that is in neither group loses. ORing in
//! its mask, which holds itself and all that one bite takes to it, exposes the next one.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};

use super::vector::{self, BITS, WORDS};
use crate::chomp::solver::bits::set_bit;
use crate::chomp::solver::output::Stop;
use crate::chomp::solver::ranking::Ranking;
use crate::memory::filled;

/// Four AVX2 registers. A row's masks then take 192 KiB, which is about as much as the second-level
/// cache can spare. Half of this was measured slower.
pub const LEAF_BITS: usize = 2 * BITS;

/// A set over a leaf, in registers.
pub type Leaf<S> = [u64x8<S>; 2];

/// A set in whole cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Mask<const N: usize>([u64; N]);

/// The masks of the largest block at one row that fits a leaf. Smaller blocks are its start.
pub struct Masks {
    /// By rank, the position itself and those in the block that one bite takes to it.
    parents: Vec<Mask<{ 2 * WORDS }>>,
    /// The row's lengths up to this one are solved together, as its *first leaf*. They fit a leaf,
    /// and the row's own set over them fits one vector.
    pub cap: usize,
    /// By rank in the first leaf, what a position adds to the row's own set if it loses: the ways
    /// to fill the rows above, under a row of `cap`, from which a bite in this row leaves it.
    shadows: Vec<Mask<WORDS>>,
}

impl Masks {
    pub fn new(ranking: &Ranking, row: usize) -> Result<Self, Stop> {
        let (count, cap) = (leaf_count(ranking, row), first_leaf_cap(ranking, row));
        let longest = ranking.starts(row)[cap]..ranking.count(row, cap);
        let mut parents = filled(count, Mask([0; 2 * WORDS]))?;
        let mut shadows = filled(longest.end, Mask([0; WORDS]))?;
        let mut lengths = vec![0; ranking.rows() - row];
        for rank in 0..count {
            let mut link = |child: usize, is_by_this_row: bool| {
                set_bit(&mut parents[child].0, rank);
                if is_by_this_row && longest.contains(&rank) {
                    set_bit(&mut shadows[child].0, rank - longest.start);
                }
            };
            link(rank, true);
            ranking.decode(row, rank as u64, &mut lengths);
            ranking.for_each_bite(row, &lengths, |bite, left| {
                link(left as usize, bite.row() == row as u64 + 1)
            });
        }
        Ok(Self { parents, cap, shadows })
    }

    pub fn bytes(ranking: &Ranking, row: usize) -> u64 {
        (size_of::<[u64; 3 * WORDS]>() * leaf_count(ranking, row)) as u64
    }

    #[inline(always)]
    pub fn shadow(&self, rank: usize) -> &[u64] {
        &self.shadows[rank].0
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
            let Some(Mask(mask)) = parents.get(rank) else { return };
            losing(rank);
            won = or(won, load(simd, mask));
            debug_assert!(first_zero(won) > rank);
        }
    }
}

/// The positions in the largest block that fits a leaf.
fn leaf_count(ranking: &Ranking, row: usize) -> usize {
    let starts = ranking.starts(row);
    starts[starts.partition_point(|&start| start <= LEAF_BITS) - 1]
}

fn first_leaf_cap(ranking: &Ranking, row: usize) -> usize {
    let fits =
        |&cap: &usize| ranking.count(row, cap) <= LEAF_BITS && ranking.count(row + 1, cap) <= BITS;
    (1..=ranking.cap(row)).take_while(fits).count()
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, words: &[u64]) -> Leaf<S> {
    [vector::load(simd, words, 0), vector::load(simd, words, WORDS)]
}

/// The leaf from any bit on.
#[inline(always)]
pub fn load_at<S: Simd>(simd: S, words: &[u64], at: usize) -> Leaf<S> {
    [vector::load_at(simd, words, at), vector::load_at(simd, words, at + BITS)]
}

#[inline(always)]
pub fn or<S: Simd>(one: Leaf<S>, other: Leaf<S>) -> Leaf<S> {
    [one[0] | other[0], one[1] | other[1]]
}

/// The place of the first zero, or at least `LEAF_BITS` if there is none. It has no branch.
#[inline(always)]
fn first_zero<S: Simd>([low, high]: Leaf<S>) -> usize {
    let open = u128::from(vector::open_bytes(high)) << 64 | u128::from(vector::open_bytes(low));
    let byte = open.trailing_zeros() as usize;
    let bytes = [low.bitcast::<u8x64<S>>().to_array(), high.bitcast::<u8x64<S>>().to_array()];
    8 * byte + bytes.as_flattened()[byte % (LEAF_BITS / 8)].trailing_ones() as usize
}
