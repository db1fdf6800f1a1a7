//! Splits a drawing's text into a grid of marks. A mark is the label on one square: a character, or
//! a field of a table. A *table* is a drawing whose rows are split at delimiters or blanks. A
//! *cell* is a square that belongs to the region to be tiled.

use std::ops::Range;

use num_integer::Integer;

use super::marks::{canonical, is_run, number, single};
use crate::text::value::is_quote;
use crate::tromino::region::mask::Mask;
use crate::tromino::{Cell, Error};
use crate::{Size, memory};
use Layout::{Array, Characters, Delimited, Numbers};

pub struct Grid<'a> {
    /// Each mark is a slice of the text, and is empty for a blank. Rows may be short.
    pub rows: Vec<Vec<&'a str>>,
    /// The marks that stand for cells. This is either one whole field, such as `255`, or a string
    /// in which each character is such a mark.
    cells: &'a str,
    layout: Layout,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Characters,
    /// Numbers with blanks between them.
    Numbers,
    Delimited,
    /// Each row is in brackets, as Python prints a list of lists.
    Array,
}

impl<'a> Grid<'a> {
    pub fn new(text: &'a str, cells: &'a str) -> Result<Self, Error> {
        // In the worst case each character needs a 16-byte slice in a vector that is only half
        // full, and each line needs a few more slices.
        memory::check_available(32 * text.len() + 128 * text.matches('\n').count())?;
        let array = between(text.trim(), '[', ']').filter(|_| !cells.contains('['));
        let text = array.filter(|rows| rows.trim_end().ends_with(']')).unwrap_or(text);
        let lines = Vec::from_iter(text.split(if array.is_some() { ']' } else { '\n' }));
        let bare = bare_rows(&lines, array.is_some(), cells);
        let cut = |layout, marks: &dyn Fn(&'a str) -> Vec<&'a str>| {
            let rows = bare.iter().copied().map(marks).collect();
            Self { rows, cells, layout: array.map_or(layout, |_| Array) }
        };
        let is_padding = |it: char| it.is_whitespace() || is_quote(it);
        let occurs = |&it: &char| !cells.contains(it) && bare.iter().any(|row| row.contains(it));
        for delimiter in [',', ';', '\t', '|'].into_iter().filter(occurs) {
            let field = |it: &'a str| it.trim_matches(is_padding);
            let table = cut(Delimited, &|row| row.split(delimiter).map(field).collect());
            // A `|` may also be a drawn wall, so it is a delimiter only if the result looks like a
            // table. A line of empty fields counts as a row, and not as double spacing.
            if delimiter != '|' || table.is_table() {
                return Ok(table.compacted(|row| lines[row].contains(delimiter)));
            }
        }
        let places = bare.iter().flat_map(|row| row.match_indices(|it| it != ' ')).map(|it| it.0);
        // Evenly spaced digits are read as characters and not split into words, so that a gap among
        // them keeps its column and counts as a square that is not a cell.
        let is_numbers = bare.iter().any(|row| row.trim().contains(' '))
            && bare.iter().all(|row| row.split_whitespace().all(|it| number(it).is_some()))
            && span(places).1 == 1;
        let words = || cut(Numbers, &|row| row.split_whitespace().collect());
        let table = (is_numbers || array.is_some()).then(words).filter(Self::is_table);
        let characters = |row: &'a str| row.matches(|_| true).map(|it| it.trim_matches(' '));
        Ok(table
            .unwrap_or_else(|| cut(Characters, &|row| characters(row).collect()))
            .compacted(|_| false))
    }

    fn is_table(&self) -> bool {
        self.has_cells_as_a_field() || !self.marks().any(|it| is_run(it, self.cells))
    }

    fn has_cells_as_a_field(&self) -> bool {
        single(self.cells).is_none() && self.marks().any(|it| canonical(it) == self.cells)
    }

    /// Removes the blank margins, and any regular spacing between the rows or columns of marks.
    /// `is_row` says which lines count as rows even if they hold no mark.
    fn compacted(mut self, is_row: impl Fn(usize) -> bool) -> Self {
        let filled = |row: usize| (0..).zip(&self.rows[row]).filter(|it| !it.1.is_empty());
        let has_mark = |&row: &usize| filled(row).next().is_some();
        let (rows, _) = span((0..self.rows.len()).filter(has_mark));
        let (_, row_step) = span(rows.clone().filter(|row| has_mark(row) || is_row(*row)));
        let (columns, step) = span(rows.clone().flat_map(filled).map(|(column, _)| column));
        let step = if self.layout == Characters && !self.cells.contains(' ') { step } else { 1 };
        let crop = |row: Vec<_>| row.into_iter().take(columns.end).skip(columns.start);
        let rows = self.rows.drain(rows).step_by(row_step);
        self.rows = rows.map(|row| crop(row).step_by(step).collect()).collect();
        self
    }

    /// Removes a first row or a first column of labels, which are numbers that count up from 0 or
    /// 1. If those numbers could equally be marks, it fails and returns the first of them.
    pub fn without_labels(mut self) -> Result<Self, &'a str> {
        let (is_cell, layout) = (self.cell_test(), self.layout);
        let [top, second, ..] = &mut self.rows[..] else { return Ok(self) };
        if layout == Numbers && top.len() + 1 == second.len() {
            top.insert(0, &top[0][..0]);
        }
        let left = Vec::from_iter(self.rows.iter().map(|row| row.first().copied().unwrap_or("")));
        let top = &self.rows[0];
        let counts = |labels: &[&str]| {
            let is_from = |first| labels.iter().zip(first..).all(|(it, n)| it.parse() == Ok(n));
            layout != Array && !labels.is_empty() && (is_from(0) || is_from(1))
        };
        // `0 1` may be column labels or marks. pandas separates its labels with a delimiter or with
        // two spaces, but a person who types marks uses one space. So `are_labels` takes such
        // numbers as marks only if the layout is not `Delimited` and `is_close` holds, which means
        // that the top row has no second field, or has one that starts at most two bytes after the
        // first.
        let is_close = top.get(1).is_none_or(|it| it.as_ptr() <= top[0].as_ptr().wrapping_add(2));
        let are_labels = |labels: &[&'a str]| match Vec::from_iter(
            labels.iter().filter(|it| !is_cell(it)),
        )[..]
        {
            _ if labels.len() < 2 || !counts(labels) => Ok(false),
            [_, _, ..] => Ok(true),
            [] | [&"0" | &"1"] if layout != Delimited && is_close => Ok(false),
            _ => Err(labels[0]),
        };
        let has_corner = number(top[0]).is_none() && !is_cell(top[0]) && top.len() + left.len() > 4;
        let has_both = has_corner && counts(&top[1..]) && counts(&left[1..]);
        let has_header = has_both || are_labels(top)?;
        let has_left_labels = has_both || !has_header && are_labels(&left)?;
        self.rows.iter_mut().filter(|_| has_left_labels).for_each(|row| _ = row.remove(0));
        self.rows.drain(..usize::from(has_header));
        let has_gutter = layout == Characters && has_header != has_left_labels;
        Ok(if has_gutter { self.compacted(|_| false) } else { self })
    }

