//! Turns a stream into UTF-8. A byte-order mark selects UTF-16, and invalid bytes become U+FFFD.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::UTF_8;

/// A whole file as the text that a [`Reader`](super::Reader) sees in it.
#[must_use]
pub fn decode(file: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(file).0
}

/// `encoding_rs_io` does this job too, but it waits for three bytes, and a dialogue may send two.
pub struct Decoder<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    /// `None` once the source has ended.
    decoder: Option<encoding_rs::Decoder>,
}

impl<'a> Decoder<'a> {
    pub fn new(source: Box<dyn Read + 'a>, capacity: usize) -> Self {
        let source = BufReader::with_capacity(capacity, source);
        Self { source, decoder: Some(UTF_8.new_decoder()) }
    }

    /// Writes whole characters into a buffer that has room for several, and returns their length in
    /// bytes, which is 0 only at the end. It waits for the source only when it has nothing to give.
    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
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
