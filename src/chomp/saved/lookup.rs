//! Answers a position from a saved table's 64-bit words, with no allocation.
//!
//! The table is indexed by a position's *rank*, which is the sum of one number for each row, given
//! by `header::start`. A position's *values* are its game length and its Grundy value.

use core::ops::Range;

use super::header::{self, Content, Header};
use super::pages::Words;
use super::value_list::Values;
use crate::chomp::{Bite, Error, Outcome, TableFault};

#[derive(Clone, Copy)]
pub struct TableView<W> {
    pub words: W,
    pub header: Header,
}

impl<W: Words> TableView<W> {
    #[cfg(feature = "std")]
    pub fn has_values(self) -> bool {
        matches!(self.header.content, Content::Values(_))
    }

    /// Returns a position's values, or `None` if the table has none. The caller must know that the
    /// position fits the table's board without being transposed.
    #[cfg(feature = "std")]
    #[inline]
    pub fn values_of(self, lengths: &[u64]) -> Result<Option<Values>, TableFault> {
        Placed { table: self, lengths, transposed: false, rows: lengths.len() }.values()
    }

    /// Like [`Self::place`], for a position that is expected to fit.
    pub fn find(self, lengths: &[u64]) -> Result<Placed<'_, W>, Error> {
        self.place(lengths)?.ok_or(Error::OutsideSavedTable)
    }

    /// Fits a valid position into the table's board, transposed if it must be. Returns `None` if it
    /// fits neither way.
    pub fn place(self, lengths: &[u64]) -> Result<Option<Placed<'_, W>>, TableFault> {
        let lengths = &lengths[..lengths.partition_point(|&length| length > 0)];
        for (transposed, rows) in [(false, lengths.len() as u64), (true, lengths[0])] {
            let Some(rows) = usize::try_from(rows).ok().filter(|_| rows <= self.header.rows) else {
                continue;
            };
            let placed = Placed { table: self, lengths, transposed, rows };
            if placed.fits()? {
                return Ok(Some(placed));
            }
        }
        Ok(None)
    }
}

/// A position that fits a table's board. The private methods number rows and columns from 0, in the
/// table's orientation, which is the transpose of the given one if `transposed` is true.
#[derive(Clone, Copy)]
pub struct Placed<'a, W> {
    table: TableView<W>,
    /// The non-empty rows as they were given.
    lengths: &'a [u64],
    transposed: bool,
    rows: usize,
}

impl<'a, W: Words> Placed<'a, W> {
    pub fn outcome(self) -> Result<Outcome, TableFault> {
        let loses = self.is_ranked() && self.loses(self.rank()?)?;
        Ok(if loses { Outcome::Loss } else { Outcome::Win })
    }

    pub fn values(self) -> Result<Option<Values>, TableFault> {
        self.values_at(self.rank()?)
    }

    #[cfg(feature = "std")]
    pub fn is_transposed(self) -> bool {
        self.transposed
    }

