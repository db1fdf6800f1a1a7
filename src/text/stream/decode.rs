//! Turns a stream into UTF-8. A byte-order mark selects UTF-16, and invalid bytes become U+FFFD.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::UTF_8;

use super::scan::READ_BYTES;

/// A supply of UTF-8 text. A program that reads only strings never makes a [`Decoder`], and so does not
/// link the tables of `encoding_rs`, which would add over 100 kB to the browser page.
pub trait TextSource {
    /// Writes whole characters into a buffer that has room for several, and returns their length in
    /// bytes, which is 0 only at the end. It waits for input only when it has nothing to give.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize>;
}

impl TextSource for &str {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let fitting = (0..=buffer.len().min(self.len())).rfind(|&at| self.is_char_boundary(at));
        let (given, rest) = self.split_at(fitting.unwrap_or(0));
        buffer[..given.len()].copy_from_slice(given.as_bytes());
        *self = rest;
        Ok(given.len())
    }
}

/// `encoding_rs_io` does this job too, but it waits for three bytes, and a dialogue may send two.
pub struct Decoder<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    /// `None` once the source has ended.
    decoder: Option<encoding_rs::Decoder>,
}

impl<'a> Decoder<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        let source = BufReader::with_capacity(READ_BYTES, Box::new(source) as Box<dyn Read>);
        Self { source, decoder: Some(UTF_8.new_decoder()) }
    }
}

impl TextSource for Decoder<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.decoder {
            let bytes = match self.source.fill_buf() {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            let is_last = bytes.is_empty();
            let (_, read, written, _) = decoder.decode_to_utf8(bytes, buffer, is_last);
            self.source.consume(read);
            self.decoder.take_if(|_| is_last);
            if written > 0 {
                return Ok(written);
            }
        }
        Ok(0)
    }
}
