//! Regions as text, top row first. Every mark is accounted for, or the drawing is refused.

mod sheet;
mod walls;

use std::collections::BTreeSet;

use super::mask::Mask;
use crate::Size;
use crate::text::{self, Kind, Reader, value};
use crate::tromino::{Cell, Error, Region};
use sheet::{DELIMITERS, Mark, Sheet};
use walls::Floor;

pub const CELL: char = '#';
pub const NO_CELL: char = '.';

/// Room for the largest region, with a comma and a space after each mark.
const MOST_BYTES: usize = 64 << 20;

/// A region that was drawn as text.
///
/// ```
/// use presolved::text::Reader;
/// use presolved::tromino::{Drawing, Error};
///
/// let read = |cells| Drawing::read(&mut Reader::input(&b"####\n#..#\n#.##"[..], "in"), cells);
/// assert_eq!(read(None)?.region(&[]), Err(Error::UnclearWalls { floor: '.' }));
/// assert_eq!(read(Some("."))?.region(&[])?.to_string(), "....\n.##.\n.#..\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Drawing {
    pub(crate) cells: Region,
    /// What would be the cells if each `#` were a wall, unless that cannot be what was meant.
    floor: Option<Floor>,
}

/// A drawing's text, with where it came from and what its marks mean.
pub(crate) struct Source<'a, 'r> {
    input: &'a Reader<'r>,
    text: String,
    first_line: u64,
    /// The marks that are cells, if they were named. Any other is then no cell.
    named: Option<String>,
}

impl Drawing {
    /// Reads a drawing, to the end of the input. `#` is a cell to cover, and `.` or a space is none.
    /// If `cells` names the marks that are cells, every other printable mark is none.
    ///
    /// # Errors
    /// If the drawing has no cell, is too large, or could be read in another way. The error's
    /// `source` is an [`Error`] where other `cells` may mend it.
    pub fn read(input: &mut Reader<'_>, cells: Option<&str>) -> text::Result<Self> {
        if let Some(cells) = cells.filter(|it| it.is_empty() || !it.chars().all(is_printable)) {
            let refusal = format!("cells are one or more printable marks, not {cells:?}");
            return Err(text::Error::new(Kind::Malformed, refusal));
        }
        input.prompt(match cells {
            None => "Draw the region, with # for a cell and . for none. Then end the input.",
            Some(_) => "Draw the region. Then end the input.",
        });
        Source::read(input, cells)?.parse()
    }

    /// The cells to cover, less some holes.
    ///
    /// # Errors
    /// [`Error::UnclearWalls`] if the drawing may have been meant the other way round.
    /// [`Error::OffBoard`] or [`Error::Outside`] if a hole is no cell of it.
    pub fn region(&self, holes: &[Cell]) -> Result<Region, Error> {
        let region = self.cells.clone().without(holes.iter().copied())?;
        if let Some(floor) = self.floor.as_ref().filter(|it| it.may_be_meant(&region, holes)) {
            return Err(Error::UnclearWalls { floor: floor.mark });
        }
        match holes.iter().find(|&&hole| !self.cells.contains(hole)) {
            Some(&cell) => Err(Error::Outside { cell }),
            None => Ok(region),
        }
    }
}

impl<'a, 'r> Source<'a, 'r> {
    pub fn read(input: &'a mut Reader<'r>, cells: Option<&str>) -> text::Result<Self> {
        // Among named marks any line could be a row, so none is a title. Among the usual ones, `XXX`
        // is more likely a row in other marks, since words have more different letters.
        if cells.is_none() {
            input.skip_titles(|line| {
                let letters = BTreeSet::from_iter(line.chars().filter(|it| it.is_alphabetic()));
                line.contains(CELL) || letters.len() < 3
            })?;
        }
        let (mut text, first_line) = (String::new(), input.next_line());
        while input.append_line(&mut text, MOST_BYTES)? {}
        let named = cells.map(|cells| cells.chars().map(value::narrow).collect());
        Ok(Self { input, text, first_line, named })
    }

