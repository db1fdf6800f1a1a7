//! The method for boards of at most three rows. It takes constant time for each pair of middle and
//! top lengths. Here a *bottom*, a *middle* or a *top* is a length of that row, and a row's *cap*
//! is its greatest length.
//!
//! For a given middle and top, at most one bottom loses: the shortest, from the middle length up,
//! that does not already lose with a shorter top, or with a shorter middle. So it is the first zero
//! in the OR of two bit sets of bottoms, one kept for each middle and one for each top.
//!
//! The work runs as a pipeline. Each stage takes a *band* of consecutive middles, and the tops'
//! sets pass through it in increasing order. A top *crosses* a middle when that pair is solved.
//!
//! Invariant: when a top crosses a middle, the middle's set has the losing bottoms of every shorter
//! top, and the top's set has those of every shorter middle.

pub mod by_rank;

use std::ops::Range;

use super::bits::set_bit;
use super::filter::Filter;
use super::method::{Method, Resources};
use super::output::{Output, Stop};
use super::ranking::Ranking;
use super::threads::pipeline::{self, Link, Stages};
use crate::memory::zeroed;

/// The number of middles in a stage. The words that are in use in those middles' sets fit the L1
/// cache.
const BAND: usize = 512;
/// The number of tops in one message to the next stage. Grouping them saves messages between
/// threads. It must divide `BAND`.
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
    /// The bottom that loses when the middle and top rows both have this length, if that bottom is
    /// within the cap.
    equal_bottom: Option<usize>,
    /// The set of bottoms. Its first word is the one that holds bit `length`, since no bottom is
    /// shorter. Once this top loses with equal bottom and middle rows, a bite in the bottom row
    /// wins every later position with this top, and the vector is emptied.
    won: Vec<u64>,
    /// A range of words in `won` that are all ones, remembered so that a search can skip it.
    full: Range<usize>,
}

/// The middle lengths of a stage, with the bottom lengths that a bite in the top row wins.
struct Band {
    middles: Range<usize>,
    /// The middles' sets, interleaved: the first word of every set, then the second, and so on.
    /// Neighbouring middles therefore share cache lines.
    won: Vec<u64>,
    /// The set of the `equal_bottom`s of all tops so far. From any longer top, a bite in the middle
    /// row reaches those losing positions, so every later top's set holds them too.
    by_equal: Vec<u64>,
    /// For each middle, the index of the first word that has a zero in the OR of the middle's set
    /// and `by_equal`.
    first_open: [usize; BAND],
}

impl<'a> ThreeRows<'a> {
    pub fn new(caps: &[u64], filter: Filter<'a>) -> Self {
        // The clamp keeps sums of lengths from overflowing. It changes no answer, because a row
        // that long fails the memory check anyway.
        let cap =
            |row: usize| caps.get(row).map_or(0, |&cap| cap.min(usize::MAX as u64 / 4) as usize);
        let rows = caps.len();
        Self { filter, rows, bottom_cap: cap(0), middle_cap: cap(1), top_cap: cap(2) }
    }

    /// The number of words in a set that starts at the word with bit `first`, and is long enough
    /// for any search with this middle and top, or with shorter ones. A search always ends by then,
    /// because a losing bottom is at most one longer than the other two rows together.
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

    /// An estimate of how many tops a stage crosses, which is proportional to its time. Only the
    /// progress reports depend on it.
    ///
    /// A top is no longer than the middle. A band also stops once its losing bottoms exceed the
    /// cap, and a losing bottom is roughly the middle plus two thirds of the top.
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
                // If the band's last middle has no candidate bottom left within the cap, drop it
                // from the band so that later tops skip it.
                if middle + 1 == band.middles.end && band.first_open(middle) > self.bottom_cap {
                    band.middles.end = middle;
                }
                continue;
            }
            debug_assert!((middle.max(1)..=middle + top.length + 1).contains(&bottom));
            band.add_losing(middle, bottom);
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
        // The sixteen extra words allow for a top's other fields, and for the allocator's rounding.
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

    /// If a bottom is shorter than the first middle of this position's band, all its middles are in
    /// earlier bands, which are finished.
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
            // Rule out the bottoms that are shorter than the middle row, and a bottom of 0, which
            // lacks the poisoned square.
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

    /// Adds a losing bottom to the middle's set, and advances the middle's `first_open`.
    #[inline(always)]
    fn add_losing(&mut self, middle: usize, bottom: usize) {
        *self.word(middle, bottom / 64) |= 1 << (bottom % 64);
        while self.settled(middle, self.first_open[middle % BAND]) == u64::MAX {
            self.first_open[middle % BAND] += 1;
        }
    }
}

impl Top {
    /// The index of the first word of `won`, from `start` on, that has a zero bit.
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
