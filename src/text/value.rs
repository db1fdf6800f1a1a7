//! How people type numbers and lists of them, in an argument or in a file.

use core::fmt;

use super::escape::Excerpt;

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

/// Whether a character parts the words of an input.
pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || is_quote(character) || ",;()[]".contains(narrow(character))
}

pub fn is_quote(character: char) -> bool {
    matches!(narrow(character), '"' | '“' | '”')
}

/// Whether a separator is also used between the thousands of a number. A plain space is too,
/// but it is far more often just a space.
pub fn parts_thousands(character: char) -> bool {
    matches!(narrow(character), ',' | '\u{a0}' | '\u{2007}' | '\u{2009}' | '\u{202f}')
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

/// Two neighbouring numbers that could be the start of one, as in `1,000` or `250,100`.
#[derive(Clone, Copy)]
pub struct Grouped<'a> {
    text: &'a str,
    /// Whether the second starts with a zero, as a number of its own seldom does.
    pub is_padded: bool,
}

impl<'a> Grouped<'a> {
    pub fn find(text: &'a str) -> impl Iterator<Item = Self> {
        let is_digit = |character: char| narrow(character).is_ascii_digit();
        let digits =
            move |text: &'a str| &text[..text.find(|it| !is_digit(it)).unwrap_or(text.len())];
        let starts_with_zero = |digits: &str| digits.starts_with(|it| narrow(it) == '0');
        let starts = (0..text.len())
            .filter(move |&at| text.is_char_boundary(at) && !text[..at].ends_with(is_digit));
        starts.filter_map(move |at| {
            let first = digits(&text[at..]);
            let mut rest = text[at + first.len()..].chars();
            let (separator, second) = (rest.next()?, digits(rest.as_str()));
            let is_padded = starts_with_zero(second);
            let length = first.chars().count();
            // After three digits, `100 064` is more likely a padded column.
            let is_joined =
                parts_thousands(separator) || separator == ' ' && is_padded && length < 3;
            let fits = (1..=3).contains(&length) && second.chars().count() == 3;
            let end = at + first.len() + separator.len_utf8() + second.len();
            (is_joined && fits && !starts_with_zero(first))
                .then(|| Self { text: &text[at..end], is_padded })
        })
    }

    pub fn refusal(self) -> ParseError {
        ParseError::grouped(self.text.as_bytes())
    }
}
