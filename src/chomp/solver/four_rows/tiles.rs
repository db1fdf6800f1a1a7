//! Stores a *plane*: a bit set with one bit for each pair of lengths of the third and top rows of a
//! four-row board. A set bit means that the position is won, and a clear bit that it is *open*. A
//! *top* is a length of the top row. The bottom and second rows each have a plane, of the positions
//! that a bite in that row wins.
//!
//! Each length of the third row has a *run* of bits, one for each length of the top row. Runs start
//! on word boundaries, and eight runs make a *tile*. A tile is stored as *lines*: the first word of
//! all eight runs, then the second word, and so on. One vector operation therefore tests eight
//! runs, with no shift and no branch.
//!
//! Invariant: in the bottom row's plane, every padding bit is set, so that it never looks open.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{i64x8, u64x8};

use crate::chomp::solver::output::Stop;
use crate::chomp::solver::ranking::Ranking;
use crate::memory::with_capacity;

/// The number of runs in a tile. One word from each fills a cache line.
const LANES: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Line([u64; LANES]);

impl Line {
    pub const EMPTY: Self = Self([0; LANES]);
    const FULL: Self = Self([u64::MAX; LANES]);
}

pub struct Tiles {
    ranking: Arc<Ranking>,
    /// For each tile, the index of its first line.
    starts: Vec<usize>,
}

impl Tiles {
    pub fn new(ranking: Arc<Ranking>) -> Self {
        let mut starts = vec![0_usize];
        for tile in 0..=ranking.cap(2) / LANES {
            let lines = (tile * LANES).min(ranking.cap(3)) / 64 + 1;
            starts.push(starts[tile].saturating_add(lines));
        }
        Self { ranking, starts }
    }

    /// The number of lines in a plane when the second row has this length.
    pub fn lines(&self, second: usize) -> usize {
        self.tile(second.min(self.ranking.cap(2))).end
    }

    /// The lines of the tile that holds the run for this length of the third row.
    fn tile(&self, third: usize) -> Range<usize> {
        self.starts[third / LANES]..self.starts[third / LANES + 1]
    }

    /// The bottom row's plane for an empty second row. It has one position, which is open.
    pub fn first_plane(&self) -> Result<Vec<Line>, Stop> {
        let mut plane = self.grown(&[], 0)?;
        plane[0].0[0] = !1;
        Ok(plane)
    }

    /// A copy of a plane, grown for a second row of this length.
    pub fn grown(&self, plane: &[Line], second: usize) -> Result<Vec<Line>, Stop> {
        let mut grown = with_capacity(self.lines(second))?;
        grown.extend(plane);
        grown.resize(self.lines(second), Line::FULL);
        self.grow(&mut grown, second);
        Ok(grown)
    }

    /// Adds the run for a third row of this length, if the board allows that length. The run starts
    /// as a copy of the previous one, because a bite in a lower row shortens the third row by at
    /// least one. The bite also shortens the new longest top, so that bit copies the previous
    /// longest top's.
    pub fn grow(&self, plane: &mut [Line], third: usize) {
        if third == 0 || third > self.ranking.cap(2) {
            return;
        }
        let (shorter, old, new) = (third - 1, self.tile(third - 1), self.tile(third));
        let old_word = |plane: &[Line], word: usize| {
            plane[old.clone()].get(word).map_or(u64::MAX, |line| line.0[shorter % LANES])
        };
        for (word, line) in new.clone().enumerate() {
            plane[line].0[third % LANES] = old_word(plane, word);
        }
        if third <= self.ranking.cap(3) {
            let is_won = old_word(plane, shorter / 64) >> (shorter % 64) & 1;
            let word = &mut plane[new.start + third / 64].0[third % LANES];
            *word = *word & !(1 << (third % 64)) | is_won << (third % 64);
        }
    }

    pub fn is_full(&self, plane: &[Line], third: usize) -> bool {
        plane[self.tile(third)].iter().all(|line| line.0[third % LANES] == u64::MAX)
    }

    /// In each run, finds the first top that no bite wins, which is a losing position. Adds it to
    /// the planes of the bottom and second rows, and appends its rank (lexicographic index) to
    /// `losing`. The plane's first position has the rank `start`.
    #[inline(always)]
    pub fn solve<S: Simd>(
        &self,
        simd: S,
        thirds: Range<usize>,
        [by_bottom, by_second]: [&mut [Line]; 2],
        start: u64,
        losing: &mut Vec<u64>,
    ) {
        let mut longest_top = (thirds.end - 1).min(self.ranking.cap(3));
        let mut by_third = vec![0; longest_top / 64 + 1];
        for first in (thirds.start / LANES * LANES..thirds.end).step_by(LANES) {
            let words = first.min(longest_top) / 64 + 1;
            let by_bottom = &mut by_bottom[self.tile(first)][..words];
            let by_second = &mut by_second[self.tile(first)][..words];
            let by_third = &mut by_third[..words];
            let (full_words, mut lanes) = count_full_words(simd, by_bottom, by_second, by_third);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % LANES;
                lanes &= lanes - 1;
                let open = |word: usize| {
                    !(by_bottom[word].0[lane] | by_second[word].0[lane] | by_third[word])
                };
                // An earlier run of this tile may have taken the top that was open.
                let mut unread = full_words[lane] as usize..words;
                let Some(word) = unread.find(|&word| open(word) != 0) else { continue };
                let bit = open(word).trailing_zeros();
                let (third, top) = (first + lane, 64 * word + bit as usize);
                debug_assert!(top <= third.min(longest_top) && thirds.contains(&third));
                by_bottom[word].0[lane] |= 1 << bit;
                by_second[word].0[lane] |= 1 << bit;
                by_third[word] |= 1 << bit;
                losing.push(start + (self.ranking.starts(2)[third] + top) as u64);
                if top == third {
                    // A bite in the third row leads from every position with a longer top to this
                    // one, whose third and top rows are equal.
                    by_third[word] |= u64::MAX << bit;
                    longest_top = top;
                }
            }
        }
    }
}

/// For each run of a tile, counts the leading words that are all ones in the OR of the three sets.
/// Also returns a mask with a bit for each run that has an open position.
#[inline(always)]
fn count_full_words<S: Simd>(
    simd: S,
    by_bottom: &[Line],
    by_second: &[Line],
    by_third: &[u64],
) -> ([i64; LANES], u64) {
    let load = |Line(words): &Line| u64x8::from_slice(simd, words);
    let mut counts = i64x8::splat(simd, 0);
    let mut are_full = counts.simd_eq(0);
    for ((bottom, second), &third) in by_bottom.iter().zip(by_second).zip(by_third) {
        are_full &= (load(bottom) | load(second) | third).simd_eq(u64::MAX);
        // A lane that is true holds −1, so subtracting it adds one to the count.
        counts -= are_full.to_vector();
    }
    (counts.to_array(), (!are_full).to_bitmask())
}
