//! The one reader of every text format, and the wording of its refusals.

mod decode;
mod scan;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::ops::RangeInclusive;
use std::path::Path;

use super::error::{Error, Kind, Result};
use super::output::say;
use super::quote::{self, quote};
pub use scan::Dialect;
use scan::{LONGEST_WORD, Next, Scanner};

/// Every number that the reader can hold.
pub const ANY: RangeInclusive<u64> = 0..=u64::MAX;

/// Where the next word may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    ThisLine,
    AnyLine,
}

pub struct Input {
    scanner: Scanner,
    name: String,
    is_terminal: bool,
    /// The line of the last word, which a refusal names even if blank lines follow.
    line: u64,
}

impl Input {
    pub fn new(source: impl Read + 'static, name: impl Into<String>, dialect: Dialect) -> Self {
        let scanner = Scanner::new(Box::new(source), dialect);
        Self { scanner, name: name.into(), is_terminal: false, line: 1 }
    }

    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path, dialect: Dialect) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::stdin(dialect));
        }
        let name = quote::name(path);
        let file = File::open(path).map_err(|cause| Error::reading(&name, &cause))?;
        Ok(Self::new(file, name, dialect))
    }

    pub fn stdin(dialect: Dialect) -> Self {
        Self { is_terminal: io::stdin().is_terminal(), ..Self::new(io::stdin(), "stdin", dialect) }
    }

    /// Says what to type, if a person is typing.
    pub fn prompt(&self, message: impl Display) {
        if self.is_terminal {
            say(message);
        }
    }

    /// Whether reading the next number may have to wait for its writer.
    #[inline]
    pub fn may_wait(&self) -> bool {
        self.scanner.may_wait()
    }

    /// Whether another word is in that place.
    #[inline(always)]
    pub fn has_word(&mut self, place: Place) -> Result<bool> {
        let found = match place {
            Place::ThisLine => self.scanner.seek_on_line().map(|next| next == Next::Word),
            Place::AnyLine => self.scanner.seek(),
        };
        let found = found.map_err(|cause| Error::reading(&self.name, &cause))?;
        if found {
            self.line = self.scanner.line;
        }
        Ok(found)
    }

    /// Reads a word as it stands. `what` names it in a refusal, as in "the hole's row".
    pub fn word(&mut self, place: Place, what: impl Display) -> Result<&[u8]> {
        if !self.has_word(place)? {
            let at_line_end = matches!(self.scanner.seek_on_line(), Ok(Next::LineEnd));
            let end = if at_line_end { "line" } else { "input" };
            return Err(self.refuse(format_args!("expected {what}, found the end of the {end}")));
        }
        self.scanner.take_word().map_err(|cause| Error::reading(&self.name, &cause))?;
        if self.scanner.word.len() > LONGEST_WORD {
            return Err(self.unexpected(format_args!("{what} in at most {LONGEST_WORD} bytes")));
        }
        Ok(&self.scanner.word)
    }

    /// Reads a whole number in a range.
    pub fn number(
        &mut self,
        place: Place,
        what: impl Display,
        range: RangeInclusive<u64>,
    ) -> Result<u64> {
        self.has_word(place)?;
        match self.scanner.peek_plain_numbers() {
            Some(([number], bytes)) if range.contains(&number) => {
                self.scanner.advance(bytes);
                Ok(number)
            }
            _ => {
                self.word(place, &what)?;
                self.word_as_number(&what, range)
            }
        }
    }

    /// Reads whole numbers that share a line, the next that has a word.
    #[inline(always)]
    pub fn numbers<const N: usize>(&mut self, what: [&dyn Display; N]) -> Result<[u64; N]> {
        self.has_word(Place::AnyLine)?;
        if let Some((numbers, bytes)) = self.scanner.peek_plain_numbers() {
            self.scanner.advance(bytes);
            return Ok(numbers);
        }
        let mut numbers = [0; N];
        for (number, what) in numbers.iter_mut().zip(what) {
            *number = self.number(Place::ThisLine, what, ANY)?;
        }
        Ok(numbers)
    }

    /// The last word, as a whole number in a range.
    #[inline(never)]
    pub fn word_as_number(&self, what: &dyn Display, range: RangeInclusive<u64>) -> Result<u64> {
        let number = self.parse_number(&self.scanner.word);
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            self.unexpected(format_args!("{what}, a whole number from {least} to {most}"))
        })
    }

    /// Reads an integer that may be negative.
    pub fn integer(&mut self, place: Place, what: impl Display) -> Result<i64> {
        self.word(place, &what)?;
        let integer = match self.scanner.word.strip_prefix(b"-") {
            Some(digits @ [b'1'..=b'9', ..]) => {
                self.parse_number(digits).and_then(|size| 0_i64.checked_sub_unsigned(size))
            }
            _ => self.parse_number(&self.scanner.word).and_then(|size| size.try_into().ok()),
        };
        integer.ok_or_else(|| self.unexpected(format_args!("{what}, an integer")))
    }

    fn parse_number(&self, word: &[u8]) -> Option<u64> {
        let is_padded = matches!(word, [b'+', ..] | [b'0', _, ..]);
        if is_padded && self.scanner.dialect == Dialect::Strict {
            return None;
        }
        str::from_utf8(word).ok()?.parse().ok()
    }

    /// Reads one of a few words, and gives its meaning.
    pub fn choice<T: Copy>(
        &mut self,
        place: Place,
        what: impl Display,
        choices: &[(&str, T)],
    ) -> Result<T> {
        self.word(place, &what)?;
        let chosen = choices.iter().find(|(word, _)| self.word_is(word));
        chosen.map(|&(_, meaning)| meaning).ok_or_else(|| self.unexpected(what))
    }

    /// Whether the last word was this one.
    pub fn word_is(&self, word: &str) -> bool {
        match self.scanner.dialect {
            Dialect::Lenient => self.scanner.word.eq_ignore_ascii_case(word.as_bytes()),
            Dialect::Strict => self.scanner.word == word.as_bytes(),
        }
    }

    /// Refuses any further word in that place. A person at a terminal need not close the input.
    #[inline(always)]
    pub fn end(&mut self, place: Place, after: impl Display) -> Result {
        let place = if self.is_terminal { Place::ThisLine } else { place };
        if self.has_word(place)? { Err(self.surplus(place, &after)) } else { Ok(()) }
    }

    #[cold]
    fn surplus(&mut self, place: Place, after: &dyn Display) -> Error {
        let end = if place == Place::ThisLine { "line" } else { "input" };
        match self.scanner.take_word() {
            Ok(()) => self.unexpected(format_args!("the end of the {end} after {after}")),
            Err(cause) => Error::reading(&self.name, &cause),
        }
    }

    /// Drops the rest of a line that was refused, if it is of a length that a person types.
    pub fn skip_line(&mut self) -> Result {
        const MOST_WORDS: usize = 100;
        for _ in 0..MOST_WORDS {
            if !self.has_word(Place::ThisLine)? {
                return Ok(());
            }
            self.word(Place::ThisLine, "a word")?;
        }
        self.end(Place::ThisLine, format_args!("{MOST_WORDS} words"))
    }

    /// A refusal of the last word.
    #[cold]
    pub fn unexpected(&self, expected: impl Display) -> Error {
        self.refuse(format_args!("expected {expected}, found {}", quote(&self.scanner.word)))
    }

    /// A refusal that names the file and the line.
    #[cold]
    pub fn refuse(&self, message: impl Display) -> Error {
        match self.scanner.dialect {
            Dialect::Lenient => self.locate(Kind::Malformed, message),
            Dialect::Strict => self.locate(Kind::Presentation, message),
        }
    }

    /// An error of any kind that names the file and the line.
    #[cold]
    pub fn locate(&self, kind: Kind, message: impl Display) -> Error {
        Error::new(kind, format_args!("{}:{}: {message}", self.name, self.line))
    }
}
