//! Boards of at most three rows, in constant time for each pair of middle and top lengths.
//!
//! At most one bottom length loses under a pair: the shortest, from the middle length up, that
//! does not already lose with a shorter top, or with a shorter middle. So it is the first zero
//! in the OR of two sets of bottom lengths, one kept for each middle and one for each top.
//!
//! A stage takes a *band* of consecutive middle lengths, and the tops' sets flow through it in
//! rising order.
//!
//! Invariant: when a top crosses a middle, the middle's set has the losing bottoms of every shorter
//! top, and the top's set those of every shorter middle.

pub mod by_rank;

use std::ops::Range;

use super::bits::set_bit;
use super::filter::Filter;
use super::method::{Method, Resources};
use super::output::{Output, Stop};
use super::ranking::Ranking;
use super::threads::pipeline::{self, Link, Stages};
use crate::memory::zeroed;

/// The middle lengths in a stage. The busy words of their sets stay in the first-level cache.
const BAND: usize = 512;
/// The tops that are sent on together, to spare messages between threads. It divides `BAND`.
const TOPS_IN_MESSAGE: usize = 64;

pub struct ThreeRows<'a> {
    filter: Filter<'a>,
    rows: usize,
    bottom_cap: usize,
    middle_cap: usize,
    top_cap: usize,
}

/// A top length, with the bottom lengths that a bite in the middle row wins.
pub struct Top {
    length: usize,
    /// The bottom that loses under two rows of this length, if it is within the cap.
    equal_bottom: Option<usize>,
    /// The first word is the one that holds bit `length`. Once the top loses under two equal
    /// rows, a bite in the bottom row wins whatever else has it, and this is emptied.
    won: Vec<u64>,
    /// A run of full words in `won`, remembered so that it is crossed in one step.
    full: Range<usize>,
}

/// The middle lengths of a stage, with the bottom lengths that a bite in the top row wins.
struct Band {
    middles: Range<usize>,
    /// By word, then by middle, so that neighbouring middles share cache lines.
    won: Vec<u64>,
    /// The `equal_bottom` of each top so far. A bite in the middle row reaches those from any
    /// longer top, so every later top's set holds them too.
    by_equal: Vec<u64>,
    /// For each middle, the first word that its set and `by_equal` together do not fill.
    first_open: [usize; BAND],
}

impl<'a> ThreeRows<'a> {
    pub fn new(caps: &[u64], filter: Filter<'a>) -> Self {
        // So long a row fails the memory check, and the sums of the shorter ones cannot overflow.
        let cap =
            |row: usize| caps.get(row).map_or(0, |&cap| cap.min(usize::MAX as u64 / 4) as usize);
        let rows = caps.len();
        Self { filter, rows, bottom_cap: cap(0), middle_cap: cap(1), top_cap: cap(2) }
    }

    /// The words from the one with bit `first` to the one where a search for this pair, or a
    /// shorter one, must end: a losing bottom is at most one longer than the other rows together.
    fn words(&self, first: usize, middle: usize, top: usize) -> usize {
        (self.bottom_cap.min(middle + top) + 1) / 64 - first / 64 + 1
    }

    fn by_equal_word_count(&self) -> usize {
        self.words(0, self.top_cap, self.top_cap)
    }

    fn middles(&self, stage: usize) -> Range<usize> {
        let first = stage * BAND;
        first..(first + BAND).min(self.middle_cap + 1)
    }

    /// About how many tops a stage crosses, which is its share of the time. Only the progress
    /// reports depend on it.
    ///
    /// A top is no longer than the middle. And a band stops once its losing bottoms are past the
    /// cap: they lie about two thirds of the top above the middle.
    fn tops_crossed(&self, stage: usize) -> u64 {
        let middle = self.middles(stage).start;
        let under_cap = (self.bottom_cap - middle) / 2 * 3;
        1 + middle.min(self.top_cap).min(under_cap) as u64
    }

    fn new_top(&self, length: usize, by_equal: &[u64]) -> Result<Top, Stop> {
        let mut won = zeroed(self.words(length, self.middle_cap, length))?;
        let copied = self.words(length, length, length);
        won[..copied].copy_from_slice(&by_equal[length / 64..][..copied]);
        Ok(Top { length, equal_bottom: None, won, full: 0..0 })
    }

    /// Finds the losing bottom under a top and each of the band's middles.
    fn cross(&self, band: &mut Band, top: &mut Top, output: &mut Output<'_>) -> Result<(), Stop> {
        let only_counts = output.select.is_none();
        for middle in band.middles.start.max(top.length)..band.middles.end {
            let bottom = band.first_free(middle, top);
            if bottom > self.bottom_cap {
                // A last middle with no bottom left under the cap is spared the later tops.
                if middle + 1 == band.middles.end && band.first_open(middle) > self.bottom_cap {
                    band.middles.end = middle;
                }
                continue;
            }
            debug_assert!((middle.max(1)..=middle + top.length + 1).contains(&bottom));
            band.mark(middle, bottom);
            set_bit(&mut top.won, bottom - top.length / 64 * 64);
            if middle == top.length {
                top.equal_bottom = Some(bottom);
            }
            output.count += 1;
            let rows = [bottom as u64, middle as u64, top.length as u64];
            if !only_counts && self.filter.matches(&rows[..self.rows]) {
                output.found(rows[..self.rows].iter().copied())?;
            }
            if bottom == middle {
                top.won = Vec::new();
                break;
            }
        }
        Ok(())
    }
}

