//! A *summary* of some bites: the best score among them, and the set of Grundy values that they
//! reach.
//!
//! It is `width` vectors long. Its first lane is the score, and the bits after that are the set.

use crate::chomp::solver::ranking::{Ranking, Run};

pub const LANES: usize = 8;
pub const LANE_BITS: usize = u32::BITS as usize;
pub const VECTOR_BITS: usize = LANES * LANE_BITS;

/// It is aligned so that none lies across two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Vector(pub [u32; LANES]);

/// The width that serves every position of up to this many squares. A Grundy value is at most the
/// number of bites, so the set always has a gap.
pub fn width(squares: u64) -> usize {
    squares.saturating_add(LANE_BITS as u64).div_ceil(VECTOR_BITS as u64) as usize
}

pub fn bytes(summaries: u64, width: usize) -> u64 {
    summaries.saturating_mul(width as u64).saturating_mul(size_of::<Vector>() as u64)
}

#[inline(always)]
pub fn add_score(summary: &mut [Vector], score: u32) {
    summary[0].0[0] = summary[0].0[0].max(score);
}

#[inline(always)]
pub fn add_grundy(summary: &mut [Vector], grundy: u64) {
    let lane = 1 + grundy as usize / LANE_BITS;
    summary[lane / LANES].0[lane % LANES] |= 1 << (grundy as usize % LANE_BITS);
}

/// Takes so many vectors' worth of the smallest values out of each summary's set, and moves the rest down.
pub fn drop_smallest(summaries: &mut [Vector], width: usize, vectors: usize) {
    for summary in summaries.chunks_exact_mut(width) {
        let score = summary[0].0[0];
        summary.copy_within(vectors.., 0);
        summary[width - vectors..].fill(Vector::default());
        summary[0].0[0] = score;
    }
}

/// Raises a summary for each position of the block (row, cap − 1) to one for each of (row, cap).
#[inline(always)]
pub fn grow(summaries: &mut [Vector], width: usize, ranking: &Ranking, row: usize, cap: usize) {
    for Run { from, to, length } in ranking.growth(row, cap) {
        summaries.copy_within(from * width..(from + length) * width, to * width);
    }
}
