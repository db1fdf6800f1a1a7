//! Saved tables: the answers for a whole board, as bytes. `docs/table.md` has the layout.
//!
//! A table is a list of 64-bit words. The same lookup code reads them wherever they are stored: in
//! the solver's memory, in bytes embedded in a program, or in a file that is read a page at a time.

#[cfg(feature = "std")]
mod building;
#[cfg(feature = "std")]
mod file;
pub(super) mod header;
pub(super) mod lookup;
pub(super) mod pages;
pub(super) mod rank_set;
pub(super) mod value_list;

use core::fmt;

use crate::chomp_rules::{Bite, Error, Outcome, validate};
#[cfg(feature = "std")]
pub use file::TableFile;
use header::Header;
pub use value_list::Values;

/// A saved table that is all in memory, as from `include_bytes!`. It needs no allocator.
///
/// Each lookup takes row lengths, bottom row first, and answers if they fit the table's board
/// either as they are or transposed. Otherwise it fails with [`Error::OutsideSavedTable`]. It fails
/// with [`Error::Overhang`] or [`Error::GameOver`] if the lengths are not a valid position.
///
/// ```
/// # #[cfg(feature = "std")] {
/// use presolved::chomp::{Outcome, Position, SavedTable, Solver};
///
/// let mut bytes = Vec::new();
/// Solver::new(1 << 30).solve(&Position::new(&[7; 4])?)?.save(&mut bytes)?;
///
/// let table = SavedTable::new(&bytes)?;
/// assert_eq!(table.outcome(&[4, 1, 1, 1])?, Outcome::Loss);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct SavedTable<'a> {
    pages: pages::Checked<'a>,
    header: Header,
}

impl<'a> SavedTable<'a> {
    /// Opens a table and verifies all its checksums. That reads every byte, so keep the result for
    /// later lookups.
    ///
    /// # Errors
    /// [`Error::SavedTable`] if the bytes are not a whole and undamaged table.
    pub fn new(bytes: &'a [u8]) -> Result<Self, Error> {
        let pages = pages::Checked::new(bytes)?;
        Ok(Self { pages, header: Header::read(pages)? })
    }

    /// Whether the player to move wins.
    ///
    /// # Errors
    /// See [`SavedTable`].
    pub fn outcome(&self, lengths: &[u64]) -> Result<Outcome, Error> {
        Ok(self.place(lengths)?.outcome()?)
    }

    /// Every bite that leaves a losing position, by rising row.
    ///
    /// # Errors
    /// See [`SavedTable`]. An item fails only if the table contradicts itself.
    pub fn winning_bites(
        &self,
        lengths: &[u64],
    ) -> Result<impl Iterator<Item = Result<Bite, Error>>, Error> {
        Ok(self.place(lengths)?.winning_bites()?.map(|bite| Ok(bite?)))
    }

    /// The position's *values*: the number of bites until the game ends, and the Grundy value.
    /// `None` if the table was saved without values.
    ///
    /// # Errors
    /// See [`SavedTable`].
    pub fn values(&self, lengths: &[u64]) -> Result<Option<Values>, Error> {
        Ok(self.place(lengths)?.values()?)
    }

    /// The quickest win or the longest defence. `None` if the table was saved without values, and
    /// when only the poisoned square is left.
    ///
    /// # Errors
    /// See [`SavedTable`].
    pub fn best_bite(&self, lengths: &[u64]) -> Result<Option<Bite>, Error> {
        Ok(self.place(lengths)?.best_bite()?)
    }

    fn place<'b>(
        &self,
        lengths: &'b [u64],
    ) -> Result<lookup::Placed<'b, pages::Checked<'a>>, Error> {
        validate(lengths)?;
        lookup::TableView { words: self.pages, header: self.header }.find(lengths)
    }
}

impl fmt::Debug for SavedTable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SavedTable").field("header", &self.header).finish_non_exhaustive()
    }
}
