//! Reads a saved table, which is a file of the answers for every position of one board. The file is
//! a list of 64-bit *words* that begins with a header. It is divided into *pages*, each with a
//! checksum, and is read a page at a time.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fmt;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::ControlFlow;

use super::header::{self, Header};
use super::lookup::TableView;
use super::pages::{PAGE_BYTES, PAGE_WORDS, Page, TableId, Words, word_in};
use crate::chomp::analysis::{every, sources::Lookup};
use crate::chomp::{Analysis, Error, Position, Rows, Source, TableFault};
use crate::memory::{self, OutOfMemory};

/// The most pages that are cached. They take 8 MB, which is enough for the whole table of 16×16.
const KEPT_PAGES: usize = 1 << 13;
/// The most header words that are cached, separately from the pages. They take 1 MB, which is
/// enough for the whole header of 3×40,000.
const KEPT_HEADER_WORDS: u64 = 1 << 17;

/// A saved table in a file, for use by an [`Analyst`](crate::chomp::Analyst). A lookup reads only
/// the pages that it needs, and verifies the checksum of each. A damaged page therefore gives
/// [`Error::SavedTable`], and not a wrong answer.
pub struct TableFile {
    pages: Pages,
    header: Header,
}

impl TableFile {
    /// Opens a table that [`Solution::save`](crate::chomp::Solution::save) wrote. Pages are cached,
    /// so `file` need not be buffered.
    ///
    /// # Errors
    /// [`Error::SavedTable`] if the file is not a saved table, has the wrong length, or cannot be
    /// read.
    pub fn open(mut file: impl Read + Seek + Send + 'static) -> Result<Self, Error> {
        let bytes = file.seek(SeekFrom::End(0)).map_err(unreadable)?;
        let mut first = vec![0; bytes.min(PAGE_BYTES as u64) as usize];
        read_at(&mut file, 0, &mut first).map_err(unreadable)?;
        let count = bytes / PAGE_BYTES as u64;
        let mut pages = Pages {
            table_id: TableId::open(&first, bytes)?,
            count,
            file: RefCell::new(Box::new(file)),
            numbers: bytemuck::try_zeroed_box().map_err(|()| OutOfMemory::of::<u64>(KEPT_PAGES))?,
            kept: memory::zeroed((count.min(KEPT_PAGES as u64) * PAGE_WORDS) as usize)?,
            header_words: Vec::new(),
        };
        let header = Header::read(&pages)?;
        pages.header_words = memory::zeroed(header.origin.min(KEPT_HEADER_WORDS) as usize)?;
        Ok(Self { pages, header })
    }

    /// Returns everything that the table says about a position.
    ///
    /// # Errors
    /// [`Error::OutsideSavedTable`] if the position fits the table's board in neither orientation,
    /// or [`Error::SavedTable`].
    pub fn analyse(&self, rows: Rows) -> Result<Analysis, Error> {
        Lookup::File(self).analyse_alone(rows)
    }

    /// Returns the board that was solved. A board that was taller than it was wide is saved and
    /// returned transposed.
    ///
    /// # Errors
    /// [`Error::SavedTable`].
    pub fn board(&self) -> Result<Position, Error> {
        let lengths =
            (0..self.header.rows as usize).map(|row| header::board_length(&self.pages, row));
        Position::new(&lengths.collect::<Result<Vec<_>, _>>()?)
            .map_err(|_| TableFault::Damaged.into())
    }

    /// Visits the analysis of every position that fits in `board`, in lexicographic order, until
    /// the visitor breaks. Each position is padded with empty rows to the height of the board. This
    /// is far faster than calling [`analyse`](Self::analyse) on each.
    ///
    /// # Errors
    /// [`Error::OutsideSavedTable`] if that board does not fit, or [`Error::NoValues`]. Also
    /// [`Error::SavedTable`].
    pub fn for_each_analysis(
        &self,
        board: &Position,
        visit: impl FnMut(&Analysis) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        every::for_each_analysis(self.table(), Source::File, board, visit)
    }

    /// Writes a copy of the table, and checks each page on the way.
    ///
    /// # Errors
    /// Any error from writing to `output`, or [`io::ErrorKind::InvalidData`] with a [`TableFault`]
    /// inside if the table cannot be read or is damaged.
    pub fn save(&self, mut output: impl io::Write) -> io::Result<()> {
        let invalid = |fault| io::Error::new(io::ErrorKind::InvalidData, fault);
        (0..self.pages.count)
            .try_for_each(|number| output.write_all(&self.pages.read(number).map_err(invalid)?))
    }

