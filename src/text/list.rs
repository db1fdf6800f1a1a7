//! Detects a missing number, or two lists run together. A list has no fixed length, so neither would
//! show as a field too few or too many.

use super::ParseError;
use super::characters::{is_quote, is_separator, narrow};
use super::thousands::Grouped;
use super::value::words;

/// Refuses a list that most likely means something else than its words in a row.
pub fn check(text: &str) -> Result<(), ParseError> {
    if let Some(grouped) = Grouped::find(text).find(|grouped| grouped.is_likely) {
        return Err(grouped.refusal());
    }
    if has_empty_cell(text, |it| ",;".contains(narrow(it))) {
        return Err(ParseError::new("a cell before the last number is empty"));
    }
    if gaps(text).skip(1).any(|gap| gap.contains(is_bracket)) {
        return Err(ParseError::new("expected one list, found a bracket between two numbers"));
    }
    Ok(())
}

/// Another reading of a list that passes [`check`], if there is a plausible one.
pub fn doubt(text: &str) -> Option<ParseError> {
    let mut separators = gaps(text).skip(1).map(main_separator);
    let first = separators.next();
    if has_empty_cell(text, |it| it == '\t') {
        Some(ParseError::new("an extra tab may stand for an empty cell"))
    } else if separators.any(|other| Some(other) != first) {
        Some(ParseError::new("the mix of separators may stand for several lists"))
    } else {
        Grouped::find(text).next().filter(|_| !text.contains(is_bracket)).map(Grouped::refusal)
    }
}

/// The separators before each word.
fn gaps(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    words(text).map(move |word| {
        let (gap, after) = rest.split_at(rest.find(|it| !is_separator(it)).unwrap_or(0));
        rest = &after[word.len()..];
        gap
    })
}

/// Empty cells after the last word do not count: a spreadsheet pads its short rows with them.
fn has_empty_cell(text: &str, ends_cell: fn(char) -> bool) -> bool {
    gaps(text).enumerate().any(|(index, gap)| gap.matches(ends_cell).count() > index.min(1))
}

/// The strongest separator in a gap, or `None` if it has only spaces.
fn main_separator(gap: &str) -> Option<char> {
    let marks = gap.chars().map(|it| if is_quote(it) { '"' } else { narrow(it) });
    "\n;,\t\"".chars().find(|&wanted| marks.clone().any(|mark| mark == wanted))
}

fn is_bracket(character: char) -> bool {
    "()[]".contains(narrow(character))
}
