//! Makes users' text safe to show in a message.

use std::fmt::Write;
use std::path::Path;

/// The most characters of input that a message repeats.
const SHOWN: usize = 32;

/// Input, shortened, in quotes, with whatever a terminal would not simply print escaped.
pub fn quote(text: &[u8]) -> String {
    format!("\"{}\"", escape(text, SHOWN))
}

/// A file's name, in full.
pub fn name(path: &Path) -> String {
    escape(path.as_os_str().as_encoded_bytes(), usize::MAX)
}

fn escape(text: &[u8], most: usize) -> String {
    let mut pieces = text.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().map(Ok).chain(chunk.invalid().iter().copied().map(Err))
    });
    let mut escaped = String::new();
    for piece in pieces.by_ref().take(most) {
        match piece {
            Ok(plain @ ('\\' | '\'' | '"')) => escaped.push(plain),
            Ok(character) => escaped.extend(character.escape_debug()),
            Err(byte) => _ = write!(escaped, "\\x{byte:02x}"),
        }
    }
    if pieces.next().is_some() {
        escaped.push_str("...");
    }
    escaped
}