    /// Whether some row is blank in the first or last column, in a drawing where that is ambiguous:
    /// either blanks are cells, or the rows are numbers that are separated by blanks.
    pub fn has_unclear_margin(&self) -> bool {
        let ends = [0, self.size().columns() as usize - 1];
        let is_short = |row: &Vec<_>| ends.map(|end| *row.get(end).unwrap_or(&"")).contains(&"");
        (self.cells.contains(' ') || self.layout == Numbers) && self.rows.iter().any(is_short)
    }

    /// Returns a function that says whether a mark stands for a cell.
    pub fn cell_test(&self) -> impl Fn(&str) -> bool + use<'a> {
        let (cells, is_field) = (self.cells, self.has_cells_as_a_field());
        move |mark| match canonical(mark) {
            value if is_field => value == cells,
            value => single(&value).is_some_and(|value| cells.chars().any(|it| it == value)),
        }
    }

    /// The set of squares whose marks pass `test`. Blank squares are included if `with_blanks` is
    /// set.
    pub fn mask(&self, test: impl Fn(&str) -> bool, with_blanks: bool) -> Result<Mask, Error> {
        Mask::new(self.size(), |Cell { row, column }| {
            let mark = self.rows.get(row as usize - 1).and_then(|it| it.get(column as usize - 1));
            mark.filter(|it| !it.is_empty()).map_or(with_blanks, |it| test(it))
        })
    }

    pub fn size(&self) -> Size {
        let columns = self.rows.iter().map(Vec::len).fold(1, usize::max);
        Size::new(self.rows.len().max(1) as u64, columns as u64).expect("neither is 0")
    }

    /// Every mark that is not blank, in reading order.
    pub fn marks(&self) -> impl Iterator<Item = &'a str> {
        self.rows.iter().flatten().copied().filter(|it| !it.is_empty())
    }
}

/// Strips from each line the indentation that all lines share, trailing separators, and the
/// brackets or quotes that an array or a spreadsheet puts around a row.
fn bare_rows<'a>(lines: &[&'a str], is_array: bool, cells: &str) -> Vec<&'a str> {
    let is_filler = |it: char| it.is_whitespace() || ",;".contains(it) && !cells.contains(it);
    let lines = lines.iter().map(|line| line.trim_end_matches(is_filler));
    let mut rows = lines.clone().filter(|it| !it.is_empty());
    let first = rows.next().unwrap_or("").bytes().take_while(|it| b" \t".contains(it));
    let shared = |row: &str| first.clone().zip(row.bytes()).take_while(|(a, b)| a == b).count();
    let indent = rows.map(shared).fold(first.clone().count(), usize::min);
    let bare = |row: &'a str| match is_array {
        true => row.trim_start_matches(is_filler).strip_prefix('['),
        false => between(row, '"', '"').filter(|it| !it.contains('"') && !cells.contains('"')),
    };
    lines.map(|line| line.get(indent..).unwrap_or("")).map(|row| bare(row).unwrap_or(row)).collect()
}

fn between(text: &str, open: char, close: char) -> Option<&str> {
    text.strip_prefix(open)?.strip_suffix(close)
}

/// The smallest range that contains all of `places`, and the largest step that reaches all of them
/// from the range's start.
fn span(mut places: impl Iterator<Item = usize>) -> (Range<usize>, usize) {
    let Some(first) = places.next() else { return (0..0, 1) };
    let (range, step) = places.fold((first..first + 1, 0), |(range, step), place| {
        let step = if step == 1 { 1 } else { place.abs_diff(first).gcd(&step) };
        (range.start.min(place)..range.end.max(place + 1), step)
    });
    (range, step.max(1))
}
