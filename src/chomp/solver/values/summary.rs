//! A *summary* of some bites holds the best score among them, and the set of Grundy values that
//! they reach. A bite's score is `Values::move_score`, which is highest for the quickest win, or
//! else for the slowest loss.
//!
//! A summary is `width` [`Vector`]s long. Its first 32-bit lane is the score, and all the bits
//! after that lane are the set.

use crate::chomp::solver::ranking::{Ranking, Run};

pub const LANES: usize = 8;
pub const LANE_BITS: usize = u32::BITS as usize;
pub const VECTOR_BITS: usize = LANES * LANE_BITS;

/// The contents of one SIMD vector, aligned so that it never straddles two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Vector(pub [u32; LANES]);

/// The number of vectors that a summary needs for any position of up to this many squares. A Grundy
/// value is at most the number of bites, so the set always has a zero bit.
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

/// Removes the smallest `vectors * VECTOR_BITS` Grundy values from each summary's set, and shifts
/// the rest down. The scores are kept.
pub fn drop_smallest(summaries: &mut [Vector], width: usize, vectors: usize) {
    for summary in summaries.chunks_exact_mut(width) {
        let score = summary[0].0[0];
        summary.copy_within(vectors.., 0);
        summary[width - vectors..].fill(Vector::default());
        summary[0].0[0] = score;
    }
}

/// Extends an array that has a summary for each way to fill the rows from `row` up with none longer
/// than cap − 1, so that it covers lengths up to `cap`. Each new position copies the summary of the
/// position that results from shortening its rows to cap − 1.
#[inline(always)]
pub fn grow(summaries: &mut [Vector], width: usize, ranking: &Ranking, row: usize, cap: usize) {
    for Run { from, to, length } in ranking.growth(row, cap) {
        summaries.copy_within(from * width..(from + length) * width, to * width);
    }
}
