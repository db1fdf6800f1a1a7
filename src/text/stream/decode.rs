//! Turns a stream into UTF-8. A byte-order mark selects UTF-16, and invalid bytes become U+FFFD.
//!
//! The standard library does the decoding. The decoder of `encoding_rs` would link the tables of
//! every legacy encoding, which add over 100 kB to the browser page.

use std::borrow::Cow;
use std::io::{self, Read};
use std::ops::Range;

use encoding_rs::{UTF_16BE, UTF_16LE};

/// A whole file as the text that a [`Reader`](super::Reader) sees in it.
#[must_use]
pub fn decode(file: &[u8]) -> Cow<'_, str> {
    let (encoding, mark_length) = Encoding::of(file);
    encoding.decode(&file[mark_length..])
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    /// The function joins two bytes in the file's byte order.
    Utf16(fn([u8; 2]) -> u16),
}

impl Encoding {
    /// The encoding of a file that starts with these bytes, and the length of its byte-order mark.
    fn of(start: &[u8]) -> (Self, usize) {
        match encoding_rs::Encoding::for_bom(start) {
            Some((it, length)) if it == UTF_16LE => (Self::Utf16(u16::from_le_bytes), length),
            Some((it, length)) if it == UTF_16BE => (Self::Utf16(u16::from_be_bytes), length),
            mark => (Self::Utf8, mark.map_or(0, |(_, length)| length)),
        }
    }

    fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        let Self::Utf16(unit) = self else {
            // The strict function is much faster than the lossy one.
            return str::from_utf8(bytes)
                .map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from);
        };
        let (pairs, odd_byte) = bytes.as_chunks();
        let characters = char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).map(Result::ok);
        let characters = characters.chain(odd_byte.iter().map(|_| None));
        characters.map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    }

    /// The bytes that `decode` gives. Nearly all input is ASCII, which is quicker to check.
    fn utf8_of(self, bytes: &[u8]) -> Cow<'_, [u8]> {
        match self {
            Self::Utf8 if bytes.is_ascii() => bytes.into(),
            _ => self.decode(bytes).into_owned().into_bytes().into(),
        }
    }

    /// How many bytes at the end start a character that later bytes may finish.
    fn unfinished(self, bytes: &[u8]) -> usize {
        let Self::Utf16(unit) = self else {
            let is_cut_short = |&length: &usize| {
                str::from_utf8(&bytes[bytes.len() - length..])
                    .is_err_and(|error| error.error_len().is_none())
            };
            return (1..=bytes.len().min(3)).find(is_cut_short).unwrap_or(0);
        };
        let (pairs, odd_byte) = bytes.as_chunks();
        let is_high_surrogate = |&pair| (0xd800..0xdc00).contains(&unit(pair));
        odd_byte.len() + if pairs.last().is_some_and(is_high_surrogate) { 2 } else { 0 }
    }
}

/// `encoding_rs_io` does this job too, but it waits for three bytes, and a dialogue may send two.
pub struct Decoder<'a> {
    source: Box<dyn Read + 'a>,
    has_ended: bool,
    bytes: Box<[u8]>,
    /// The part of `bytes` that has been read but not decoded.
    waiting: Range<usize>,
    /// `None` while the bytes so far could be the start of a byte-order mark.
    encoding: Option<Encoding>,
}

impl<'a> Decoder<'a> {
    pub fn new(source: Box<dyn Read + 'a>, capacity: usize) -> Self {
        let bytes = vec![0; capacity].into();
        Self { source, has_ended: false, bytes, waiting: 0..0, encoding: None }
    }

    /// Writes whole characters into a buffer that has room for several, and returns their length in
    /// bytes, which is 0 only at the end. It waits for the source only when it has nothing to give.
    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            // A byte decodes to at most three, so the second try always fits.
            let mut tries = [buffer.len(), buffer.len() / 3].into_iter();
            let written = tries.find_map(|most| self.decode_into(buffer, most)).unwrap_or(0);
            if written > 0 || self.has_ended {
                return Ok(written);
            }
            self.fill()?;
        }
    }

    /// Decodes at most `most` waiting bytes, and returns the text's length if it fits the buffer.
    fn decode_into(&mut self, buffer: &mut [u8], most: usize) -> Option<usize> {
        let (encoding, waiting) = (self.encoding?, &self.bytes[self.waiting.clone()]);
        let mut length = waiting.len().min(most);
        if length < waiting.len() || !self.has_ended {
            length -= encoding.unfinished(&waiting[..length]);
        }
        let text = encoding.utf8_of(&waiting[..length]);
        buffer.get_mut(..text.len())?.copy_from_slice(&text);
        self.waiting.start += length;
        Some(text.len())
    }

    fn fill(&mut self) -> io::Result<()> {
        self.bytes.copy_within(self.waiting.clone(), 0);
        self.waiting = 0..self.waiting.len();
        let count = match self.source.read(&mut self.bytes[self.waiting.end..]) {
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => return Ok(()),
            count => count?,
        };
        self.waiting.end += count;
        self.has_ended = count == 0;
        let bytes = &self.bytes[self.waiting.clone()];
        let may_become_mark = matches!(bytes, [0xef | 0xfe | 0xff] | [0xef, 0xbb]);
        if self.encoding.is_none() && (self.has_ended || !may_become_mark) {
            let (encoding, mark_length) = Encoding::of(bytes);
            (self.encoding, self.waiting.start) = (Some(encoding), mark_length);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_decodes_as_encoding_rs_does_however_it_is_cut() {
        let marks: [&[u8]; 4] = [b"", b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
        let alphabet = b"1\n\0\x80\x9f\xbb\xbf\xc3\xd8\xdc\xe2\xef\xf0\xfe\xff";
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let mut file = marks[random.usize(..4)].to_vec();
            file.extend((0..random.usize(..40)).map(|_| alphabet[random.usize(..alphabet.len())]));
            let mut decoder = Decoder::new(Box::new(&file[..]), random.usize(4..30));
            let (mut buffer, mut text) = (vec![0; random.usize(12..30)], String::new());
            while let written @ 1.. = decoder.read(&mut buffer).unwrap() {
                text += str::from_utf8(&buffer[..written]).unwrap();
            }
            assert_eq!(text, decode(&file), "{file:x?}");
            // Half a surrogate pair and an odd byte at the end are one fault there, and two here.
            let expected = encoding_rs::UTF_8.decode(&file).0;
            let is_doubled =
                expected.ends_with('\u{fffd}') && text == format!("{expected}\u{fffd}");
            assert!(text == expected || is_doubled && file.len() % 2 == 1, "{file:x?}");
        }
    }
}