    /// A reader of the same text, if it is numbers and no drawing.
    pub fn numbers(&self) -> Option<Reader<'_>> {
        let is_numbers = !self.text.contains(CELL) && !self.text.trim_start().starts_with(NO_CELL);
        is_numbers.then(|| self.input.over(&self.text, self.first_line))
    }

    pub fn parse(mut self) -> text::Result<Drawing> {
        self.drop_size_line()?;
        let Some(sheet) = Sheet::new(&self.text, self.cells()) else {
            return Err(self.input.refuse("expected a drawing, found the end of the input"));
        };
        self.refuse_captions()?;
        let top = sheet.marks().next().map_or(0, |mark| mark.line);
        let refuse = |error: Error| self.refuse(top, error).caused_by(error);
        let mask = self.mask(&sheet)?;
        if mask.indices().next().is_none() {
            return Err(refuse(Error::NoCell));
        }
        if is_scattered(&sheet, &mask) {
            return Err(self.refuse(
                top,
                "the cells do not touch; draw the marks side by side, or part them all in one way",
            ));
        }
        let floor = if self.named.is_none() { Floor::new(&sheet).map_err(refuse)? } else { None };
        Ok(Drawing { cells: Region::from_mask(mask), floor })
    }

    /// Takes out a first line that gives the size of the rest, as `2 3`, `2x3` or a square's `4` do.
    fn drop_size_line(&mut self) -> text::Result {
        let start = self.text.find(|it| !value::is_separator(it)).unwrap_or(0);
        let (above, below) =
            self.text.split_at(self.text[start..].find('\n').map_or(0, |it| start + it));
        let sides = above.split(value::is_times).flat_map(value::words).take(3);
        let sides =
            sides.map(|side| value::number(side, "a side").ok()).collect::<Option<Vec<_>>>();
        let stated = match sides.as_deref() {
            Some(&[side]) => Size::new(side, side),
            Some(&[rows, columns]) => Size::new(rows, columns),
            _ => None,
        };
        let Some((stated, rest)) = stated.zip(Sheet::new(below, self.cells())) else {
            return Ok(());
        };
        let (size, line) = (rest.size(), above.matches('\n').count());
        if size.area() > 1 && (stated == size || stated == size.transposed()) {
            let blank_lines = "\n".repeat(line);
            self.text.replace_range(..above.len(), &blank_lines);
            return Ok(());
        }
        // Digits can be marks too. Then the line is like the next, or has none of its own.
        let (first, next) = (above.trim(), below.trim_start().lines().next().unwrap_or_default());
        let is_known = |mark| self.cells().contains(mark) || below.contains(mark);
        let is_like_next = first.len() == next.trim().len() && first.chars().all(value::is_digit);
        if self.named.is_some() && (is_like_next || first.chars().all(is_known)) {
            return Ok(());
        }
        let refusal = format!("this line gives the size {stated}, but the drawing below is {size}");
        Err(self.refuse(line as u64, refusal))
    }

    /// Refuses a line with a word: two different letters or digits side by side, which are no cells
    /// and are on neither of the lines next to it. Among named marks, it would pass for a row.
    fn refuse_captions(&self) -> text::Result {
        let lines = || self.text.lines().zip(0..).filter(|(line, _)| !line.trim().is_empty());
        let texts = || lines().map(|(text, _)| text);
        let neighbours = [""].into_iter().chain(texts()).zip(texts().skip(1).chain([""]));
        for ((text, line), (above, below)) in
            lines().zip(neighbours).filter(|_| self.named.is_some())
        {
            let is_letter = |it: char| it.is_alphanumeric() && !self.cells().contains(it);
            let pairs = text.chars().zip(text.chars().skip(1));
            let pairs = pairs.filter(|&(a, b)| a != b && is_letter(a) && is_letter(b));
            let is_word = |(a, b)| ![above, below].iter().any(|other| other.contains([a, b]));
            if BTreeSet::from_iter(pairs).into_iter().any(is_word) {
                return Err(
                    self.refuse(line, "this line looks like a caption, and no row; take it out")
                );
            }
        }
        Ok(())
    }

    fn mask(&self, sheet: &Sheet<'_>) -> text::Result<Mask> {
        let (size, are_blanks_cells) = (sheet.size(), self.cells().contains(' '));
        let mut mask = Mask::new(size, |_| are_blanks_cells).map_err(|it| self.refuse(0, it))?;
        let mut edge_marks = 0;
        for mark in sheet.marks() {
            let cell = sheet.cell(mark);
            if self.is_cell(mark)? {
                mask.insert(cell)
            } else {
                mask.remove(cell)
            }
            edge_marks += u64::from(cell.column == 1) + u64::from(cell.column == size.columns());
        }
        if are_blanks_cells && edge_marks < 2 * size.rows() {
            let refusal = "a blank at the start or the end of a row may be a cell or a margin; \
                           give every row a mark in the first and the last column";
            return Err(self.refuse(0, refusal));
        }
        Ok(mask)
    }

    fn is_cell(&self, Mark { character, line, offset }: Mark) -> text::Result<bool> {
        let column = offset + 1;
        match &self.named {
            None if matches!(character, CELL | NO_CELL) => Ok(character == CELL),
            _ if !is_printable(character) => Err(self.refuse(
                line,
                format_args!(
                    "expected a printable mark or a space, found {character:?} in column {column}"
                ),
            )),
            Some(cells) => Ok(cells.contains(character)),
            None => {
                let unknown = Error::UnknownMark { mark: character, column };
                Err(self.refuse(line, unknown).caused_by(unknown))
            }
        }
    }

    fn cells(&self) -> &str {
        self.named.as_deref().unwrap_or("#")
    }

    fn refuse(&self, line: u64, message: impl std::fmt::Display) -> text::Error {
        self.input.refuse_line(self.first_line + line, message)
    }
}

/// Whether the cells are kept apart by something that was not meant as part of the region, as the
/// brackets and commas of JSON do, or uneven spacing.
fn is_scattered(sheet: &Sheet<'_>, mask: &Mask) -> bool {
    let touch = |side: usize| mask.indices().any(|index| mask.has(mask.beside(index)[side]));
    let (touch_down, touch_across) = (touch(0), touch(1));
    let places = || sheet.marks().map(|mark| sheet.cell(mark));
    let steps = || places().zip(places().skip(1));
    let has_blank_row = || steps().any(|(one, next)| next.row > one.row + 1);
    let has_separator = || {
        steps().any(|(one, next)| next.row == one.row && next.column > one.column + 1)
            || sheet.marks().any(|mark| DELIMITERS.contains(&mark.character))
    };
    let has_several_cells = mask.indices().nth(1).is_some();
    has_several_cells
        && (!touch_down && (!touch_across || has_blank_row()) || !touch_across && has_separator())
}

/// Whether a character is a plain space, or can be seen and takes a column of its own.
fn is_printable(character: char) -> bool {
    // Rust escapes what is not printable, and the three characters that quote or escape.
    let is_unescaped = character.escape_debug().len() == 1 || character.is_ascii_graphic();
    is_unescaped && character != char::REPLACEMENT_CHARACTER
}
