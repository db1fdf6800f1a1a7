//! Makes users' text safe to show in a message.

use core::fmt::{self, Write};

/// The most characters of input that a message repeats.
const SHOWN: usize = 32;
/// The bytes that an excerpt holds, which is enough for `SHOWN` characters of two bytes each. If
/// the characters are wider, fewer are shown.
const KEPT_BYTES: usize = 2 * SHOWN;

/// Displays bytes as text, with whatever a terminal would not simply print escaped.
///
/// ```
/// let shown = presolved::internal::text::Escaped(b"caf\xc3\xa9\x1b\xff");
/// assert_eq!(shown.to_string(), r"café\u{1b}\xff");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Escaped<'a>(pub &'a [u8]);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pieces(self.0).try_for_each(|piece| match piece {
            Ok(plain @ ('\\' | '\'' | '"')) => f.write_char(plain),
            Ok(character) if is_printable(character) => f.write_char(character),
            Ok(character) => write!(f, "{}", character.escape_debug()),
            Err(byte) => write!(f, "\\x{byte:02x}"),
        })
    }
}

/// Whether a terminal simply prints a character. The test is whether the standard library leaves
/// the character unescaped when it follows a letter. The letter is needed because at the start of a
/// text the library also escapes combining characters, such as the vowels of Thai and Hindi.
fn is_printable(character: char) -> bool {
    let mut pair = [b'a'; 5];
    let length = 1 + character.encode_utf8(&mut pair[1..]).len();
    str::from_utf8(&pair[..length]).is_ok_and(|pair| pair.escape_debug().count() == 2)
}

/// The start of some input, which an error can carry with no allocator. It displays in quotes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Excerpt {
    bytes: [u8; KEPT_BYTES],
    length: u8,
    is_cut: bool,
}

impl Excerpt {
    pub fn new(text: &[u8]) -> Self {
        let ends = pieces(text).take(SHOWN).scan(0, |end, piece| {
            *end += piece.map_or(1, char::len_utf8);
            Some(*end)
        });
        let length = ends.take_while(|&end| end <= KEPT_BYTES).last().unwrap_or(0);
        let mut bytes = [0; KEPT_BYTES];
        bytes[..length].copy_from_slice(&text[..length]);
        Self { bytes, length: length as u8, is_cut: length < text.len() }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dots = if self.is_cut { "..." } else { "" };
        let bytes = &self.bytes[..self.length.into()];
        write!(f, "\"{}{dots}\"", Escaped(bytes))?;
        if pieces(bytes).any(|piece| piece == Ok(char::REPLACEMENT_CHARACTER)) {
            f.write_str(", which has an invalid character (save the file as UTF-8)")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Each valid UTF-8 character as `Ok`, and each byte that is not part of one as `Err`.
fn pieces(text: &[u8]) -> impl Iterator<Item = Result<char, u8>> {
    text.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().map(Ok).chain(chunk.invalid().iter().copied().map(Err))
    })
}
