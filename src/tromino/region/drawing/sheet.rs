//! Finds the row and column of each mark in a drawing's text, however that is spaced out.

use crate::Size;
use crate::text::value::is_quote;
use crate::tromino::Cell;

/// What may stand between all the marks of a row, besides spaces.
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// The lines of a drawing, with the spacing that they all share.
pub struct Sheet<'a> {
    text: &'a str,
    /// The marks that are cells, and so part nothing.
    cells: &'a str,
    delimiter: Option<char>,
    /// The blanks that every line starts with, which may be tabs.
    indent: &'a str,
    rows: Axis,
    columns: Axis,
}

/// A character that is no space, and where it is in the text.
#[derive(Clone, Copy)]
pub struct Mark {
    pub character: char,
    /// The lines above it.
    pub line: u64,
    /// The characters to its left, or the fields if there is a delimiter.
    pub offset: u64,
}

/// The places that marks take in one direction: some of `first`, `first + step` and so on to `last`.
#[derive(Clone, Copy)]
struct Axis {
    first: u64,
    last: u64,
    step: u64,
}

impl<'a> Sheet<'a> {
    /// `None` if the text has no mark.
    pub fn new(text: &'a str, cells: &'a str) -> Option<Self> {
        let (rows, columns) = (Axis::at(0), Axis::at(0));
        let mut sheet = Self { text, cells, delimiter: None, indent: "", rows, columns };
        sheet.delimiter = DELIMITERS.into_iter().find(|&it| sheet.is_parted_by(it));
        let indents = sheet.lines().filter(|it| !it.is_empty()).map(indent_of);
        sheet.indent = indents.reduce(common_start)?;
        let places = sheet.marks().map(|mark| (Axis::at(mark.line), Axis::at(mark.offset)));
        (sheet.rows, sheet.columns) = places.reduce(|(rows, columns), (row, column)| {
            (rows.with(row.first), columns.with(column.first))
        })?;
        // A line of empty fields is a row, and no double spacing.
        let is_row = |line: &str| sheet.delimiter.is_some_and(|it| line.contains(it));
        let lines = text.lines().zip(0..=sheet.rows.last).skip(sheet.rows.first as usize);
        sheet.rows = lines.filter(|it| is_row(it.0)).fold(sheet.rows, |rows, it| rows.with(it.1));
        // An empty field is a place of its own, and so is a blank if blanks are cells.
        if sheet.delimiter.is_some() || cells.contains(' ') {
            sheet.columns.step = 1;
        }
        Some(sheet)
    }

    pub fn size(&self) -> Size {
        let Cell { row, column } = self.cell_at(self.rows.last, self.columns.last);
        Size::new(row, column).expect("rows and columns count from 1")
    }

    /// Every mark, in reading order.
    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        self.lines().zip(0..).flat_map(move |(text, line)| {
            let margin = if self.delimiter.is_some() { "" } else { self.indent };
            let mut next = margin.len() as u64;
            text.strip_prefix(margin).unwrap_or(text).chars().filter_map(move |character| {
                let (offset, ends_field) = (next, self.delimiter == Some(character));
                next += u64::from(ends_field || self.delimiter.is_none());
                let is_padding = self.delimiter.is_some() && is_padding(character);
                (character != ' ' && !ends_field && !is_padding).then_some(Mark {
                    character,
                    line,
                    offset,
                })
            })
        })
    }

    pub fn cell(&self, mark: Mark) -> Cell {
        self.cell_at(mark.line, mark.offset)
    }

    fn cell_at(&self, line: u64, offset: u64) -> Cell {
        Cell { row: self.rows.number(line), column: self.columns.number(offset) }
    }

    /// Each line, without what a spreadsheet or an editor puts around it.
    fn lines(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let cells = self.cells;
        self.text.lines().map(move |line| {
            let is_filler =
                |it: char| it.is_whitespace() || ",;".contains(it) && !cells.contains(it);
            let line = line.trim_end_matches(is_filler);
            let inside = line.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
            inside.filter(|it| !it.contains('"') && !cells.contains('"')).unwrap_or(line)
        })
    }

    /// Whether a delimiter is there, and leaves at most one mark in each field.
    fn is_parted_by(&self, delimiter: char) -> bool {
        let is_lone = |field: &str| field.trim_matches(is_padding).chars().nth(1).is_none();
        !self.cells.contains(delimiter)
            && self.lines().any(|line| line.contains(delimiter))
            && self.lines().all(|line| line.split(delimiter).all(is_lone))
    }
}

impl Axis {
    fn at(place: u64) -> Self {
        Self { first: place, last: place, step: 0 }
    }

    fn with(self, place: u64) -> Self {
        let step = greatest_common_divisor(place.abs_diff(self.first), self.step);
        Self { first: self.first.min(place), last: self.last.max(place), step }
    }

    /// The row or column of a place, counted from 1.
    fn number(self, place: u64) -> u64 {
        (place - self.first) / self.step.max(1) + 1
    }
}

fn greatest_common_divisor(one: u64, other: u64) -> u64 {
    if other == 0 { one } else { greatest_common_divisor(other, one % other) }
}

/// Whether a character may stand around the mark in a field.
fn is_padding(character: char) -> bool {
    character.is_whitespace() || is_quote(character)
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Both texts are ASCII.
fn common_start<'a>(one: &'a str, other: &str) -> &'a str {
    &one[..one.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count()]
}