impl Method for ThreeRows<'_> {
    fn bytes(&self, threads: usize) -> u64 {
        // Sixteen words pay for a top's other fields, and for the allocator's rounding.
        let mean_top_words = self.words(self.top_cap / 2, self.middle_cap, self.top_cap / 2) + 16;
        let tops = (mean_top_words as u128) * (self.top_cap as u128 + 1);
        let band = BAND as u128 * (self.words(0, BAND, self.top_cap) as u128 + 1);
        let words = tops + (band + self.by_equal_word_count() as u128) * threads as u128;
        (8 * words).try_into().unwrap_or(u64::MAX)
    }

    fn most_threads(&self) -> usize {
        self.count()
    }

    fn work(&self) -> u64 {
        (0..self.count()).map(|stage| self.tops_crossed(stage)).sum()
    }

    fn ranking(&self) -> Option<&Ranking> {
        None
    }

    fn run(&self, resources: &Resources, output: &mut Output<'_>) -> Result<(), Stop> {
        pipeline::run(self, resources, output)
    }

    /// A bottom that is shorter than this position's band has its middle row in an earlier band.
    fn finished_bottom(&self, lengths: &[u64]) -> u64 {
        let band_start = lengths.get(1).map_or(0, |middle| middle - middle % BAND as u64);
        band_start.saturating_sub(1)
    }
}

impl Stages for ThreeRows<'_> {
    type Workspace = ();
    type Message = Vec<Top>;

    fn count(&self) -> usize {
        self.middle_cap / BAND + 1
    }

    fn new_workspace(&self) -> Result<(), Stop> {
        Ok(())
    }

    fn run_stage(
        &self,
        stage: usize,
        (): &mut (),
        link: &Link<Vec<Top>>,
        output: &mut Output<'_>,
    ) -> Result<(), Stop> {
        let middles = self.middles(stage);
        let won = zeroed(BAND * self.words(middles.start, middles.end, self.top_cap))?;
        let mut band = Band::new(middles.clone(), won, zeroed(self.by_equal_word_count())?);
        let lengths = 0..middles.end.min(self.top_cap + 1);
        for first in lengths.clone().step_by(TOPS_IN_MESSAGE) {
            let mut tops = if first < middles.start { link.receive()? } else { Vec::new() };
            for length in first..lengths.end.min(first + TOPS_IN_MESSAGE) {
                if length >= middles.start {
                    tops.push(self.new_top(length, &band.by_equal)?);
                }
                let top = &mut tops[length - first];
                if !top.won.is_empty() {
                    self.cross(&mut band, top, output)?;
                }
                if let Some(bottom) = top.equal_bottom {
                    set_bit(&mut band.by_equal, bottom);
                }
            }
            output.advance(0)?;
            link.send(tops);
        }
        output.advance(self.tops_crossed(stage))
    }
}

impl Band {
    fn new(middles: Range<usize>, won: Vec<u64>, by_equal: Vec<u64>) -> Self {
        let mut band = Self { middles: middles.clone(), won, by_equal, first_open: [0; BAND] };
        for middle in middles {
            band.first_open[middle % BAND] = middle / 64;
            // The bottom row is no shorter than the middle one, and holds the poisoned square.
            *band.word(middle, middle / 64) = (1 << (middle.max(1) % 64)) - 1;
        }
        band
    }

    #[inline(always)]
    fn word(&mut self, middle: usize, word: usize) -> &mut u64 {
        &mut self.won[(word - self.middles.start / 64) * BAND + middle % BAND]
    }

    #[inline(always)]
    fn settled(&mut self, middle: usize, word: usize) -> u64 {
        *self.word(middle, word) | self.by_equal.get(word).unwrap_or(&0)
    }

    /// The shortest bottom that may still lose under this middle.
    fn first_open(&mut self, middle: usize) -> usize {
        let word = self.first_open[middle % BAND];
        word * 64 + self.settled(middle, word).trailing_ones() as usize
    }

    /// The shortest bottom that neither this middle's set nor the top's holds.
    #[inline(always)]
    fn first_free(&mut self, middle: usize, top: &mut Top) -> usize {
        let skipped = top.length / 64;
        let mut word = self.first_open[middle % BAND];
        loop {
            let won = *self.word(middle, word) | top.won[word - skipped];
            if won != u64::MAX {
                return word * 64 + won.trailing_ones() as usize;
            }
            word = top.next_open(word + 1 - skipped) + skipped;
        }
    }

    #[inline(always)]
    fn mark(&mut self, middle: usize, bottom: usize) {
        *self.word(middle, bottom / 64) |= 1 << (bottom % 64);
        while self.settled(middle, self.first_open[middle % BAND]) == u64::MAX {
            self.first_open[middle % BAND] += 1;
        }
    }
}

impl Top {
    /// The first word from `start` on that is not full.
    #[inline(always)]
    fn next_open(&mut self, start: usize) -> usize {
        let mut word = if self.full.contains(&start) { self.full.end } else { start };
        while self.won[word] == u64::MAX {
            word = if self.full.contains(&word) { self.full.end } else { word + 1 };
            self.full = start..word;
        }
        word
    }
}