    /// The winning bites by rising row, in the orientation in which the position was given.
    pub fn winning_bites(self) -> Result<WinningBites<'a, W>, TableFault> {
        let upper = (1..self.rows).fold(0_u64, |sum, row| sum.saturating_add(self.length(row)));
        // A losing bottom row is at most one longer than the other rows together.
        let columns = 0..self.columns().min(upper.saturating_add(2));
        let spare_squares = upper.saturating_add(1).checked_sub(self.length(0));
        Ok(WinningBites {
            placed: self,
            rank: self.rank()?,
            columns,
            rows: 0..self.rows,
            spare_squares,
            has_equal_arms: self.length(0) == self.rows as u64,
        })
    }

    /// The quickest win or the longest defence, if the table has values. Of equally good bites, a
    /// win takes the one in the lowest row, and a defence the one in the highest.
    pub fn best_bite(self) -> Result<Option<Bite>, TableFault> {
        let (rank, mut best) = (self.rank()?, None);
        for option in (0..self.columns()).flat_map(|column| self.bites_in(column, rank)) {
            let (bite, left) = option?;
            let Some(left) = self.values_at(left)? else { break };
            let merit = left.merit(bite);
            if best.is_none_or(|(best, _)| merit > best) {
                best = Some((merit, bite));
            }
        }
        Ok(best.map(|(_, bite)| bite))
    }

    /// Lists a column's bites from the top down, each with the rank of the position that it leaves.
    /// A bite is skipped if that position has no rank (see `is_ranked`). Each bite shortens one
    /// more row than the bite above it, so the rank is updated in constant time.
    fn bites_in(
        self,
        column: u64,
        mut rank: u64,
    ) -> impl Iterator<Item = Result<(Bite, u64), TableFault>> {
        let is_ranked = self.is_ranked();
        let rows = usize::from(column == 0)..self.height(column);
        rows.rev().filter_map(move |row| {
            let mut shorten = || {
                let shorter = header::start(self.table.words, row, column)?;
                rank = rank.wrapping_sub(self.start(row)?).wrapping_add(shorter);
                let bite = Bite::shortening(row, column);
                let bite = if self.transposed { bite.transposed() } else { bite };
                Ok((is_ranked || row == 0).then_some((bite, rank)))
            };
            shorten().transpose()
        })
    }

    fn fits(self) -> Result<bool, TableFault> {
        for row in 0..self.rows {
            if self.length(row) > header::board_length(self.table.words, row)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn length(self, row: usize) -> u64 {
        if self.transposed { self.given_height(row as u64) as u64 } else { self.lengths[row] }
    }

    fn height(self, column: u64) -> usize {
        if self.transposed {
            self.lengths[column as usize] as usize
        } else {
            self.given_height(column)
        }
    }

    fn given_height(self, column: u64) -> usize {
        self.lengths.partition_point(|&length| length > column)
    }

    /// Whether the bottom row is short enough for the position to have a rank. The table omits
    /// positions with a longer bottom row, because they always win.
    fn is_ranked(self) -> bool {
        self.length(0) <= self.table.header.longest_bottom
    }

    /// The number of columns, from the left, in which a bite can leave a position that has a rank.
    fn columns(self) -> u64 {
        self.length(0).min(self.table.header.longest_bottom.saturating_add(1))
    }

    /// The amount that a row adds to the rank. A bottom row that is too long to be ranked adds 0,
    /// so that a bite that shortens it can simply add the amount for its new length.
    #[inline(always)]
    fn start(self, row: usize) -> Result<u64, TableFault> {
        match row == 0 && !self.is_ranked() {
            true => Ok(0),
            false => header::start(self.table.words, row, self.length(row)),
        }
    }

    fn rank(self) -> Result<u64, TableFault> {
        (0..self.rows).try_fold(0_u64, |rank, row| Ok(rank.wrapping_add(self.start(row)?)))
    }

    #[inline(always)]
    fn loses(self, rank: u64) -> Result<bool, TableFault> {
        let TableView { words, header } = self.table;
        match header.content {
            Content::Losing(set) => set.contains(words, header.origin, rank),
            Content::Values(layout) => Ok(layout.read(words, header.origin, rank)?.grundy == 0),
        }
    }

    fn values_at(self, rank: u64) -> Result<Option<Values>, TableFault> {
        let TableView { words, header } = self.table;
        let Content::Values(layout) = header.content else { return Ok(None) };
        layout.read(words, header.origin, rank).map(Some)
    }
}

/// Tries a position's bites a column at a time, in the order that gives the winning ones by rising row.
///
/// One winning bite never removes the square of another. If it did, the two losing positions that
/// they leave would be one bite apart, which is impossible. So a column has at most one winning
/// bite, and the rows of the winning bites rise as their columns fall.
pub struct WinningBites<'a, W> {
    placed: Placed<'a, W>,
    rank: u64,
    /// The table's columns and rows in which a bite may still win.
    columns: Range<u64>,
    rows: Range<usize>,
    /// How many squares a bite above the bottom row can take, and still leave a position that may
    /// lose. `None` if the bottom row is too long already.
    spare_squares: Option<u64>,
    /// Whether the bottom row is as long as the left column. The bite that leaves only that row and
    /// column then wins, so no other bite that leaves both whole can win.
    has_equal_arms: bool,
}

impl<W: Words> WinningBites<'_, W> {
    /// The row of a column's winning bite. Each bite shortens one more row than the one above it,
    /// so its rank takes constant time.
    #[inline(always)]
    fn winning_row(&self, column: u64) -> Result<Option<usize>, TableFault> {
        let (placed, mut rank, mut taken) = (self.placed, self.rank, 0);
        for row in (self.rows.start.max(usize::from(column == 0))..placed.height(column)).rev() {
            let shorter = header::start(placed.table.words, row, column)?;
            rank = rank.wrapping_sub(placed.start(row)?).wrapping_add(shorter);
            taken = (placed.length(row) - column).saturating_add(taken);
            let may_lose = row == 0 || placed.is_ranked() && Some(taken) <= self.spare_squares;
            let is_inner = column > 0 && row > 0 && (column, row) != (1, 1);
            if may_lose
                && !(self.has_equal_arms && is_inner)
                && row < self.rows.end
                && placed.loses(rank)?
            {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }
}

impl<W: Words> Iterator for WinningBites<'_, W> {
    type Item = Result<Bite, TableFault>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let transposed = self.placed.transposed;
        while !self.rows.is_empty() {
            let column = if transposed { self.columns.next() } else { self.columns.next_back() }?;
            match self.winning_row(column) {
                Ok(None) => {}
                Ok(Some(row)) => {
                    self.rows =
                        if transposed { self.rows.start..row } else { row + 1..self.rows.end };
                    let bite = Bite::shortening(row, column);
                    return Some(Ok(if transposed { bite.transposed() } else { bite }));
                }
                Err(fault) => return Some(Err(fault)),
            }
        }
        None
    }
}
