//! Regions as text, top row first. Every mark is accounted for, or the drawing is refused.

mod sheet;
mod walls;

use std::collections::HashMap;

use super::mask::Mask;
use crate::Size;
use crate::text::{self, Kind, Reader, value};
use crate::tromino::{Cell, Error, Region};
use sheet::{Mark, Sheet};
use walls::Floor;

pub const CELL: char = '#';
pub const NO_CELL: char = '.';

/// What is left of a list, a table or a document, and no wall, unless it is named as a cell.
const PUNCTUATION: &str = ",;()[]{}\"'`…";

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
    /// The last line above that was skipped.
    title: Option<String>,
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
        let is_list =
            |cells: &&str| cells.trim_matches(value::is_separator).contains([',', ';', ' ']);
        if let Some(cells) = cells.filter(is_list) {
            let refusal = format!("write the marks that are cells side by side, not as {cells:?}");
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
        // Among named marks any line could be a row, so none is a title. Among the usual ones, a title
        // needs a word, which `XXX` and `S..E` are not.
        let may_be_row = |line: &str| {
            let is_word = |it: &[char]| {
                it.iter().all(|it| it.is_alphabetic())
                    && it[0] != it[1]
                    && it[1] != it[2]
                    && it[0] != it[2]
            };
            line.contains(CELL) || !Vec::from_iter(line.chars()).windows(3).any(is_word)
        };
        let title = if cells.is_none() { input.skip_titles(may_be_row)? } else { None };
        let (mut text, first_line) = (String::new(), input.next_line());
        while input.append_line(&mut text, MOST_BYTES)? {}
        let named = cells.map(|cells| cells.chars().map(value::narrow).collect());
        Ok(Self { input, text, first_line, title, named })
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
        let top = sheet.marks().next().map_or(0, |mark| mark.line);
        let refuse = |error: Error| self.refuse(top, error).caused_by(error);
        let mask = self.mask(&sheet)?;
        self.refuse_labels(&sheet)?;
        if mask.indices().next().is_none() {
            return Err(refuse(Error::NoCell));
        }
        if !self.cells().contains(' ') && is_scattered(&sheet, &mask) {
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
        // A lone number is more likely a row or a ruler. Digits can be marks too, but are then known.
        let is_known = |mark| self.cells().contains(mark) || below.contains(mark);
        if value::words(above).count() == 1 && !above.contains(value::is_times)
            || above.trim().chars().all(is_known)
        {
            return Ok(());
        }
        let refusal = format!("this line gives the size {stated}, but the drawing below is {size}");
        Err(self.refuse(line as u64, refusal))
    }

    /// Refuses letters and digits that may be a caption, a header or labels, and so pass for marks.
    fn refuse_labels(&self, sheet: &Sheet<'_>) -> text::Result {
        let width = sheet.size().columns();
        let title = self.title.as_deref().map(str::trim);
        if title.is_some_and(|it| !it.contains(' ') && it.chars().count() as u64 == width) {
            let refusal =
                "the title above is as wide as the drawing, so it may be a row; take it out";
            return Err(self.refuse(0, refusal));
        }
        if self.named.is_none() {
            return Ok(());
        }
        // For each letter or digit that is no cell, the one line that has it, if only one does.
        let mut only_lines: HashMap<char, Option<u64>> = HashMap::new();
        let is_label =
            |it: &Mark| it.character.is_alphanumeric() && !self.cells().contains(it.character);
        for Mark { character, line, .. } in sheet.marks().filter(is_label) {
            only_lines.entry(character).or_insert(Some(line)).take_if(|it| *it != line);
        }
        // A lone 0 or 1 is a hole, and a lone letter may be a start or a goal.
        let mut lone =
            Vec::from_iter(only_lines.iter().filter_map(|(&mark, &line)| Some((line?, mark))));
        lone.sort_unstable();
        let is_odd = |marks: &&[(u64, char)]| marks.len() > 1 || matches!(marks[0].1, '2'..='9');
        if let Some(marks) = lone.chunk_by(|one, other| one.0 == other.0).find(is_odd) {
            let refusal = format!(
                "only this line has {:?}, so it may be a caption or a label; take it out, or redraw \
                 it in the marks of the other rows",
                marks[0].1
            );
            return Err(self.refuse(marks[0].0, refusal));
        }
        let mut pairs = sheet.marks().zip(sheet.marks().skip(1).map(Some).chain([None]));
        let ends_early = |&(mark, next): &(Mark, Option<Mark>)| {
            next.is_none_or(|next| next.line > mark.line) && sheet.cell(mark).column < width
        };
        match pairs.find(ends_early).filter(|_| !only_lines.is_empty()) {
            Some((mark, _)) => Err(self.refuse(
                mark.line,
                "this line is shorter than another, so one may be a caption or have a label; among \
                 letters or digits that are no cells, all rows must be as long",
            )),
            None => Ok(()),
        }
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
            Some(cells) if PUNCTUATION.contains(character) && !cells.contains(character) => Err(self.refuse(
                line,
                format_args!(
                    "found {character:?} in column {column}, which may be punctuation and no mark; \
                     leave only the marks, each a single character, and what parts them"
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

/// Whether no two cells touch, or most marks are spaced out but not all alike. The marks of a region
/// that has a tiling are never so far apart, since two cells of each piece touch each way.
fn is_scattered(sheet: &Sheet<'_>, mask: &Mask) -> bool {
    let places = || sheet.marks().map(|mark| sheet.cell(mark));
    // The steps to the next mark that are of one place, and those that are longer.
    let (mut across, mut down) = ([0_u64; 2], [0_u64; 2]);
    for (one, next) in places().zip(places().skip(1)) {
        match next.row - one.row {
            0 => across[usize::from(next.column > one.column + 1)] += 1,
            rows => down[usize::from(rows > 1)] += 1,
        }
    }
    let touches = |index| mask.beside(index).into_iter().any(|it| mask.has(it));
    mask.indices().nth(1).is_some() && !mask.indices().any(touches)
        || [across, down].into_iter().any(|[near, far]| far > 2 * near)
}

/// Whether a character is a plain space, or can be seen and takes a column of its own.
fn is_printable(character: char) -> bool {
    // Rust escapes what is not printable, and the three characters that quote or escape.
    let is_unescaped = character.escape_debug().len() == 1 || character.is_ascii_graphic();
    is_unescaped && character != char::REPLACEMENT_CHARACTER
}
