//! A position on any board.

use super::{Bite, Error, validate};
use crate::Size;
use crate::tables::Entry;

/// A position of any size. It always holds the poisoned square.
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
    lengths: Vec<u64>,
}

impl Position {
    /// The most rows in a position, which stores a number for each.
    pub const MOST_ROWS: u64 = 1_000_000;

    /// The position with these row lengths, bottom row first.
    ///
    /// # Errors
    /// [`Error::Overhang`] or [`Error::GameOver`] if the lengths are no position, and
    /// [`Error::TooManyRows`].
    pub fn new(lengths: &[u64]) -> Result<Self, Error> {
        validate(lengths)?;
        let rows = lengths.partition_point(|&length| length > 0);
        check_rows(rows as u64)?;
        Ok(Self { lengths: lengths[..rows].to_vec() })
    }

    /// The whole bar of a size.
    ///
    /// # Errors
    /// [`Error::TooManyRows`].
    pub fn rectangle(size: Size) -> Result<Self, Error> {
        check_rows(size.rows())?;
        Ok(Self { lengths: vec![size.columns(); size.rows() as usize] })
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
        let mut lengths = self.lengths.clone();
        bite.apply(&mut lengths)?;
        Self::new(&lengths)
    }
}

impl From<Entry> for Position {
    fn from(entry: Entry) -> Self {
        Self { lengths: entry.lengths().collect() }
    }
}

fn check_rows(rows: u64) -> Result<(), Error> {
    if rows > Position::MOST_ROWS {
        return Err(Error::TooManyRows { rows, most: Position::MOST_ROWS });
    }
    Ok(())
}
