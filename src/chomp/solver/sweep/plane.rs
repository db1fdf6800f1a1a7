//! Solves a *plane*: the positions that differ only in their two highest rows. Here a *top* is a
//! length of the top row, and the *lower row* is the one just under it.
//!
//! Each length of the lower row has a *run* of bits, one for each top. A bite in the top row leads
//! from any position in a run to each earlier one, so only the first that is not already won can
//! lose.
//!
//! Invariant: `open` holds the tops, up to the lower row's length, that no bite in the lower row
//! wins. Such a bite leaves a short top unchanged, so a top is removed from `open` once it has
//! lost. The bite shortens a long top to the lower row's new length. So once a position with two
//! equal rows has lost, no longer top is added to `open`.
//!
//! Whether a run has a losing top is too irregular to predict, so the code does not branch on it.

use fearless_simd::Simd;

use crate::chomp::solver::bits::{has, word_at};
use crate::chomp::solver::ranking::Ranking;

/// Up to this many words, `open` stays in registers. That is enough for the boards of six rows or
/// more that fit in memory, and most of the runs on five.
const NARROW_WORDS: usize = 3;

/// A block to solve: the positions that share their rows below `row`. It lies inside a *unit*,
/// which is a larger block that fits in cache.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub row: usize,
    /// The greatest length of `row` in this block. It is at most the row's length on the board.
    pub cap: usize,
    /// The offset of the block's first position from the start of the unit.
    pub start: usize,
    /// The positions that a bite in any row below `row` wins.
    pub won: &'a [u64],
    /// The first position that is not in `won`, which therefore loses.
    pub first_open: usize,
}

struct Plane<'a> {
    block: Block<'a>,
    /// For each length of the lower row, the index of the first bit of its run.
    starts: &'a [usize],
    /// The next length of the lower row to solve.
    length: usize,
    /// The top row's length on the board, or the block's `cap` if that is less.
    longest_top: usize,
    /// A slot for each run. The first `found` slots hold the losing positions, as offsets from the
    /// start of the unit.
    slots: &'a mut [usize],
    found: usize,
}

/// Appends the block's losing positions to `losing`, as offsets in the unit. The caller guarantees
/// that none of them has a lower row shorter than `shortest`. `wide` is working space for `open`
/// when that outgrows the registers.
#[inline(never)]
pub fn solve(
    simd: impl Simd,
    ranking: &Ranking,
    block: Block<'_>,
    shortest: usize,
    wide: &mut [u64],
    losing: &mut Vec<usize>,
) {
    let known = losing.len();
    losing.resize(known + block.cap + 1 - shortest, 0);
    let longest_top = block.cap.min(ranking.cap(block.row + 1));
    let (starts, slots) = (&ranking.starts(block.row)[..=block.cap], &mut losing[known..]);
    let found = simd.vectorize(
        #[inline(always)]
        || {
            let mut plane = Plane { block, starts, length: shortest, longest_top, slots, found: 0 };
            let first_tops = |word: usize| low_bits(shortest.min(longest_top + 1), word);
            let mut narrow: [u64; NARROW_WORDS] = std::array::from_fn(first_tops);
            let needs_more = plane.solve_word(&mut narrow[..1])
                && plane.solve_word(&mut narrow[..2])
                && plane.solve_word(&mut narrow);
            if needs_more {
                wide[..NARROW_WORDS].copy_from_slice(&narrow);
                for word in NARROW_WORDS.. {
                    wide[word] = first_tops(word);
                    if !plane.solve_word(&mut wide[..=word]) {
                        break;
                    }
                }
            }
            plane.found
        },
    );
    losing.truncate(known + found);
}

/// The word at index `word` of a bit set in which exactly the first `count` bits are set.
#[inline(always)]
fn low_bits(count: usize, word: usize) -> u64 {
    !u64::MAX.unbounded_shl(count.saturating_sub(64 * word).min(64) as u32)
}

impl Plane<'_> {
    /// Solves the runs whose longest top falls in the last word of `open`, and returns whether
    /// `open` needs another word. If it does not, this also solves all the remaining runs.
    #[inline(always)]
    fn solve_word(&mut self, open: &mut [u64]) -> bool {
        let (end, entering) = (64 * open.len(), 1 << (self.length % 64));
        let entering = self.solve_runs(open, end.min(self.longest_top + 1), entering);
        let needs_more = entering != 0 && end <= self.longest_top;
        if !needs_more {
            self.solve_runs(open, self.starts.len(), 0);
        }
        needs_more
    }

    /// Solves the runs for the lengths before `end`. `entering` is the bit, in the last word of
    /// `open`, of the top that the next run adds. It is zero once a position with two equal rows
    /// has lost. Returns the final value of `entering`.
    #[inline(always)]
    fn solve_runs(&mut self, open: &mut [u64], end: usize, mut entering: u64) -> u64 {
        for &start in self.starts.get(self.length..end).unwrap_or(&[]) {
            open[open.len() - 1] |= entering;
            let run = &self.block.won[start / 64..][..=open.len()];
            // `seeking` is all ones until a word has a top that is in `open` and not already won,
            // and zero from then on.
            let (mut top, mut seeking) = (0, u64::MAX);
            for (word, open) in open.iter_mut().enumerate() {
                let candidates = *open & !word_at(&run[word..], start % 64) & seeking;
                *open ^= candidates & candidates.wrapping_neg();
                top += (u64::from(candidates.trailing_zeros()) & seeking) as usize;
                seeking &= u64::from(candidates == 0).wrapping_neg();
            }
            debug_assert!(seeking != 0 || top <= self.length && !has(self.block.won, start + top));
            self.slots[self.found] = self.block.start + start + top;
            self.found += usize::from(seeking == 0);
            entering = (entering & open[open.len() - 1]).rotate_left(1);
            self.length += 1;
        }
        entering
    }
}
