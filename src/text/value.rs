//! How people type numbers and lists of them, in an argument or in a file.

use core::fmt;

use super::escape::Excerpt;
use super::thousands::Grouped;

/// The signs between a size's rows and its columns.
const TIMES: [char; 4] = ['x', 'X', '×', '*'];

/// Why some text is no size, cell or position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseError(pub(crate) Flaw);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Plain(&'static str),
    NotANumber { what: &'static str, found: Excerpt },
    TooLarge { what: &'static str, found: Excerpt },
    Grouped(Excerpt),
}

impl ParseError {
    pub(crate) const fn new(message: &'static str) -> Self {
        Self(Flaw::Plain(message))
    }

    pub(crate) fn grouped(text: &[u8]) -> Self {
        Self(Flaw::Grouped(Excerpt::new(text)))
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Flaw::Plain(message) => f.write_str(message),
            Flaw::NotANumber { what, found } => {
                write!(f, "expected {what}, a whole number, found {found}")
            }
            Flaw::TooLarge { what, found } => {
                write!(f, "expected {what} up to {}, found {found}", u64::MAX)
            }
            Flaw::Grouped(found) => write!(
                f,
                "{found} looks like one number with a thousands separator; write it without, \
                 or put a comma and a space between numbers"
            ),
        }
    }
}

impl core::error::Error for ParseError {}

/// The ASCII twin of a full-width character, as East Asian keyboards type them.
pub fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        _ => character,
    }
}

/// Whether a character separates the words of an input.
pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || is_quote(character) || ",;()[]".contains(narrow(character))
}

pub fn is_quote(character: char) -> bool {
    matches!(narrow(character), '"' | '“' | '”')
}

pub fn is_times(character: char) -> bool {
    TIMES.contains(&narrow(character))
}

/// A whole number, with any separators around it. `what` names it in a refusal.
pub fn number(text: &str, what: &'static str) -> Result<u64, ParseError> {
    let word = text.trim_matches(is_separator);
    let found = || Excerpt::new(word.as_bytes());
    let digits = word.strip_prefix(|it| narrow(it) == '+').unwrap_or(word).chars().map(narrow);
    if let Some(grouped) = Grouped::find(word).next() {
        return Err(grouped.refusal());
    }
    if digits.clone().next().is_none() || !digits.clone().all(|it| it.is_ascii_digit()) {
        return Err(ParseError(Flaw::NotANumber { what, found: found() }));
    }
    let mut values = digits.map(|digit| u64::from(digit as u8 - b'0'));
    let number = values.try_fold(0_u64, |sum, value| sum.checked_mul(10)?.checked_add(value));
    number.ok_or_else(|| ParseError(Flaw::TooLarge { what, found: found() }))
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}
