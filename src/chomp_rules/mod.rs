//! The rules of Chomp, which the modules `tables` and `chomp` both use. The public types here are
//! re-exported from `chomp`.

mod error;

use core::{fmt, num::NonZeroU64};

#[cfg(feature = "std")]
pub use error::NO_PERIOD;
pub use error::{Error, TABLE, TableFault};

/// The result of perfect play for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player to move wins.
    Win,
    /// The player to move loses.
    Loss,
}

/// A move: the square that is bitten, which is never the poisoned one. Columns and rows count
/// from 1 at the poisoned square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Bite {
    column: NonZeroU64,
    row: NonZeroU64,
}

impl Bite {
    /// The bite at a square.
    ///
    /// # Errors
    /// [`Error::NoSuchSquare`] for a column or row 0, and [`Error::Poisoned`] for column 1, row 1.
    pub const fn new(column: u64, row: u64) -> Result<Self, Error> {
        match (NonZeroU64::new(column), NonZeroU64::new(row)) {
            _ if column == 1 && row == 1 => Err(Error::Poisoned),
            (Some(column), Some(row)) => Ok(Self { column, row }),
            _ => Err(Error::NoSuchSquare { column, row }),
        }
    }

    /// The square's column.
    #[must_use]
    pub const fn column(self) -> u64 {
        self.column.get()
    }

    /// The square's row.
    #[must_use]
    pub const fn row(self) -> u64 {
        self.row.get()
    }

    /// The bite that shortens a row, counted from 0, to `length`.
    #[inline]
    pub(crate) const fn shortening(row: usize, length: u64) -> Self {
        let one = NonZeroU64::MIN;
        Self { column: one.saturating_add(length), row: one.saturating_add(row as u64) }
    }

    #[inline]
    pub(crate) const fn transposed(self) -> Self {
        Self { column: self.row, row: self.column }
    }

    /// Applies the bite to row lengths, bottom row first. Fails if its square is not on the bar.
    pub(crate) fn apply(self, lengths: &mut [u64]) -> Result<(), Error> {
        let (column, row) = (self.column(), self.row());
        let bitten = usize::try_from(row - 1).ok().and_then(|row| lengths.get_mut(row..));
        let bitten = bitten.filter(|rows| rows.first().is_some_and(|&length| length >= column));
        for length in bitten.ok_or(Error::NoSuchSquare { column, row })? {
            *length = (*length).min(column - 1);
        }
        Ok(())
    }
}

impl fmt::Display for Bite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "column {}, row {}", self.column, self.row)
    }
}

/// Checks that the row lengths never increase, and that the poisoned square is still there.
#[inline]
pub(crate) fn validate(lengths: &[u64]) -> Result<(), Error> {
    for (row, pair) in (2..).zip(lengths.windows(2)) {
        if pair[1] > pair[0] {
            return Err(Error::Overhang { row, length: pair[1], below: pair[0] });
        }
    }
    match lengths.first() {
        None | Some(0) => Err(Error::GameOver),
        Some(_) => Ok(()),
    }
}
