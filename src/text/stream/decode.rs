//! Drops a byte-order mark, and turns UTF-16 into UTF-8.

use std::io::{self, Read};

/// A reader of UTF-8. It asks its source for more only when it has nothing to give, so it never
/// waits for a reply that is not needed yet.
pub struct Decoder<'a> {
    source: Box<dyn Read + 'a>,
    encoding: Option<Encoding>,
    /// Bytes that were read but are not decoded yet.
    held: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

const MARKS: [(&[u8], Encoding); 3] = [
    (b"\xef\xbb\xbf", Encoding::Utf8),
    (b"\xff\xfe", Encoding::Utf16(u16::from_le_bytes)),
    (b"\xfe\xff", Encoding::Utf16(u16::from_be_bytes)),
];

impl<'a> Decoder<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        Self { source, encoding: None, held: Vec::new() }
    }

    /// Fills part of `buffer`, which must hold at least 64 bytes. Returns 0 only at the end.
    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = match self.encoding {
                Some(Encoding::Utf8) => return self.read_source(buffer),
                // A third, because two bytes can decode to three, and a few may be held.
                _ => {
                    let share = buffer.len() / 3;
                    self.read_source(&mut buffer[..share])?
                }
            };
            if self.encoding.is_none() && self.held.is_empty() && buffer[0].is_ascii() {
                self.encoding = Some(Encoding::Utf8);
                return Ok(count);
            }
            self.held.extend_from_slice(&buffer[..count]);
            let decoded = self.decode(buffer, count == 0);
            if decoded > 0 || count == 0 {
                return Ok(decoded);
            }
        }
    }

    fn read_source(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.source.read(buffer) {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }

    /// Moves as much as it can from `held` into `buffer`.
    fn decode(&mut self, buffer: &mut [u8], at_end: bool) -> usize {
        match self.encoding.or_else(|| self.take_mark(at_end)) {
            None => 0,
            Some(Encoding::Utf8) => {
                buffer[..self.held.len()].copy_from_slice(&self.held);
                std::mem::take(&mut self.held).len()
            }
            Some(Encoding::Utf16(unit)) => {
                let mut units: Vec<u16> =
                    self.held.as_chunks().0.iter().copied().map(unit).collect();
                if !at_end {
                    units.pop_if(|last| (0xd800..0xdc00).contains(last));
                }
                self.held.drain(..2 * units.len());
                let mut text = String::from_utf16_lossy(&units);
                if at_end && self.held.pop().is_some() {
                    text.push(char::REPLACEMENT_CHARACTER);
                }
                buffer[..text.len()].copy_from_slice(text.as_bytes());
                text.len()
            }
        }
    }

    /// Settles the encoding, unless `held` may still grow into a mark.
    fn take_mark(&mut self, at_end: bool) -> Option<Encoding> {
        if let Some(&(mark, encoding)) = MARKS.iter().find(|(mark, _)| self.held.starts_with(mark))
        {
            self.held.drain(..mark.len());
            self.encoding = Some(encoding);
        } else if at_end || !MARKS.iter().any(|(mark, _)| mark.starts_with(&self.held)) {
            self.encoding = Some(Encoding::Utf8);
        }
        self.encoding
    }
}
