//! Ranks positions in lexicographic order of their row lengths, under a cap on each row.
//!
//! The *block* (row, cap) is every way to fill the rows from `row` up with none longer than
//! `cap`. Positions that share their lower rows form one, and it starts with the block
//! (row, cap − 1). Rows count from 0.

use std::iter;
use std::ops::Range;

use crate::chomp::{Bite, Error};
use crate::memory::{OutOfMemory, filled, with_capacity};

/// Above this size, even the table of counts is worth refusing unbuilt.
const SMALL_TABLE_BYTES: u64 = 32 << 20;

#[derive(Clone, Debug)]
pub struct Ranking {
    caps: Vec<usize>,
    /// `starts[row][length]` counts the block (row, length − 1). Row 0 has none.
    /// Counts saturate, and such a block is too large to hold.
    starts: Vec<Vec<usize>>,
    /// The same in 64 bits, for row 0 and for the rows just above it that saturate.
    wide_starts: Vec<Vec<u64>>,
}

/// A run of bits that is copied when a block's cap rises.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub from: usize,
    pub to: usize,
    pub length: usize,
}

impl Ranking {
    /// The ranking, unless the board is plainly too large for the limit.
    pub fn within(caps: &[u64], limit: u64) -> Result<Self, Error> {
        let needed = Self::least_bytes(caps);
        if Self::table_bytes(caps) > SMALL_TABLE_BYTES && needed > limit {
            return Err(Error::MemoryLimit { needed, limit });
        }
        Self::new(caps).map_err(|_| Error::OutOfMemory { needed })
    }

    /// Like [`Self::within`], for a saved table, which holds the ranking's counts a second time.
    pub fn for_table(caps: &[u64], limit: u64) -> Result<Self, Error> {
        // A ranking this small is built whatever the limit, so that a refusal names the whole need.
        const NEGLIGIBLE_BYTES: u64 = 1 << 20;
        let needed = Self::least_bytes(caps).saturating_add(Self::table_bytes(caps));
        let is_too_large = Self::table_bytes(caps) > NEGLIGIBLE_BYTES.max(limit / 2);
        if is_too_large {
            Err(Error::MemoryLimit { needed, limit })
        } else {
            Self::within(caps, limit)
        }
    }

    /// A lower bound on the memory that solving a board takes, found without ranking it.
    pub fn least_bytes(caps: &[u64]) -> u64 {
        // Sorting any k lengths under the caps gives a position, each from at most k! ways.
        let stacks = (1_u32..).zip(&caps[1..]).scan(1.0, |stacks, (k, &cap)| {
            *stacks *= cap as f64 / f64::from(k);
            Some(*stacks)
        });
        Self::table_bytes(caps).saturating_add((stacks.fold(0.0, f64::max) / 8.0) as u64)
    }

    pub fn table_bytes(caps: &[u64]) -> u64 {
        let entries =
            caps.iter().fold(0_u64, |sum, &cap| sum.saturating_add(cap).saturating_add(8));
        entries.saturating_mul(size_of::<u64>() as u64)
    }

    pub fn new(caps: &[u64]) -> Result<Self, OutOfMemory> {
        let rows = caps.len();
        let mut ranking = Self {
            caps: collect(rows + 1, caps.iter().map(|&cap| cap as usize).chain([0]))?,
            starts: filled(rows + 1, Vec::new())?,
            wide_starts: Vec::new(),
        };
        ranking.starts[rows] = vec![0, 1];
        for row in (1..rows).rev() {
            let narrow = |start| usize::try_from(start).unwrap_or(usize::MAX);
            ranking.starts[row] =
                collect(ranking.cap(row) + 2, ranking.sum_starts(row).map(narrow))?;
            if ranking.starts[row].last() == Some(&usize::MAX) {
                ranking.widen(row)?;
            }
        }
        ranking.widen(0)?;
        Ok(ranking)
    }

    /// A row has no fewer positions than the one above it, so every lower row is widened too.
    fn widen(&mut self, row: usize) -> Result<(), OutOfMemory> {
        if self.wide_starts.is_empty() {
            self.wide_starts = filled(row + 1, Vec::new())?;
        }
        self.wide_starts[row] = collect(self.cap(row) + 2, self.sum_starts(row))?;
        Ok(())
    }

