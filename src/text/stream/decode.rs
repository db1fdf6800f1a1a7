//! Drops a byte-order mark, and turns UTF-16 into UTF-8.

use std::collections::VecDeque;
use std::io::{self, Read};

use encoding_rs::{DecoderResult, UTF_8};

/// How far back a decoder can report a malformed sequence.
const HISTORY: usize = 6;

/// A whole file as the text that a [`Reader`](super::Reader) sees in it.
///
/// ```
/// assert_eq!(presolved::internal::text::decode(b"\xfe\xff\x003\x00x\x007"), "3x7");
/// assert_eq!(presolved::internal::text::decode(b"3\xd77"), "3×7");
/// ```
#[must_use]
pub fn decode(file: &[u8]) -> String {
    let mut bytes = Vec::new();
    Decoder::new(Box::new(file)).read_to_end(&mut bytes).expect("a slice can be read");
    characters(&bytes).collect()
}

/// The characters in what a [`Decoder`] gives. A byte that is not UTF-8 is its Latin-1 character.
pub fn characters(bytes: &[u8]) -> impl Iterator<Item = char> {
    let chunks = bytes.utf8_chunks();
    chunks.flat_map(|it| it.valid().chars().chain(it.invalid().iter().copied().map(char::from)))
}

/// Gives UTF-8, with any stray bytes left as they are. It reads its source only when it has
/// nothing to give, so a dialogue never stalls.
pub struct Decoder<'a> {
    source: Box<dyn Read + 'a>,
    /// `None` once the source has ended.
    decoder: Option<encoding_rs::Decoder>,
    /// The last bytes that were decoded.
    history: Vec<u8>,
    decoded: VecDeque<u8>,
}

impl<'a> Decoder<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let decoder = Some(UTF_8.new_decoder());
        Self { source, decoder, history: Vec::new(), decoded: VecDeque::new() }
    }
}

impl Read for Decoder<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = self.decoder.as_mut().filter(|_| self.decoded.is_empty()) {
            let count = match self.source.read(buffer) {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                count => count?,
            };
            if count > 0 && decoder.latin1_byte_compatible_up_to(&buffer[..count]) == Some(count) {
                return Ok(count);
            }
            let (raw, mut output) = (&mut self.history, [0; 1024]);
            raw.drain(..raw.len().saturating_sub(HISTORY));
            let mut at = raw.len();
            raw.extend(&buffer[..count]);
            loop {
                let (result, read, written) =
                    decoder.decode_to_utf8_without_replacement(&raw[at..], &mut output, count == 0);
                self.decoded.extend(&output[..written]);
                at += read;
                match result {
                    DecoderResult::InputEmpty => break,
                    DecoderResult::OutputFull => {}
                    DecoderResult::Malformed(length, after) if decoder.encoding() == UTF_8 => {
                        let end = at - usize::from(after);
                        self.decoded.extend(&raw[end - usize::from(length)..end]);
                    }
                    DecoderResult::Malformed(..) => self.decoded.extend("\u{fffd}".bytes()),
                }
            }
            self.decoder.take_if(|_| count == 0);
        }
        self.decoded.read(buffer)
    }
}
