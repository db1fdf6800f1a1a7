//! Every position of 3×100 Chomp, solved at build time.
//!
//! An [`Entry`] is a position that the table covers. Each of its answers takes at most four hash
//! lookups in static data: no search, no set-up and no allocation.
//!
//! ```
//! use presolved::chomp::{Bite, Outcome};
//! use presolved::tables::Entry;
//!
//! let entry = Entry::new(&[97, 64, 35])?;
//! assert_eq!(entry.outcome(), Outcome::Win);
//! assert_eq!(entry.best_bite(), Some(Bite::new(51, 1)?));
//! assert_eq!((entry.plies(), entry.grundy()), (113, 65));
//! # Ok::<(), presolved::chomp::Error>(())
//! ```

// `build.rs` also compiles `keys.rs`, and some of that file's items are used only there.
#[allow(dead_code)]
mod keys;
mod lookup;

use crate::chomp_rules::{self, Bite, Error, Outcome, TABLE};
use keys::{LONGEST_ROW, Rows};

/// The table covers positions of at most this many rows and [`COLUMNS`] columns, and their
/// transposes.
pub const ROWS: u64 = TABLE.rows();

/// The table covers positions of at most [`ROWS`] rows and this many columns, and their
/// transposes.
pub const COLUMNS: u64 = TABLE.columns();

// `build.rs` cannot use the library, so `keys` repeats the board's size. The two must agree.
const _: () = assert!(COLUMNS == LONGEST_ROW as u64 && ROWS == size_of::<Rows>() as u64);

/// A position that the table covers. Every answer is for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    rows: Rows,
    /// Whether `rows` holds the heights of the columns instead. That is how a position of more than
    /// three rows is stored.
    transposed: bool,
}

impl Entry {
    /// The position with these row lengths, bottom row first.
    ///
    /// # Errors
    /// [`Error::Overhang`] or [`Error::GameOver`] if the lengths are not a valid position, and
    /// [`Error::OutsideTable`] if the position fits neither 3×100 nor 100×3.
    ///
    /// ```
    /// use presolved::{chomp::Error, tables::Entry};
    ///
    /// assert!(Entry::new(&[3; 100]).is_ok());
    /// assert!(matches!(Entry::new(&[5, 7]), Err(Error::Overhang { row: 2, .. })));
    /// assert!(matches!(Entry::new(&[4; 4]), Err(Error::OutsideTable { .. })));
    /// ```
    #[inline(always)]
    pub fn new(lengths: &[u64]) -> Result<Self, Error> {
        chomp_rules::validate(lengths)?;
        let length = |row: usize| lengths.get(row).copied().unwrap_or(0);
        let height = |column: usize| lengths.partition_point(|&length| length > column as u64);
        if length(ROWS as usize) == 0 && length(0) <= COLUMNS {
            Ok(Self { rows: [0, 1, 2].map(|row| length(row) as u8), transposed: false })
        } else if length(COLUMNS as usize) == 0 && length(0) <= ROWS {
            Ok(Self { rows: [0, 1, 2].map(|column| height(column) as u8), transposed: true })
        } else {
            Err(Error::OutsideTable { rows: height(0) as u64, columns: length(0) })
        }
    }

    /// The lengths of the non-empty rows, bottom row first.
    pub fn lengths(self) -> impl Iterator<Item = u64> {
        let length = move |row: u8| match self.transposed {
            true => self.rows.iter().filter(|&&height| height > row).count() as u64,
            false => self.rows.get(usize::from(row)).map_or(0, |&length| length.into()),
        };
        (0..LONGEST_ROW).map(length).take_while(|&length| length > 0)
    }

    /// Whether the player to move wins.
    #[must_use]
    pub fn outcome(self) -> Outcome {
        match lookup::losing_lengths(self.rows)[0] == self.rows[0] {
            true => Outcome::Loss,
            false => Outcome::Win,
        }
    }

    /// Every bite that leaves a losing position, by rising row. There are at most three.
    ///
    /// ```
    /// let entry = presolved::tables::Entry::new(&[3, 2, 1])?;
    /// let bites: Vec<_> = entry.winning_bites().map(|it| (it.column(), it.row())).collect();
    /// assert_eq!(bites, [(3, 1), (2, 2), (1, 3)]);
    /// # Ok::<(), presolved::chomp::Error>(())
    /// ```
    #[inline]
    pub fn winning_bites(self) -> impl Iterator<Item = Bite> {
        let mut bites = self.winning_bite_by_row();
        if self.transposed {
            bites.sort_unstable_by_key(|bite| bite.map(Bite::row));
        }
        bites.into_iter().flatten()
    }

