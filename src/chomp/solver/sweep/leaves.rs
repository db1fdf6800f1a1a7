//! Solves a *leaf*: a block of consecutive positions that is small enough to keep in registers, at
//! one bit each. Each position has a precomputed mask. A position's *rank* is its index in the
//! block, in lexicographic order of row lengths.
//!
//! Invariant: the registers hold the positions that are known to win, and the losing ones found so
//! far. Every bite lowers the rank, so the first position that is in neither group loses. Its mask
//! holds that position and every position that can be bitten to it. After the mask is ORed in, the
//! first zero bit is the next losing position.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};

use super::vector::{self, BITS, WORDS};
use crate::chomp::solver::bits::set_bit;
use crate::chomp::solver::output::Stop;
use crate::chomp::solver::ranking::Ranking;
use crate::memory::filled;

/// The most positions in a leaf, which fill four AVX2 registers. A row's masks then take 192 KiB,
/// which is about as much as the L2 cache can spare. Half this size was measured to be slower.
pub const LEAF_BITS: usize = 2 * BITS;

/// A bit set with one bit for each position of a leaf, held in registers.
pub type Leaf<S> = [u64x8<S>; 2];

/// A bit set that is aligned to cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Mask<const N: usize>([u64; N]);

/// The masks for the blocks that *start* at one row, meaning that their positions share all the
/// rows below that one. They are computed for the largest such block that fits a leaf, and serve
/// the smaller blocks too, because those are prefixes of it.
pub struct Masks {
    /// For each rank, the set of that position and of those in the block that can be bitten to it.
    parents: Vec<Mask<{ 2 * WORDS }>>,
    /// The row's lengths up to `cap` are solved together, as its *first leaf*. `cap` is the
    /// greatest length for which they fit a leaf, and the ways to fill the rows above fit one
    /// vector.
    pub cap: usize,
    /// For each rank in the first leaf, the positions that a bite in this row wins if that rank
    /// loses. Only positions in which this row is `cap` long are included, and they are numbered by
    /// their rows above this one.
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

/// The number of positions in the largest block that starts at `row` and fits a leaf.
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

/// Loads a leaf that starts at bit `at`, which need not be on a word boundary.
#[inline(always)]
pub fn load_at<S: Simd>(simd: S, words: &[u64], at: usize) -> Leaf<S> {
    [vector::load_at(simd, words, at), vector::load_at(simd, words, at + BITS)]
}

#[inline(always)]
pub fn or<S: Simd>(one: Leaf<S>, other: Leaf<S>) -> Leaf<S> {
    [one[0] | other[0], one[1] | other[1]]
}

/// The index of the first zero bit, or at least `LEAF_BITS` if there is none. The code has no
/// branches.
#[inline(always)]
fn first_zero<S: Simd>([low, high]: Leaf<S>) -> usize {
    let open = u128::from(vector::open_bytes(high)) << 64 | u128::from(vector::open_bytes(low));
    let byte = open.trailing_zeros() as usize;
    let bytes = [low.bitcast::<u8x64<S>>().to_array(), high.bitcast::<u8x64<S>>().to_array()];
    8 * byte + bytes.as_flattened()[byte % (LEAF_BITS / 8)].trailing_ones() as usize
}