    /// A row's starts, from the counts of the row above it.
    fn sum_starts(&self, row: usize) -> impl Iterator<Item = u64> {
        let mut end = 0_u64;
        iter::once(0).chain((0..=self.cap(row)).map(move |length| {
            end = end.saturating_add(self.wide_count(row + 1, length));
            end
        }))
    }

    pub fn bytes(&self) -> u64 {
        let upper: u64 =
            self.starts.iter().map(|starts| size_of_val(&starts[..]) as u64 + 48).sum();
        upper + 2 * size_of_val(&self.wide_starts[0][..]) as u64
    }

    /// What [`positions`](Self::positions) would be, with far less memory. It is `u64::MAX` if they are
    /// more, or if the second row is too long for any board of its kind to be solved.
    pub fn count_positions(caps: &[u64]) -> u64 {
        const LONGEST_SECOND_ROW: u64 = 1 << 22;
        let second = caps.get(1).copied().unwrap_or(0);
        if caps.len() <= 2 {
            let (bottom, second) = (u128::from(caps[0]), u128::from(second));
            let count = (second + 1).saturating_mul(2 * bottom + 2 - second) / 2;
            return count.try_into().unwrap_or(u64::MAX);
        }
        if second > LONGEST_SECOND_ROW {
            return u64::MAX;
        }
        // `counts[length]` is the ways to fill the rows so far, with none longer than that length.
        let mut counts = vec![1_u64; second as usize + 1];
        for &cap in caps[1..].iter().rev() {
            let (within, past) = counts.split_at_mut(cap as usize + 1);
            let total = within.iter_mut().fold(0, |sum, count| {
                *count = count.saturating_add(sum);
                *count
            });
            if total == u64::MAX {
                return total;
            }
            past.fill(total);
        }
        let longer = (caps[0] - second).saturating_mul(counts[second as usize]);
        counts.into_iter().fold(longer, u64::saturating_add)
    }

    /// The positions in the board, with the empty one.
    pub fn positions(&self) -> u64 {
        self.start(0, self.cap(0) + 1)
    }

    pub fn squares(&self) -> u64 {
        self.caps.iter().map(|&cap| cap as u64).sum()
    }

    pub fn rows(&self) -> usize {
        self.caps.len() - 1
    }

    #[inline]
    pub fn cap(&self, row: usize) -> usize {
        self.caps[row]
    }

    /// By length, where the positions with that length in `row` start in their block.
    #[inline]
    pub fn starts(&self, row: usize) -> &[usize] {
        &self.starts[row]
    }

    /// The number of positions in a block. `cap` may be past the row's own.
    #[inline]
    pub fn count(&self, row: usize, cap: usize) -> usize {
        let starts = self.starts(row);
        starts[(cap + 1).min(starts.len() - 1)]
    }

    /// Like [`Self::count`], but it saturates at 64 bits on every machine.
    pub fn wide_count(&self, row: usize, cap: usize) -> u64 {
        self.start(row, cap + 1)
    }

    /// Where the positions with this length in `row` start in their block. Past the row's cap,
    /// it is where the largest block ends.
    #[inline]
    pub fn start(&self, row: usize, length: usize) -> u64 {
        let length = length.min(self.cap(row) + 1);
        self.wide_starts.get(row).map_or_else(|| self.starts[row][length] as u64, |it| it[length])
    }

    /// The length of `row` in the position of this rank in its block.
    #[inline]
    pub fn length_at(&self, row: usize, rank: u64) -> u64 {
        let longer = match self.wide_starts.get(row) {
            Some(starts) => starts.partition_point(|&start| start <= rank),
            None => self.starts[row].partition_point(|&start| start as u64 <= rank),
        };
        longer as u64 - 1
    }

    /// The number of positions before this one, counting the empty one. Rows left out are empty.
    pub fn rank(&self, lengths: &[u64]) -> u64 {
        lengths.iter().enumerate().map(|(row, &length)| self.start(row, length as usize)).sum()
    }

    /// The rank of what is left when one row of a position is cut to a length, given its own rank.
    pub fn rank_after(&self, lengths: &[u64], rank: u64, row: usize, length: u64) -> u64 {
        let cut = (row..lengths.len()).take_while(|&row| lengths[row] > length);
        cut.fold(rank, |rank, row| {
            rank - self.start(row, lengths[row] as usize) + self.start(row, length as usize)
        })
    }

