//! Stores a saved table's 64-bit words in pages. The last word of each page is its *seal*, which
//! holds the page's checksum and the checksum of the table's first page.

#[cfg(feature = "std")]
use std::io::{self, Write};

use crate::chomp::TableFault;

/// A lookup reads a few words from each of many pages, so pages are small.
pub const PAGE_BYTES: usize = 1024;
/// The words in a page, before its seal.
pub const PAGE_WORDS: u64 = PAGE_BYTES as u64 / 8 - 1;

/// The file's first word. As in PNG, a transfer that treats the file as text changes these bytes,
/// so the damage is detected.
pub const MAGIC: [u8; 8] = *b"\x89CHOMP\r\n";
/// The format's version, which is the file's second word. The third word is the number of words in
/// the table.
pub const VERSION: u64 = 1;

pub type Page = [u8; PAGE_BYTES];

/// A handle on a table's words, wherever they are kept.
pub trait Words: Copy {
    /// Reads the word at `index`. An index past the last page gives [`TableFault::Damaged`].
    fn word(self, index: u64) -> Result<u64, TableFault>;

    /// The same as [`word`](Self::word), for the words of the table's header. A lookup reads those
    /// for every bite that it tries, so an implementation may cache them separately.
    #[inline(always)]
    fn header_word(self, index: u64) -> Result<u64, TableFault> {
        self.word(index)
    }

    /// Returns a faster handle on the `length` words from `start` on, if one is available. The new
    /// handle numbers those words from 0, and is valid until this handle is used again.
    #[inline(always)]
    fn slice(self, _start: u64, _length: u64) -> Result<Option<impl Words>, TableFault> {
        Ok(None::<Self>)
    }

    /// The number in the `width` bits, at most 63, that start `at` bits after word `origin`.
    #[inline(always)]
    fn field(self, origin: u64, at: u64, width: u32) -> Result<u64, TableFault> {
        let (index, shift) = (origin.saturating_add(at / 64), (at % 64) as u32);
        // If the field ends in its first word, `next` is that same word. Reading it twice is
        // quicker than a branch.
        let next = self.word(index.saturating_add((shift + width > 64).into()))?;
        let both = u128::from(next) << 64 | u128::from(self.word(index)?);
        Ok((both >> shift) as u64 & ((1 << width) - 1))
    }
}

impl Words for &[u64] {
    #[inline]
    fn word(self, index: u64) -> Result<u64, TableFault> {
        let word = usize::try_from(index).ok().and_then(|index| self.get(index));
        word.copied().ok_or(TableFault::Damaged)
    }
}

#[inline]
pub fn word_in(page: &Page, index: u64) -> u64 {
    u64::from_le_bytes(page.as_chunks().0[index as usize])
}

/// The checksum of a table's first page. Every seal includes it, so a page from another table is
/// detected.
#[derive(Clone, Copy)]
pub struct TableId(u32);

impl TableId {
    /// Checks the start of a file, and that the length it declares matches `total_bytes`. `first`
    /// holds the first page, or the whole file if that is shorter.
    pub fn open(first: &[u8], total_bytes: u64) -> Result<Self, TableFault> {
        if first.is_empty() || !MAGIC.starts_with(&first[..first.len().min(MAGIC.len())]) {
            return Err(TableFault::Foreign);
        }
        let page = first.first_chunk().ok_or(TableFault::Truncated)?;
        let table_id = Self(checksum(page, 0));
        table_id.check(page, 0)?;
        if word_in(page, 1) != VERSION {
            return Err(TableFault::Version(word_in(page, 1)));
        }
        let expected = word_in(page, 2).div_ceil(PAGE_WORDS).saturating_mul(PAGE_BYTES as u64);
        match total_bytes.cmp(&expected) {
            core::cmp::Ordering::Less => Err(TableFault::Truncated),
            core::cmp::Ordering::Equal => Ok(table_id),
            core::cmp::Ordering::Greater => Err(TableFault::Damaged),
        }
    }

    pub fn check(self, page: &Page, number: u64) -> Result<(), TableFault> {
        let is_sealed = word_in(page, PAGE_WORDS) == self.seal(page, number);
        if is_sealed { Ok(()) } else { Err(TableFault::Damaged) }
    }

    fn seal(self, page: &Page, number: u64) -> u64 {
        u64::from(self.0) << 32 | u64::from(checksum(page, number))
    }
}

/// The CRC-32 of a page without its seal. It is seeded with the page's number, so a page in the
/// wrong place fails its check too.
fn checksum(page: &Page, number: u64) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(number as u32);
    hasher.update(&page[..PAGE_BYTES - 8]);
    hasher.finalize()
}

/// Writes a table's words as sealed pages.
#[cfg(feature = "std")]
pub fn write(words: &[u64], output: impl Write) -> io::Result<()> {
    let mut output = io::BufWriter::with_capacity(256 * PAGE_BYTES, output);
    let mut table_id = None;
    for (words, number) in words.chunks(PAGE_WORDS as usize).zip(0..) {
        let mut page = [0; PAGE_BYTES];
        let slots = page.as_chunks_mut().0.iter_mut();
        slots.zip(words).for_each(|(slot, word)| *slot = word.to_le_bytes());
        let seal = table_id.get_or_insert_with(|| TableId(checksum(&page, 0))).seal(&page, number);
        page[PAGE_BYTES - 8..].copy_from_slice(&seal.to_le_bytes());
        output.write_all(&page)?;
    }
    output.flush()
}

/// Pages in memory, whose seals have all been verified.
#[derive(Clone, Copy)]
pub struct Checked<'a>(&'a [Page]);

impl<'a> Checked<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, TableFault> {
        let table_id = TableId::open(bytes, bytes.len() as u64)?;
        let (pages, _) = bytes.as_chunks();
        pages.iter().zip(0..).try_for_each(|(page, number)| table_id.check(page, number))?;
        Ok(Self(pages))
    }
}

impl Words for Checked<'_> {
    #[inline]
    fn word(self, index: u64) -> Result<u64, TableFault> {
        let page = usize::try_from(index / PAGE_WORDS).ok().and_then(|page| self.0.get(page));
        Ok(word_in(page.ok_or(TableFault::Damaged)?, index % PAGE_WORDS))
    }
}
