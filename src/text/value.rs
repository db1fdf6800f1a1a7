//! How people type numbers and lists of them, in an argument or in a file.

use super::characters::is_separator;
pub use super::characters::{is_times, narrow};
use super::escape::Excerpt;
use super::parse_error::{Flaw, ParseError};
use super::thousands::Grouped;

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
