//! Numbers the positions of a board in lexicographic order of their row lengths, bottom row first.
//! A position's number is its *rank*. A row's *cap* is the greatest length that it may have. Rows
//! count from 0 at the bottom.
//!
//! The *block* (row, cap) is every way to fill the rows from `row` up with none longer than `cap`.
//! The positions that share the same rows below `row` form such a block, and have consecutive
//! ranks. The block (row, cap) begins with the block (row, cap − 1).

use std::iter;
use std::ops::Range;

use crate::chomp::{Bite, Error};
use crate::memory::{OutOfMemory, filled, with_capacity};

/// A table of counts of up to this many bytes is always built. For a larger one, a lower bound on
/// the memory needed is first checked against the limit.
const SMALL_TABLE_BYTES: u64 = 32 << 20;

#[derive(Clone, Debug)]
pub struct Ranking {
    caps: Vec<usize>,
    /// `starts[row][length]` is the number of positions in the block (row, length − 1). The entry
    /// for row 0 is empty. A count saturates at `usize::MAX`, and such a block is too large to hold
    /// in memory anyway.
    starts: Vec<Vec<usize>>,
    /// The same counts in 64 bits, for row 0 and for the rows above it whose counts saturate.
    wide_starts: Vec<Vec<u64>>,
}

/// A range of entries, in an array with one entry for each position of a block, that is copied when
/// the block's cap rises by one. All three fields count positions.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub from: usize,
    pub to: usize,
    pub length: usize,
}

impl Ranking {
    /// Builds the ranking, or fails if the board clearly needs more than `limit` bytes to solve.
    pub fn within(caps: &[u64], limit: u64) -> Result<Self, Error> {
        let needed = Self::least_bytes(caps);
        if Self::table_bytes(caps) > SMALL_TABLE_BYTES && needed > limit {
            return Err(Error::MemoryLimit { needed, limit });
        }
        Self::new(caps).map_err(|_| Error::OutOfMemory { needed })
    }

    /// Like [`Self::within`], for a saved table, which holds the ranking's counts a second time.
    pub fn for_table(caps: &[u64], limit: u64) -> Result<Self, Error> {
        // A ranking this small is built whatever the limit. The later memory check can then report
        // the full amount needed, instead of a lower bound.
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
        // Choose a length for each of the k rows above the bottom, within its cap. Sorting them
        // gives a valid position, and at most k! choices give the same one. So the product of the
        // caps over k! is a lower bound on the positions, which take a bit each.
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

    /// Stores a row's counts in 64 bits. A row's counts are at least those of the row above, so
    /// once one row is widened, every lower row will be too.
    fn widen(&mut self, row: usize) -> Result<(), OutOfMemory> {
        if self.wide_starts.is_empty() {
            self.wide_starts = filled(row + 1, Vec::new())?;
        }
        self.wide_starts[row] = collect(self.cap(row) + 2, self.sum_starts(row))?;
        Ok(())
    }

    /// Computes a row's entry in `starts`, as running sums of the counts of the row above.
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

    /// Computes what [`positions`](Self::positions) would return, in far less memory than a ranking
    /// takes. Returns `u64::MAX` if the count overflows, or if the board has three rows or more and
    /// its second row is too long for any such board to be solved.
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
        // `counts[length]` is the number of ways to fill the rows handled so far, from the top
        // down, with none longer than `length`.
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

    /// The number of positions that fit in the board, including the empty one.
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

    /// For each length of `row`, the offset in their block of the positions with that length.
    #[inline]
    pub fn starts(&self, row: usize) -> &[usize] {
        &self.starts[row]
    }

    /// The number of positions in the block (row, cap). `cap` may exceed the row's own cap.
    #[inline]
    pub fn count(&self, row: usize, cap: usize) -> usize {
        let starts = self.starts(row);
        starts[(cap + 1).min(starts.len() - 1)]
    }

    /// Like [`Self::count`], but it saturates at 64 bits on every machine.
    pub fn wide_count(&self, row: usize, cap: usize) -> u64 {
        self.start(row, cap + 1)
    }

    /// The offset in their block of the positions with this length in `row`. For a length beyond
    /// the row's cap, it is the size of the largest block.
    #[inline]
    pub fn start(&self, row: usize, length: usize) -> u64 {
        let length = length.min(self.cap(row) + 1);
        self.wide_starts.get(row).map_or_else(|| self.starts[row][length] as u64, |it| it[length])
    }

    /// The length of `row` in the position at offset `rank` of a block that starts at that row.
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

    /// The rank of the position left by a bite that shortens `row` to `length`. `lengths` and
    /// `rank` describe the position before the bite.
    pub fn rank_after(&self, lengths: &[u64], rank: u64, row: usize, length: u64) -> u64 {
        let cut = (row..lengths.len()).take_while(|&row| lengths[row] > length);
        cut.fold(rank, |rank, row| {
            rank - self.start(row, lengths[row] as usize) + self.start(row, length as usize)
        })
    }

    /// Fills `lengths` with the rows from `first` up, for the position at offset `rank` of a block
    /// that starts at row `first`.
    #[inline]
    pub fn decode(&self, first: usize, mut rank: u64, lengths: &mut [u64]) {
        for (row, length) in (first..).zip(lengths) {
            *length = self.length_at(row, rank);
            rank -= self.start(row, *length as usize);
        }
    }

    /// Visits each bite in `lengths`, which are the rows from `first` up, with the offset in their
    /// block of the position that the bite leaves. A bite is skipped if it leaves the lowest of
    /// those rows longer than its cap.
    pub fn for_each_bite(&self, first: usize, lengths: &[u64], mut visit: impl FnMut(Bite, u64)) {
        let start = |index: usize, length: u64| self.start(first + index, length as usize);
        let is_capped = lengths[0] > self.cap(first) as u64;
        let whole = |index: usize| lengths[index].min(self.cap(first + index) as u64 + 1);
        // The rank is a sum with one term for each row. Moving the bite down a column by one row
        // changes only that row's term.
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

    /// The copies that extend an array with an entry for each position of the block (row, cap − 1)
    /// to one for the block (row, cap). Each new position gets the entry of the position that
    /// results from shortening its rows to cap − 1.
    ///
    /// The new positions come in groups: those that start with exactly k rows of length `cap`, for
    /// k = 1, 2 and so on. Once shortened, each group matches the end of the old block, so it takes
    /// one copy.
    #[inline]
    pub fn growth(&self, row: usize, cap: usize) -> impl Iterator<Item = Run> {
        let old = self.starts[row].get(cap).copied().unwrap_or(0);
        // `starts` has an entry for `cap + 1` only if the row can be `cap` long.
        let raised = self.starts[row..].iter().take_while(move |starts| starts.len() > cap + 1);
        raised.scan(old, move |to, starts| {
            let length = starts[cap] - starts[cap - 1];
            *to += length;
            Some(Run { from: old - length, to: *to - length, length })
        })
    }
}

/// Converts increasing ranks to row lengths. Nearby positions share their lower rows, so the cursor
/// recomputes only the rows that have changed.
pub struct Cursor<'a> {
    ranking: &'a Ranking,
    lengths: Vec<u64>,
    /// For each row, the ranks of the positions that match the last decoded position in that row
    /// and in all the rows below it.
    shared: Vec<Range<u64>>,
}

impl<'a> Cursor<'a> {
    pub fn new(ranking: &'a Ranking) -> Self {
        Self { ranking, lengths: vec![0; ranking.rows()], shared: vec![0..0; ranking.rows()] }
    }

    /// Returns the lengths of all the rows at `rank`, which must exceed the previous call's rank.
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
