//! What the marks of a drawing mean: which are cells, and which one stands for no cell.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::{CELL, Grid, NO_CELL};
use crate::text::value::{is_separator, narrow};
use crate::text::{self, Kind};

/// More kinds of mark than this are text and no drawing, so no more are counted.
const MOST_KINDS: usize = 8;

/// Checks the marks that a user names as cells. `1.0` and `True` are each one value, and become `1`.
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

/// The first appearance of each kind of mark that is no cell, commonest first.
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

/// The first of some marks that may stand for no cell: a visible character, a number or a word.
pub fn background<'a>(others: &[&'a str], cells: &str) -> &'a str {
    let is_valid = |mark: &&str| match single(mark) {
        Some(character) => takes_a_column(character) && !is_separator(character),
        None if is_run(mark, cells) => false,
        None => number(mark).is_some() || mark.chars().all(char::is_alphabetic),
    };
    others.iter().copied().find(is_valid).unwrap_or(NO_CELL)
}

/// The cells that were most likely meant, given the known ones, the background and the other marks.
pub fn likely_cells(known: &str, none: &str, others: &[&str], has_walls: bool) -> Option<String> {
    let mut others = Vec::from_iter(others.iter().map(|it| canonical(it)));
    if !has_walls && (others.len() > 1 || !known.is_empty()) {
        let is_kept = !known.is_empty() && !known.eq_ignore_ascii_case(none);
        let nones = if is_kept { [none; 3] } else { [NO_CELL, "0", CELL] };
        let background = others.iter().position(|it| nones.contains(&&**it));
        others.remove(background.unwrap_or(known.is_empty().into()));
    }
    // A maze may have a start and a goal. Elsewhere, several more kinds are likely a caption.
    let (known, most) = if has_walls { ("", 3) } else { (known, 1) };
    let are_marks = others.iter().all(|it| single(it).is_some() || number(it).is_some());
    (are_marks && others.len() <= most).then(|| known.to_owned() + &others.concat())
}

/// Whether a word is several cells side by side, as `###` is, and so is no mark of a table.
pub fn is_run(word: &str, cells: &str) -> bool {
    single(word).is_none() && word.chars().all(|it| cells.contains(it))
}

/// The value of a number. `False` and `True` are 0 and 1, as Python and spreadsheets mean them.
pub fn number(mark: &str) -> Option<f64> {
    let truth = ["false", "true"].iter().position(|it| it.eq_ignore_ascii_case(mark));
    truth.map(|it| it as f64).or_else(|| mark.parse().ok())
}

/// The one spelling of a mark's value, so that `1.0` is `1`. Adding zero turns -0 into 0.
pub fn canonical(mark: &str) -> Cow<'_, str> {
    let number = single(mark).is_none().then(|| number(mark)).flatten();
    number.map_or(mark.into(), |it| (it + 0.0).to_string().into())
}

pub fn single(mark: &str) -> Option<char> {
    mark.chars().next().filter(|it| it.len_utf8() == mark.len())
}

/// Whether a character is a plain space, or can be seen and takes a column of its own.
fn takes_a_column(character: char) -> bool {
    // Rust escapes what is not printable, and the three characters that quote or escape.
    let is_unescaped = character.escape_debug().len() == 1 || character.is_ascii_graphic();
    is_unescaped && character != char::REPLACEMENT_CHARACTER
}
