//! A saved table that is read a page at a time.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fmt;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::ControlFlow;

use super::header::{self, Header};
use super::lookup::Table;
use super::pages::{PAGE_BYTES, PAGE_WORDS, Page, TableId, Words, word_in};
use crate::chomp::analysis::{every, sources::Lookup};
use crate::chomp::{Analysis, Error, Position, Rows, Source, TableFault};
use crate::memory::{self, OutOfMemory};

/// The most pages that are kept: 8 MB, which holds all of 16×16.
const KEPT_PAGES: usize = 1 << 13;
/// The most words of the header that are kept apart: 1 MB, which holds that of 3×40,000.
const KEPT_HEADER_WORDS: u64 = 1 << 17;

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

    /// All that the table knows of a position.
    ///
    /// # Errors
    /// [`Error::OutsideSavedTable`] if it fits the board in neither orientation, or
    /// [`Error::SavedTable`].
    pub fn analyse(&self, rows: Rows) -> Result<Analysis, Error> {
        Lookup::File(self).analyse_alone(rows)
    }

    /// The board that was solved. A tall one was saved on its side, with rows and columns exchanged.
    ///
    /// # Errors
    /// [`Error::SavedTable`].
    pub fn board(&self) -> Result<Position, Error> {
        let lengths =
            (0..self.header.rows as usize).map(|row| header::board_length(&self.pages, row));
        Position::new(&lengths.collect::<Result<Vec<_>, _>>()?)
            .map_err(|_| TableFault::Damaged.into())
    }

    /// Visits the analysis of every position that fits in `board`, in lexicographic order and each with
    /// all of the board's rows, until the visitor breaks. That is far faster than one by one.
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
    /// Those of `output`, or [`io::ErrorKind::InvalidData`] with the table's [`TableFault`].
    pub fn save(&self, mut output: impl io::Write) -> io::Result<()> {
        let invalid = |fault| io::Error::new(io::ErrorKind::InvalidData, fault);
        (0..self.pages.count)
            .try_for_each(|number| output.write_all(&self.pages.read(number).map_err(invalid)?))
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
    /// Page `n` is kept in slot `n % KEPT_PAGES`. This is one more than the number of the page in
    /// each slot, or 0 if the slot is empty.
    numbers: Box<[Cell<u64>; KEPT_PAGES]>,
    /// The words of the pages in the slots, end to end and without their seals, which were checked.
    kept: Vec<Cell<u64>>,
    /// Each word of the header that has been read, and 0 for the others.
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

    /// Makes sure that a page is kept, and gives the place of its first word.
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

    /// Two pages in a row have slots in a row, unless the slots wrap around between them.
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
