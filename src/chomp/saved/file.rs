//! A saved table that is read a page at a time.

use std::any::Any;
use std::cell::RefCell;
use std::fmt;
use std::io::{self, Read, Seek, SeekFrom};

use super::header::Header;
use super::lookup::Table;
use super::pages::{PAGE_BYTES, PAGE_WORDS, Page, TableId, Words, word_in};
use crate::chomp::analysis::sources::Lookup;
use crate::chomp::{Analysis, Error, Rows, TableFault};

/// The most pages that are kept: 8 MB, which holds all of 16×16.
const KEPT_PAGES: u64 = 1 << 13;

/// A saved table in a file, for an [`Analyst`](crate::chomp::Analyst). A lookup reads only the
/// pages that it needs, and checks each, so it gives the right answer or [`Error::SavedTable`].
pub struct TableFile {
    pages: Pages,
    header: Header,
}

impl TableFile {
    /// Opens what [`Solution::save`](crate::chomp::Solution::save) wrote. It needs no buffer.
    ///
    /// # Errors
    /// [`Error::SavedTable`] if the file is no table, has the wrong length, or cannot be read.
    pub fn open(mut file: impl Read + Seek + Send + 'static) -> Result<Self, Error> {
        let mut first = Vec::with_capacity(PAGE_BYTES);
        file.rewind().map_err(unreadable)?;
        file.by_ref().take(PAGE_BYTES as u64).read_to_end(&mut first).map_err(unreadable)?;
        let bytes = file.seek(SeekFrom::End(0)).map_err(unreadable)?;
        let pages = Pages {
            table_id: TableId::open(&first, bytes)?,
            count: bytes / PAGE_BYTES as u64,
            file: RefCell::new(Box::new(file)),
            kept: RefCell::new(vec![None; KEPT_PAGES as usize]),
        };
        Ok(Self { header: Header::read(&pages)?, pages })
    }

    /// All that the table knows of a position.
    ///
    /// # Errors
    /// [`Error::OutsideSavedTable`] if it fits the board in neither orientation, or
    /// [`Error::SavedTable`].
    pub fn analyse(&self, rows: Rows) -> Result<Analysis, Error> {
        Lookup::File(self).analyse_alone(rows)
    }

    /// Writes a copy of the table, and checks each page on the way.
    ///
    /// # Errors
    /// Those of `output`, or [`io::ErrorKind::InvalidData`] with the table's [`TableFault`].
    pub fn save(&self, mut output: impl io::Write) -> io::Result<()> {
        let invalid = |fault| io::Error::new(io::ErrorKind::InvalidData, fault);
        (0..self.pages.count)
            .try_for_each(|number| output.write_all(&*self.pages.read(number).map_err(invalid)?))
    }

    pub(crate) fn table(&self) -> Table<impl Words> {
        Table { words: &self.pages, header: self.header }
    }
}

impl fmt::Debug for TableFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableFile").field("header", &self.header).finish_non_exhaustive()
    }
}

trait Storage: Read + Seek + Send + Any {}

impl<T: Read + Seek + Send + Any> Storage for T {}

fn read_at(storage: &mut dyn Storage, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
    // Forked processes share a file's offset, so one could move it between another's seek and read.
    #[cfg(unix)]
    if let Some(file) = (storage as &dyn Any).downcast_ref::<std::fs::File>() {
        return std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset);
    }
    storage.seek(SeekFrom::Start(offset))?;
    storage.read_exact(bytes)
}

struct Pages {
    table_id: TableId,
    count: u64,
    file: RefCell<Box<dyn Storage>>,
    kept: RefCell<Vec<Slot>>,
}

/// A checked page and its number, which also decides its slot.
type Slot = Option<(u64, Box<Page>)>;

impl Pages {
    #[cold]
    fn read(&self, number: u64) -> Result<Box<Page>, TableFault> {
        if number >= self.count {
            return Err(TableFault::Damaged);
        }
        let mut page = Box::new([0; PAGE_BYTES]);
        let offset = number * PAGE_BYTES as u64;
        read_at(&mut **self.file.borrow_mut(), offset, &mut *page).map_err(unreadable)?;
        self.table_id.check(&page, number)?;
        Ok(page)
    }
}

impl Words for &Pages {
    #[inline(always)]
    fn word(self, index: u64) -> Result<u64, TableFault> {
        let number = index / PAGE_WORDS;
        let mut kept = self.kept.borrow_mut();
        let slot = (number % KEPT_PAGES) as usize;
        let page = match &mut kept[slot] {
            Some((kept, page)) if *kept == number => page,
            slot => &mut slot.insert((number, self.read(number)?)).1,
        };
        Ok(word_in(page, index % PAGE_WORDS))
    }
}

fn unreadable(cause: io::Error) -> TableFault {
    match cause.kind() {
        io::ErrorKind::UnexpectedEof => TableFault::Truncated,
        kind => TableFault::Unreadable(kind),
    }
}
