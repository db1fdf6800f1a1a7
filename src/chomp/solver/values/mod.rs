//! Finds the plies (the length of the game with best play) and the Grundy value of every position
//! that fits in a board.
//!
//! A *block* is the positions that share their lowest rows. [`walk`] solves a block, given a
//! [`summary`] of each position's bites in those rows. The two methods differ in where the
//! summaries come from: [`bands`] keeps them, and [`blocks`] rebuilds them from stored values.
//!
//! A *table* stores the values of every position in order of *rank*, which is lexicographic order
//! of row lengths.

mod bands;
mod blocks;
mod summary;
#[cfg(test)]
mod tests;
mod walk;

use std::mem;
use std::sync::Mutex;

use super::Settings;
use super::budget::Budget;
use super::method::{MOST_BLOCK_ROWS, Resources};
use super::output::Output;
use super::ranking::Ranking;
use super::shape::Shape;
use super::threads::STACK_BYTES;
use crate::chomp::saved::value_list::{ValueLayout, Values};
use crate::chomp::{Bite, Error, Position};
use crate::memory::{OutOfMemory, with_capacity, zeroed};
use crate::progress::Progress;
use bands::Bands;
use blocks::Blocks;

/// One thread is started per this many positions, which are a millisecond or two of work.
const POSITIONS_FOR_THREAD: u64 = 1 << 16;
/// The block method is tried first if the board has at most this many times as many columns as
/// rows. On 8×24 it takes 1.3 times as long as the band method, in a fifth of the memory. On 6×45
/// it takes 2.4 times as long, in half the memory.
const MOST_BLOCK_ASPECT: usize = 3;
/// The largest table of values, in bytes, that is built only in case later questions need it.
const MOST_KEPT_BYTES: u64 = 64 << 20;

/// Whether finding a board's values takes at most `most_steps` steps, as [`steps`] counts them.
pub fn take_at_most(board: &Position, most_steps: u64) -> bool {
    // `squares` and `pairs` are cheap lower bounds on the number of positions. They rule out most
    // large boards without an exact count.
    let lengths = board.lengths();
    let squares = lengths.iter().fold(0, |sum, &length| length.saturating_add(sum));
    let pairs = lengths[0].saturating_mul(lengths.get(1).map_or(0, |second| second / 2));
    squares.max(pairs).saturating_mul(squares / summary::VECTOR_BITS as u64) <= most_steps
        && steps(&Shape::of(board).lengths) <= most_steps
}

/// Estimates the work of finding a board's values, in steps of about a third of a nanosecond. The
/// board must be no taller than it is wide.
pub fn steps(lengths: &[u64]) -> u64 {
    let squares = lengths.iter().fold(0, |sum, &length| length.saturating_add(sum));
    let each = position_steps(lengths.len(), summary::width(squares));
    Ranking::count_positions(lengths).saturating_mul(each)
}

/// The steps that one position takes, when a summary has `width` vectors. The formula was fitted to
/// boards from 3×700 to 14×14, on which a step takes about a third of a nanosecond.
fn position_steps(rows: usize, width: usize) -> u64 {
    (rows as u64).saturating_mul(width as u64 + 9).saturating_add(12)
}

/// A board whose values are to be found.
pub struct Board {
    pub ranking: Ranking,
    pub layout: ValueLayout,
    /// The number of SIMD vectors in a summary that is wide enough for every position of the board.
    width: usize,
    settings: Settings,
}

/// A position's values, and those of what each of its bites leaves.
pub struct Options {
    pub own: Values,
    pub bites: Vec<(Bite, Values)>,
}

#[derive(Clone, Copy)]
enum ValuesMethod<'a> {
    Bands(Bands<'a>),
    Blocks(Blocks<'a>),
}

impl ValuesMethod<'_> {
    /// Whether the method reads back values that it found earlier, and so must store them all.
    fn needs_table(self) -> bool {
        matches!(self, Self::Blocks(_))
    }
}

impl Board {
    pub(super) fn new(lengths: &[u64], settings: Settings) -> Result<Self, Error> {
        let limit = settings.memory_limit;
        // The methods need a second row. Adding an empty one does not change how positions are
        // numbered.
        let ranking = match *lengths {
            [bottom] => Ranking::for_table(&[bottom, 0], limit)?,
            _ => Ranking::for_table(lengths, limit)?,
        };
        let layout = ValueLayout::holding(ranking.squares())
            .ok_or(Error::MemoryLimit { needed: u64::MAX, limit })?;
        Ok(Self { layout, width: summary::width(ranking.squares()), ranking, settings })
    }

    /// Returns the words of a table of every position's values. The first `header_words` words are
    /// zero, for the caller to fill with the header.
    pub fn table(&self, header_words: u64, progress: &mut Progress<'_>) -> Result<Vec<u64>, Error> {
        let (method, budget) = self.fit_table(header_words)?;
        self.fill(method, budget, header_words as usize, progress)
    }

