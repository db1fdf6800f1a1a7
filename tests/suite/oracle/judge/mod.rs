//! Judges of an output's text, from the formats as the manual gives them. The fuzz targets use
//! them too.
//!
//! Each takes any bytes as an output, but reads only a test that is plainly written.

pub mod chomp;
pub mod dwarves;
pub mod tromino;

use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    Accepted,
    Rejected,
    /// There is no verdict, because the test is at fault.
    BadTest,
}

impl Ruling {
    pub fn accepted_if(is_right: bool) -> Self {
        if is_right { Self::Accepted } else { Self::Rejected }
    }
}

/// The words on each line that has any.
fn lines(file: &[u8]) -> Vec<Vec<String>> {
    let text = decoded(file);
    let padding = text.trim_end_matches([' ', '\t', '\n', '\r', '\x1a']).len();
    let end = text[padding..].find('\x1a').map_or(text.len(), |ctrl_z| padding + ctrl_z);
    let words = |line: &str| -> Vec<String> {
        let words = line.split([' ', '\t', '\x0b', '\x0c']);
        words.filter(|word| !word.is_empty()).map(String::from).collect()
    };
    text[..end].split(['\n', '\r']).map(words).filter(|line| !line.is_empty()).collect()
}

fn words(file: &[u8]) -> Vec<String> {
    lines(file).concat()
}

fn decoded(file: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd_byte) = bytes.as_chunks();
        let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units) + &"\u{fffd}".repeat(odd_byte.len())
    };
    match file {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest).into(),
    }
}

/// A number in its one plain spelling, so not `+3` or `03`.
fn number<T: FromStr + ToString>(word: &str) -> Option<T> {
    word.parse().ok().filter(|number: &T| number.to_string() == word)
}

fn numbers<T: FromStr + ToString>(words: &[String]) -> Option<Vec<T>> {
    words.iter().map(|word| number(word)).collect()
}
