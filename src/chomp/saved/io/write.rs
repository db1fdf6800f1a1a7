//! Writes a table: its header as words, and then all its words as pages.

use std::io::{self, Write};

use crate::chomp::saved::header::{Content, FIXED_WORDS, Header, LOSING, VALUES};
use crate::chomp::saved::pages::{MAGIC, PAGE_BYTES, PAGE_WORDS, TableId, VERSION, checksum};

/// The words in the header of a table whose ranked positions have rows of at most these lengths.
pub fn header_words(caps: &[u64]) -> u64 {
    FIXED_WORDS + caps.iter().map(|cap| cap + 3).sum::<u64>()
}

/// Starts a table, whose content then follows. `start` gives what a row of some length adds to a
/// position's rank.
pub fn begin(
    words: &mut Vec<u64>,
    board: &[u64],
    caps: &[u64],
    start: impl Fn(usize, usize) -> u64,
    content: Content,
) -> Header {
    let (rows, longest_bottom, origin) = (board.len() as u64, caps[0], header_words(caps));
    let (kind, width) = match content {
        Content::Losing(set) => (LOSING, set.bucket_bits),
        Content::Values(layout) => (VALUES, layout.width),
    };
    words.extend([u64::from_le_bytes(MAGIC), VERSION, 0]);
    words.extend([kind, width.into(), rows, longest_bottom, origin]);
    let mut starts = FIXED_WORDS + 2 * rows;
    for (&length, cap) in board.iter().zip(caps) {
        words.extend([length, starts]);
        starts += cap + 1;
    }
    for (row, &cap) in caps.iter().enumerate() {
        words.extend((0..=cap as usize).map(|length| start(row, length)));
    }
    Header { content, rows, longest_bottom, origin }
}

/// Records the table's length, once its content is whole.
pub fn end(words: &mut [u64]) {
    words[2] = words.len() as u64;
}

pub fn pages(words: &[u64], output: impl Write) -> io::Result<()> {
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