    /// The quickest win or the longest defence. `None` when only the poisoned square is left.
    #[must_use]
    pub fn best_bite(self) -> Option<Bite> {
        if let Some((_, bite)) = self.quickest_win() {
            return Some(bite);
        }
        let defence = lookup::defence(self.rows);
        (defence.plies > 0).then(|| self.bite(defence.row.into(), defence.length))
    }

    /// The number of bites until only the poisoned square is left, when the winner hurries and
    /// the loser stalls.
    #[must_use]
    pub fn plies(self) -> u64 {
        let plies = self.quickest_win().map(|(plies, _)| plies);
        plies.unwrap_or_else(|| lookup::defence(self.rows).plies).into()
    }

    /// The Grundy value of the game in which the poisoned square cannot be bitten. It is 0 exactly
    /// when the position loses.
    #[must_use]
    pub fn grundy(self) -> u64 {
        lookup::grundy(self.rows).into()
    }

    /// The position that a bite leaves.
    ///
    /// # Errors
    /// [`Error::NoSuchSquare`] if the square is not on the bar.
    ///
    /// ```
    /// use presolved::{chomp::Bite, tables::Entry};
    ///
    /// let left = Entry::new(&[3, 3, 3])?.after(Bite::new(2, 2)?)?;
    /// assert_eq!(left, Entry::new(&[3, 1, 1])?);
    /// # Ok::<(), presolved::chomp::Error>(())
    /// ```
    pub fn after(self, bite: Bite) -> Result<Self, Error> {
        let mut lengths = [0; LONGEST_ROW as usize];
        lengths.iter_mut().zip(self.lengths()).for_each(|(slot, length)| *slot = length);
        bite.apply(&mut lengths)?;
        Self::new(&lengths)
    }

    #[inline]
    fn winning_bite_by_row(self) -> [Option<Bite>; 3] {
        let lengths = lookup::losing_lengths(self.rows);
        [0, 1, 2].map(|row| (lengths[row] < self.rows[row]).then_some(self.bite(row, lengths[row])))
    }

    fn quickest_win(self) -> Option<(u8, Bite)> {
        self.wins().min_by_key(|&(plies, bite)| (plies, bite.row()))
    }

    /// Each winning bite, paired with the number of moves that the game lasts if that bite is
    /// played. The count includes the bite itself.
    pub(crate) fn wins(self) -> impl Iterator<Item = (u8, Bite)> {
        (0..).zip(lookup::losing_lengths(self.rows)).filter_map(move |(row, length)| {
            let left =
                (length < self.rows[row]).then(|| keys::shortened(self.rows, row, length))?;
            Some((lookup::defence(left).plies + 1, self.bite(row, length)))
        })
    }

    #[inline]
    fn bite(self, row: usize, length: u8) -> Bite {
        let bite = Bite::shortening(row, length.into());
        if self.transposed { bite.transposed() } else { bite }
    }
}

// These methods serve only the table exports and the tools for the programming-contest version of
// 3×100 Chomp, and both need `std`.
#[cfg(feature = "std")]
impl Entry {
    /// Every position of the 3×100 board, in lexicographic order of row lengths.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        keys::positions().map(|rows| Self { rows, transposed: false })
    }

    /// The three lengths that the table is keyed by.
    pub(crate) fn rows(self) -> [u64; 3] {
        self.rows.map(u64::from)
    }

    /// The winning bite that the contest's official answers give: the one in row 1, else row 3,
    /// else row 2. For a position of more than three rows, that order applies to columns instead.
    /// Returns `None` if the position loses.
    #[inline]
    pub(crate) fn official_bite(self) -> Option<Bite> {
        use core::hint::select_unpredictable;

        let lengths = lookup::losing_lengths(self.rows);
        let wins = |row: usize| lengths[row] < self.rows[row];
        let row = select_unpredictable(wins(0), 0, select_unpredictable(wins(2), 2, 1));
        wins(row).then(|| self.bite(row, lengths[row]))
    }
}
