//! Decides what the marks of a drawing mean. A mark is the label on one square. Some marks stand
//! for cells, and one, the *background*, stands for squares that are not cells.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::{CELL, Grid, NO_CELL};
use crate::text::value::{is_separator, narrow};
use crate::text::{self, Kind};

/// Counting stops at this many different marks, since input with more is ordinary text and not a
/// drawing.
const MOST_KINDS: usize = 8;

/// Validates and normalises the marks that a user names as cells. `1.0` and `True` are each read as
/// a single value, and become `1`.
pub fn parse_cells(cells: &str) -> text::Result<String> {
    let is_list = cells.trim_matches(is_separator).contains([',', ';', ' ']);
    if cells.is_empty() || is_list || !cells.chars().all(takes_a_column) {
        let refusal = format!("cells are one or more printable marks, side by side, not {cells:?}");
        return Err(text::Error::new(Kind::Malformed, refusal));
    }
    let cells = String::from_iter(cells.chars().map(narrow));
    let is_characters = cells.trim_matches('.') != cells || cells.parse::<u64>().is_ok();
    Ok(if is_characters { cells } else { canonical(&cells).into() })
}

/// The different marks that are not cells, commonest first. Each is the slice of the text where
/// that mark first appears.
pub fn other_marks<'a>(grid: &Grid<'a>) -> Vec<&'a str> {
    let (is_cell, mut kinds) = (grid.cell_test(), Vec::<(&str, u64)>::new());
    for mark in grid.marks().filter(|mark| !is_cell(mark)) {
        match kinds.iter().position(|it| it.0 == mark || canonical(it.0) == canonical(mark)) {
            Some(kind) => kinds[kind].1 += 1,
            None if kinds.len() == MOST_KINDS => break,
            None => kinds.push((mark, 1)),
        }
    }
    kinds.sort_by_key(|&(_, count)| Reverse(count));
    kinds.into_iter().map(|(mark, _)| mark).collect()
}

/// Chooses the background: the first of `others` that is a number, a word or a visible character,
/// but is neither a separator nor several cell marks side by side. If there is none, the background
/// is `.`.
pub fn background<'a>(others: &[&'a str], cells: &str) -> &'a str {
    let is_valid = |mark: &&str| match single(mark) {
        Some(character) => takes_a_column(character) && !is_separator(character),
        None if is_run(mark, cells) => false,
        None => number(mark).is_some() || mark.chars().all(char::is_alphabetic),
    };
    others.iter().copied().find(is_valid).unwrap_or(NO_CELL)
}

/// Guesses which marks the user meant as cells, for the hint in an error message. `known` holds all
/// the marks that stand for cells, or is empty if the drawing has no cell. `none` is the
/// background, and `others` lists the marks that are not cells. `has_walls` says that `#` encloses
/// the drawing.
pub fn likely_cells(known: &str, none: &str, others: &[&str], has_walls: bool) -> Option<String> {
    let mut others = Vec::from_iter(others.iter().map(|it| canonical(it)));
    if !has_walls && (others.len() > 1 || !known.is_empty()) {
        let is_kept = !known.is_empty() && !known.eq_ignore_ascii_case(none);
        let nones = if is_kept { [none; 3] } else { [NO_CELL, "0", CELL] };
        let background = others.iter().position(|it| nones.contains(&&**it));
        others.remove(background.unwrap_or(known.is_empty().into()));
    }
    // A maze may have marks for a start and a goal as well as its floor, so up to three are
    // accepted. In any other drawing, more than one extra mark is probably a caption.
    let (known, most) = if has_walls { ("", 3) } else { (known, 1) };
    let are_marks = others.iter().all(|it| single(it).is_some() || number(it).is_some());
    (are_marks && others.len() <= most).then(|| known.to_owned() + &others.concat())
}

/// Whether a word is several cell marks side by side, such as `###`, and so is not a single field
/// of a table.
pub fn is_run(word: &str, cells: &str) -> bool {
    single(word).is_none() && word.chars().all(|it| cells.contains(it))
}

/// Parses a mark as a number. `False` and `True` are 0 and 1, as in Python and spreadsheets.
pub fn number(mark: &str) -> Option<f64> {
    let truth = ["false", "true"].iter().position(|it| it.eq_ignore_ascii_case(mark));
    truth.map(|it| it as f64).or_else(|| mark.parse().ok())
}

/// The canonical spelling of a mark, so that `1.0` and `1` compare equal. Adding zero turns -0 into
/// 0.
pub fn canonical(mark: &str) -> Cow<'_, str> {
    let number = single(mark).is_none().then(|| number(mark)).flatten();
    number.map_or(mark.into(), |it| (it + 0.0).to_string().into())
}

/// The mark's character, if it has exactly one.
pub fn single(mark: &str) -> Option<char> {
    mark.chars().next().filter(|it| it.len_utf8() == mark.len())
}

/// Whether a character is a plain space, or can be seen and takes a column of its own.
fn takes_a_column(character: char) -> bool {
    // `escape_debug` changes every unprintable character. It also changes the two quotes and the
    // backslash, which `is_ascii_graphic` lets back in.
    let is_unescaped = character.escape_debug().len() == 1 || character.is_ascii_graphic();
    is_unescaped && character != char::REPLACEMENT_CHARACTER
}