    pub(crate) fn table(&self) -> TableView<impl Words> {
        TableView { words: &self.pages, header: self.header }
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
    // A positional read does not use that offset.
    #[cfg(unix)]
    if let Some(file) = (storage as &dyn Any).downcast_ref::<std::fs::File>() {
        return std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset);
    }
    storage.seek(SeekFrom::Start(offset))?;
    storage.read_exact(bytes)
}

/// A table's file, with a direct-mapped cache of its pages.
struct Pages {
    table_id: TableId,
    count: u64,
    file: RefCell<Box<dyn Storage>>,
    /// For each slot of the cache, 1 plus the number of the page in it, or 0 if it is empty. Page
    /// `n` can only be in slot `n % KEPT_PAGES`.
    numbers: Box<[Cell<u64>; KEPT_PAGES]>,
    /// The words of the cached pages, slot after slot. Their checksums were verified when they were
    /// loaded, and are not stored.
    kept: Vec<Cell<u64>>,
    /// A cache of the header's words. An entry of 0 is treated as not yet read.
    header_words: Vec<Cell<u64>>,
}

impl Pages {
    fn read(&self, number: u64) -> Result<Page, TableFault> {
        if number >= self.count {
            return Err(TableFault::Damaged);
        }
        let (mut page, offset) = ([0; PAGE_BYTES], number * PAGE_BYTES as u64);
        read_at(&mut **self.file.borrow_mut(), offset, &mut page).map_err(unreadable)?;
        self.table_id.check(&page, number)?;
        Ok(page)
    }

    /// Loads a page unless it is cached, and returns the index of its first word in `kept`.
    #[inline(always)]
    fn keep(&self, number: u64) -> Result<usize, TableFault> {
        let slot = (number % KEPT_PAGES as u64) as usize;
        if self.numbers[slot].get() != number + 1 {
            self.load(number, slot)?;
        }
        Ok(slot * PAGE_WORDS as usize)
    }

    #[cold]
    fn load(&self, number: u64, slot: usize) -> Result<(), TableFault> {
        let page = self.read(number)?;
        let words = self.kept[slot * PAGE_WORDS as usize..].iter().zip(0..PAGE_WORDS);
        words.for_each(|(word, index)| word.set(word_in(&page, index)));
        self.numbers[slot].set(number + 1);
        Ok(())
    }
}

impl Words for &Pages {
    #[inline(always)]
    fn word(self, index: u64) -> Result<u64, TableFault> {
        Ok(self.kept[self.keep(index / PAGE_WORDS)? + (index % PAGE_WORDS) as usize].get())
    }

    #[inline(always)]
    fn header_word(self, index: u64) -> Result<u64, TableFault> {
        match usize::try_from(index).ok().and_then(|index| self.header_words.get(index)) {
            Some(known) if known.get() != 0 => Ok(known.get()),
            Some(known) => self.word(index).inspect(|&word| known.set(word)),
            None => self.word(index),
        }
    }

    /// Returns the words directly from the cache, if they span at most two pages. Consecutive pages
    /// are in adjacent slots, unless the first is in the last slot, in which case this returns
    /// `None`.
    #[inline(always)]
    fn slice(self, start: u64, length: u64) -> Result<Option<impl Words>, TableFault> {
        let (first, skipped) = (start / PAGE_WORDS, start % PAGE_WORDS);
        if length > 2 * PAGE_WORDS - skipped {
            return Ok(None);
        }
        self.keep(first + u64::from(skipped + length > PAGE_WORDS))?;
        let place = self.keep(first)? + skipped as usize;
        Ok(self.kept.get(place..place + length as usize))
    }
}

impl Words for &[Cell<u64>] {
    #[inline(always)]
    fn word(self, index: u64) -> Result<u64, TableFault> {
        let word = usize::try_from(index).ok().and_then(|index| self.get(index));
        word.map(Cell::get).ok_or(TableFault::Damaged)
    }
}

fn unreadable(cause: io::Error) -> TableFault {
    match cause.kind() {
        io::ErrorKind::UnexpectedEof => TableFault::Truncated,
        kind => TableFault::Unreadable(kind),
    }
}