    /// Fills `lengths` with the rows from `first` up, of the position of this rank in their block.
    #[inline]
    pub fn decode(&self, first: usize, mut rank: u64, lengths: &mut [u64]) {
        for (row, length) in (first..).zip(lengths) {
            *length = self.length_at(row, rank);
            rank -= self.start(row, *length as usize);
        }
    }

    /// Visits each bite in `lengths`, which are the rows from `first` up, with the rank
    /// in their block of what it leaves. What is past the bottom row's cap is left out.
    pub fn for_each_bite(&self, first: usize, lengths: &[u64], mut visit: impl FnMut(Bite, u64)) {
        let start = |index: usize, length: u64| self.start(first + index, length as usize);
        let is_capped = lengths[0] > self.cap(first) as u64;
        let whole = |index: usize| lengths[index].min(self.cap(first + index) as u64 + 1);
        // Cutting a column down row by row, from its top, changes one term of the rank each time.
        let uncut: u64 = (0..lengths.len()).map(|index| start(index, whole(index))).sum();
        for cut in 0..whole(0) {
            let mut rank = uncut;
            for index in (0..lengths.partition_point(|&length| length > cut)).rev() {
                rank -= start(index, whole(index)) - start(index, cut);
                if index == 0 || !is_capped {
                    visit(Bite::shortening(first + index, cut), rank);
                }
            }
        }
    }

    /// The copies that raise a set over the block (row, cap − 1) to the block (row, cap), so
    /// that each new position holds what it held when cut down to cap − 1.
    ///
    /// The new positions start with k rows of `cap`, for each k in turn. Cut down, each such
    /// group is the tail of the old block.
    #[inline]
    pub fn growth(&self, row: usize, cap: usize) -> impl Iterator<Item = Run> {
        let old = self.starts[row].get(cap).copied().unwrap_or(0);
        // A row can be `cap` long if it has a start for the length after that.
        let raised = self.starts[row..].iter().take_while(move |starts| starts.len() > cap + 1);
        raised.scan(old, move |to, starts| {
            let length = starts[cap] - starts[cap - 1];
            *to += length;
            Some(Run { from: old - length, to: *to - length, length })
        })
    }
}

/// Decodes rising ranks. Neighbouring positions share their lower rows, so it redoes only the others.
pub struct Cursor<'a> {
    ranking: &'a Ranking,
    lengths: Vec<u64>,
    /// For each row, the ranks that share it and all the rows below it with the last position.
    shared: Vec<Range<u64>>,
}

impl<'a> Cursor<'a> {
    pub fn new(ranking: &'a Ranking) -> Self {
        Self { ranking, lengths: vec![0; ranking.rows()], shared: vec![0..0; ranking.rows()] }
    }

    /// The lengths of all the rows. The rank must be above the last one.
    #[inline]
    pub fn advance_to(&mut self, rank: u64) -> &[u64] {
        let Self { ranking, lengths, shared } = self;
        let top = lengths.len() - 1;
        let first = shared[..top].iter().rposition(|it| rank < it.end).map_or(0, |row| row + 1);
        let mut start = first.checked_sub(1).map_or(0, |below| shared[below].start);
        for row in first..top {
            // The lowest row that changes has most often grown by one.
            let next = lengths[row] as usize + 1;
            let has_grown_by_one = row == first
                && (ranking.start(row, next)..ranking.start(row, next + 1))
                    .contains(&(rank - start));
            let length =
                if has_grown_by_one { next } else { ranking.length_at(row, rank - start) as usize };
            shared[row] =
                start + ranking.start(row, length)..start + ranking.start(row, length + 1);
            (lengths[row], start) = (length as u64, shared[row].start);
            if rank == start {
                // All the rows above are empty, so no later rank shares any of them.
                lengths[row + 1..].fill(0);
                shared[row + 1..].fill(0..0);
                return lengths;
            }
        }
        lengths[top] = rank - start;
        lengths
    }
}

fn collect<T>(count: usize, items: impl Iterator<Item = T>) -> Result<Vec<T>, OutOfMemory> {
    let mut vector = with_capacity(count)?;
    vector.extend(items);
    Ok(vector)
}