    /// The values of the whole board, and of what each of its bites leaves. Where the method
    /// allows, no others are kept.
    pub fn options(&self, shape: &Shape, progress: &mut Progress<'_>) -> Result<Options, Error> {
        let (lengths, squares) = (&shape.lengths, self.ranking.squares());
        let each = size_of::<(u64, Values, Bite, Values)>() as u64;
        let (method, budget) =
            self.fit(squares.saturating_mul(each), |method| method.needs_table())?;
        let out_of_memory = |_| budget.out_of_memory();

        let mut ranks = with_capacity(squares as usize + 1).map_err(out_of_memory)?;
        // Skip rank 0, the empty position, which only a bite of the poisoned square would leave.
        self.ranking.for_each_bite(0, lengths, |_, rank| ranks.extend((rank > 0).then_some(rank)));
        ranks.push(self.ranking.positions() - 1);
        ranks.sort_unstable();
        let found = match method {
            ValuesMethod::Bands(bands) => {
                bands.values_at(&ranks, budget, progress).map_err(|stop| budget.error(stop))?
            }
            ValuesMethod::Blocks(_) => {
                let words = self.fill(method, budget, 0, progress)?;
                ranks.iter().map(|&rank| self.layout.get(&words, rank)).collect()
            }
        };

        let mut bites = with_capacity(ranks.len()).map_err(out_of_memory)?;
        self.ranking.for_each_bite(0, lengths, |bite, rank| {
            let index = ranks.binary_search(&rank).ok();
            bites.extend(index.map(|index| (shape.restore(bite), found[index])));
        });
        Ok(Options { own: found[ranks.len() - 1], bites })
    }

    /// Whether to build and keep a table of all values when only the whole board is asked about, so
    /// that later questions can use it. That is worthwhile if the table fits in memory, and either
    /// is small or would be built by the fastest method anyway.
    pub fn is_worth_keeping(&self, header_words: u64) -> bool {
        let is_cheap = self.methods()[0].needs_table() || self.table_bytes() <= MOST_KEPT_BYTES;
        is_cheap && self.fit_table(header_words).is_ok()
    }

    pub fn table_bytes(&self) -> u64 {
        self.layout.words(self.ranking.positions()).saturating_mul(8)
    }

    /// The methods that suit the board, fastest first.
    fn methods(&self) -> Vec<ValuesMethod<'_>> {
        let (rows, columns) = (self.ranking.rows(), self.ranking.cap(0));
        let bands = ValuesMethod::Bands(Bands::new(self));
        if !(4..=MOST_BLOCK_ROWS).contains(&rows) || self.settings.band.is_some() {
            return vec![bands];
        }
        let blocks = ValuesMethod::Blocks(Blocks::new(self));
        match self.settings.block_bits {
            Some(_) => vec![blocks],
            None if columns <= MOST_BLOCK_ASPECT * rows => {
                vec![blocks, bands]
            }
            None => vec![bands, blocks],
        }
    }

    fn fit_table(&self, header_words: u64) -> Result<(ValuesMethod<'_>, Budget), Error> {
        // The header counts twice, at 8 bytes a word, because the caller builds it separately and
        // then copies it into the table.
        self.fit(header_words.saturating_mul(16), |_| true)
    }

    fn fit(
        &self,
        answer_bytes: u64,
        has_table: impl Fn(ValuesMethod<'_>) -> bool,
    ) -> Result<(ValuesMethod<'_>, Budget), Error> {
        // Only tests set `band` or `block_bits`, and those tests need every thread to run even on a
        // small board.
        let most_threads = match self.settings.band.or(self.settings.block_bits) {
            Some(_) => usize::MAX,
            None => (self.ranking.positions() / POSITIONS_FOR_THREAD).clamp(1, 1 << 16) as usize,
        };
        let bytes = |&method: &ValuesMethod<'_>, threads: usize| {
            let own = match method {
                ValuesMethod::Bands(bands) => bands.bytes(threads),
                ValuesMethod::Blocks(blocks) => blocks.bytes(threads),
            };
            let table = if has_table(method) { self.table_bytes() } else { 0 };
            let stacks = if threads > 1 { (threads * STACK_BYTES) as u64 } else { 0 };
            [table, stacks, answer_bytes, self.ranking.bytes()]
                .into_iter()
                .fold(own, u64::saturating_add)
        };
        Budget::fit(self.methods(), self.settings, |_| most_threads, bytes)
    }

    fn fill(
        &self,
        method: ValuesMethod<'_>,
        budget: Budget,
        header_words: usize,
        progress: &mut Progress<'_>,
    ) -> Result<Vec<u64>, Error> {
        let size = header_words + self.layout.words(self.ranking.positions()) as usize;
        let mut words: Vec<u64> = zeroed(size).map_err(|_| budget.out_of_memory())?;
        let cells = bytemuck::cast_slice_mut(&mut words[header_words..]);
        let fill = |resources: &Resources, output: &mut Output<'_>| match method {
            ValuesMethod::Bands(bands) => bands.fill(cells, resources, output),
            ValuesMethod::Blocks(blocks) => blocks.fill(cells, resources, output),
        };
        let ran = budget.run(self.ranking.positions(), progress, None, &mut |_| Ok(()), fill);
        ran.map_err(|stop| budget.error(stop))?;
        // The values were written as little-endian bytes. On most machines this conversion does
        // nothing.
        words.iter_mut().for_each(|word| *word = u64::from_le(*word));
        Ok(words)
    }

    /// Splits the table's bytes into one slice for each pipeline stage of `bands` or each block of
    /// `blocks`, so that threads can write them independently. `starts` has the rank (index in the
    /// table) of each one's first position.
    fn split<'a>(
        &self,
        mut cells: &'a mut [u8],
        starts: impl DoubleEndedIterator<Item = u64> + ExactSizeIterator,
    ) -> Result<Vec<Mutex<&'a mut [u8]>>, OutOfMemory> {
        let mut shares = with_capacity(starts.len())?;
        for start in starts.rev() {
            let (before, share) =
                mem::take(&mut cells).split_at_mut(start as usize * self.layout.cell_bytes());
            shares.push(Mutex::new(share));
            cells = before;
        }
        shares.reverse();
        Ok(shares)
    }
}
