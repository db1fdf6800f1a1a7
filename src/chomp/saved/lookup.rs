//! Answers a position from a table's words, with no allocation.

use super::header::{self, Content, Header};
use super::pages::Words;
use super::value_list::Values;
use crate::chomp::TableFault;
use crate::chomp::{Bite, Outcome};

#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub words: &'a dyn Words,
    pub header: Header,
}

impl<'a> Table<'a> {
    #[cfg(feature = "std")]
    pub fn has_values(self) -> bool {
        matches!(self.header.content, Content::Values(_))
    }

    /// Lays a sound position in the board, turned if it must be. `None` if it fits neither way.
    pub fn place(self, lengths: &'a [u64]) -> Result<Option<Placed<'a>>, TableFault> {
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

/// A position that fits a table. Inside, rows are the table's and count from 0.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    table: Table<'a>,
    /// The non-empty rows as they were given.
    lengths: &'a [u64],
    transposed: bool,
    rows: usize,
}

/// A bite that shortens a row to a length.
type Cut = (usize, u64);

impl<'a> Placed<'a> {
    pub fn outcome(self) -> Result<Outcome, TableFault> {
        Ok(if self.loses_after(self.no_cut())? { Outcome::Loss } else { Outcome::Win })
    }

    pub fn values(self) -> Result<Option<Values>, TableFault> {
        self.values_after(self.no_cut())
    }

    /// By rising row, as the position was given.
    pub fn winning_bites(self) -> impl Iterator<Item = Result<Bite, TableFault>> + 'a {
        // No winning bite takes another's square, so their columns fall as their rows rise.
        let rows = (0..self.rows).map(move |row| match self.transposed {
            true => self.rows - 1 - row,
            false => row,
        });
        // A row holds at most one, since each of its bites can be followed by any deeper one.
        rows.filter_map(move |row| {
            self.cuts(row).find_map(|cut| {
                self.loses_after(cut).map(|loses| loses.then(|| self.bite(cut))).transpose()
            })
        })
    }

    /// Of equally good bites, a win takes the lowest row, and a defence the highest.
    pub fn best_bite(self) -> Result<Option<Bite>, TableFault> {
        let mut best = None;
        for cut in (0..self.rows).flat_map(|row| self.cuts(row)) {
            let Some(left) = self.values_after(cut)? else { break };
            let bite = self.bite(cut);
            let row = if left.grundy == 0 { !bite.row() } else { bite.row() };
            let merit = (left.appeal(), row, bite.column());
            if best.is_none_or(|(best, _)| merit > best) {
                best = Some((merit, bite));
            }
        }
        Ok(best.map(|(_, bite)| bite))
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
        match self.transposed {
            true => self.lengths.partition_point(|&length| length > row as u64) as u64,
            false => self.lengths[row],
        }
    }

    /// A row's bites, less those that leave too long a bottom row to have a rank.
    fn cuts(self, row: usize) -> impl Iterator<Item = Cut> {
        let longest_bottom = self.table.header.longest_bottom;
        let lengths = match row {
            0 => 1..self.length(0).min(longest_bottom.saturating_add(1)),
            _ if self.length(0) > longest_bottom => 0..0,
            _ => 0..self.length(row),
        };
        lengths.map(move |length| (row, length))
    }

    fn no_cut(self) -> Cut {
        (0, self.length(0))
    }

    fn bite(self, (row, length): Cut) -> Bite {
        let bite = Bite::shortening(row, length);
        if self.transposed { bite.transposed() } else { bite }
    }

    fn loses_after(self, cut: Cut) -> Result<bool, TableFault> {
        let Table { words, header } = self.table;
        let Some(rank) = self.rank_after(cut)? else { return Ok(false) };
        match header.content {
            Content::Losing(set) => set.contains(words, header.origin, rank),
            Content::Values(layout) => Ok(layout.read(words, header.origin, rank)?.grundy == 0),
        }
    }

    fn values_after(self, cut: Cut) -> Result<Option<Values>, TableFault> {
        let Table { words, header } = self.table;
        let Content::Values(layout) = header.content else { return Ok(None) };
        let rank = self.rank_after(cut)?.ok_or(TableFault::Damaged)?;
        layout.read(words, header.origin, rank).map(Some)
    }

    fn rank_after(self, (cut_row, cut_length): Cut) -> Result<Option<u64>, TableFault> {
        let length = |row: usize| match row < cut_row {
            true => self.length(row),
            false => self.length(row).min(cut_length),
        };
        if length(0) > self.table.header.longest_bottom {
            return Ok(None);
        }
        let mut rank = 0_u64;
        for row in 0..self.rows {
            rank = rank.saturating_add(header::start(self.table.words, row, length(row))?);
        }
        Ok(Some(rank))
    }
}
