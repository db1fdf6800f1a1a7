//! Answers a position from a table's words, with no allocation.

use super::header::{self, Content, Header};
use super::pages::Words;
use super::value_list::Values;
use crate::chomp::{Bite, Error, Outcome, TableFault};

#[derive(Clone, Copy)]
pub struct Table<W> {
    pub words: W,
    pub header: Header,
}

impl<W: Words> Table<W> {
    #[cfg(feature = "std")]
    pub fn has_values(self) -> bool {
        matches!(self.header.content, Content::Values(_))
    }

    /// Like [`Self::place`], for a position that is expected to fit.
    pub fn find(self, lengths: &[u64]) -> Result<Placed<'_, W>, Error> {
        self.place(lengths)?.ok_or(Error::OutsideSavedTable)
    }

    /// Lays a sound position in the board, turned if it must be. `None` if it fits neither way.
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

/// A position that fits a table. Inside, rows and columns are the table's, and count from 0.
#[derive(Clone, Copy)]
pub struct Placed<'a, W> {
    table: Table<W>,
    /// The non-empty rows as they were given.
    lengths: &'a [u64],
    transposed: bool,
    rows: usize,
}

impl<W: Words> Placed<'_, W> {
    pub fn outcome(self) -> Result<Outcome, TableFault> {
        let loses = self.is_ranked() && self.loses(self.rank()?)?;
        Ok(if loses { Outcome::Loss } else { Outcome::Win })
    }

    pub fn values(self) -> Result<Option<Values>, TableFault> {
        self.values_at(self.rank()?)
    }

    /// By rising row, as the position was given.
    pub fn winning_bites(
        self,
    ) -> Result<impl Iterator<Item = Result<Bite, TableFault>>, TableFault> {
        let (rank, columns) = (self.rank()?, self.columns());
        // No winning bite takes another's square, or what it left could be bitten to what the
        // other left. So a column has at most one, and their rows rise as their columns fall.
        let order = (0..columns).map(move |it| if self.transposed { it } else { columns - 1 - it });
        let mut last: Option<Bite> = None;
        Ok(order.filter_map(move |column| {
            let winning = |(bite, left): (Bite, u64)| {
                let may_win =
                    last.is_none_or(|it| bite.row() > it.row() && bite.column() < it.column());
                Ok((may_win && self.loses(left)?).then_some(bite))
            };
            let found =
                self.bites_in(column, rank).find_map(|it| it.and_then(winning).transpose())?;
            last = found.ok();
            Some(found)
        }))
    }

    /// Of equally good bites, a win takes the lowest row, and a defence the highest.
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

    /// A column's bites from the top down, each with the rank of what it leaves, if that has one.
    /// Each shortens one more row than the last, so its rank takes constant time.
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

    /// Whether the bottom row is short enough for the position to have a rank. If not, it wins.
    fn is_ranked(self) -> bool {
        self.length(0) <= self.table.header.longest_bottom
    }

    /// The columns in which a bite can leave a position that has a rank.
    fn columns(self) -> u64 {
        self.length(0).min(self.table.header.longest_bottom.saturating_add(1))
    }

    /// What a row adds to the rank. Too long a bottom row adds nothing, until it is bitten.
    fn start(self, row: usize) -> Result<u64, TableFault> {
        match row == 0 && !self.is_ranked() {
            true => Ok(0),
            false => header::start(self.table.words, row, self.length(row)),
        }
    }

    fn rank(self) -> Result<u64, TableFault> {
        (0..self.rows).try_fold(0_u64, |rank, row| Ok(rank.wrapping_add(self.start(row)?)))
    }

    fn loses(self, rank: u64) -> Result<bool, TableFault> {
        let Table { words, header } = self.table;
        match header.content {
            Content::Losing(set) => set.contains(words, header.origin, rank),
            Content::Values(layout) => Ok(layout.read(words, header.origin, rank)?.grundy == 0),
        }
    }

    fn values_at(self, rank: u64) -> Result<Option<Values>, TableFault> {
        let Table { words, header } = self.table;
        let Content::Values(layout) = header.content else { return Ok(None) };
        layout.read(words, header.origin, rank).map(Some)
    }
}
