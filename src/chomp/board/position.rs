//! A position on any board. The board is a chocolate *bar*, whose bottom left square is poisoned. A
//! *bite* removes a square and all the squares above it and to its right.

use alloc::vec::Vec;
use core::fmt;

use crate::chomp::{Bite, Error};
use crate::chomp_rules::validate;
use crate::tables::Entry;
use crate::{Size, memory};

/// A position of any size. It always holds the poisoned square. It displays as its row lengths,
/// and parses from those or from a size.
///
/// ```
/// use presolved::chomp::{Bite, Position};
///
/// let left = Position::new(&[5, 5, 5, 5])?.after(Bite::new(3, 2)?)?;
/// assert_eq!(left.lengths(), [5, 2, 2, 2]);
/// # Ok::<(), presolved::chomp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) lengths: Vec<u64>,
}

impl Position {
    /// The most rows that a position may have. There is a limit because a position stores one
    /// number for each row.
    pub const MOST_ROWS: u64 = 1_000_000;

    /// The position with these row lengths, bottom row first.
    ///
    /// # Errors
    /// [`Error::Overhang`] if a row is longer than the one below it, [`Error::GameOver`] if there
    /// is no square, or [`Error::TooManyRows`].
    pub fn new(lengths: &[u64]) -> Result<Self, Error> {
        validate(lengths)?;
        let rows = lengths.partition_point(|&length| length > 0);
        let mut kept = room_for(rows as u64)?;
        kept.extend_from_slice(&lengths[..rows]);
        Ok(Self { lengths: kept })
    }

    /// The full rectangular bar of this size.
    ///
    /// # Errors
    /// [`Error::TooManyRows`].
    pub fn rectangle(size: Size) -> Result<Self, Error> {
        let mut lengths = room_for(size.rows())?;
        lengths.resize(size.rows() as usize, size.columns());
        Ok(Self { lengths })
    }

    /// The lengths of the non-empty rows, bottom row first.
    #[must_use]
    pub fn lengths(&self) -> &[u64] {
        &self.lengths
    }

    /// The smallest rectangle that holds the position.
    #[must_use]
    pub fn size(&self) -> Size {
        Size::new(self.lengths.len() as u64, self.lengths[0]).expect("a position is never empty")
    }

    /// The position that a bite leaves.
    ///
    /// # Errors
    /// [`Error::NoSuchSquare`] if the square is not on the bar.
    pub fn after(&self, bite: Bite) -> Result<Self, Error> {
        let Self { mut lengths } = Self::new(&self.lengths)?;
        bite.apply(&mut lengths)?;
        lengths.truncate(lengths.partition_point(|&length| length > 0));
        Ok(Self { lengths })
    }

    /// Whether the bar has a square at this column and row, which both count from 1. The poisoned
    /// square counts as a square.
    #[must_use]
    pub fn has_square(&self, column: u64, row: u64) -> bool {
        let row = row.checked_sub(1).and_then(|row| self.lengths.get(usize::try_from(row).ok()?));
        row.is_some_and(|length| (1..=*length).contains(&column))
    }

    /// Every legal bite, by rising row and then by rising column.
    pub fn bites(&self) -> impl DoubleEndedIterator<Item = Bite> + '_ {
        self.lengths.iter().enumerate().flat_map(|(row, &length)| {
            (u64::from(row == 0)..length).map(move |left| Bite::shortening(row, left))
        })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.lengths[0])?;
        self.lengths[1..].iter().try_for_each(|length| write!(f, " {length}"))
    }
}

impl From<Entry> for Position {
    fn from(entry: Entry) -> Self {
        Self { lengths: entry.lengths().collect() }
    }
}

/// Allocates an empty vector with room for this many rows. A tall position takes megabytes, so a
/// failed allocation is returned as an error.
fn room_for(rows: u64) -> Result<Vec<u64>, Error> {
    if rows > Position::MOST_ROWS {
        return Err(Error::TooManyRows { rows, most: Position::MOST_ROWS });
    }
    Ok(memory::with_capacity(rows as usize)?)
}
