//! Reads a region from text, top row first.
//!
//! Any title, and any line that gives the size, are removed. Then `grid.rs` splits the rest into
//! *marks*. A mark is the label on one square: a character, or a field of a table.
//!
//! Only two kinds of mark are allowed: the marks for cells, and one background mark for squares
//! that are not cells. That rule rejects any caption, label or format that the earlier steps do not
//! recognise, so those steps need no checks of their own.

mod grid;
mod marks;
mod walls;

use std::fmt::{self, Display};

use crate::text::escape::Excerpt;
use crate::text::{self, Reader, value};
use crate::tromino::{Cell, Error, Region};
use crate::{Cancelled, Size};
use grid::Grid;
use marks::{background, canonical, likely_cells, other_marks};
use walls::Floor;

pub const CELL: &str = "#";
pub const NO_CELL: &str = ".";

/// The limit on a drawing's text, in bytes. It is enough for the largest region with a comma and a
/// space after each mark.
const MOST_BYTES: usize = 64 << 20;

const SHORT_ROW: &str = "the blanks beside a short row may be cells or a margin; \
    give every row a mark in the first and the last column";
const UNCLEAR_LABELS: &str = "the first row or column counts up, so it may be labels or marks; \
    take labels out, or write marks as 0 and 1 with spaces between them";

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
    /// The region that the drawing shows if each `#` is a wall. It is `None` if that reading is
    /// ruled out.
    floor: Option<Floor>,
}

/// The `source` of the error for a drawing with a mark that is neither a cell nor the background.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownMark {
    /// The first such mark.
    pub mark: String,
    /// A guess at the marks that were meant as cells. If the drawing is read with these as its
    /// cells, it has no unknown mark.
    pub likely_cells: Option<String>,
}

impl Display for UnknownMark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is a third kind of mark", self.mark)
    }
}

impl std::error::Error for UnknownMark {}

/// A drawing's text, below any title, with the reader that it came from.
pub(crate) struct DrawingText<'a, 'r> {
    input: &'a Reader<'r>,
    text: String,
    first_line: u64,
}

impl Drawing {
    /// Reads a drawing, to the end of the input. By default `#` is a cell to cover, and `.` or a
    /// space is not. If `cells` names the marks that are cells, the commonest other mark stands for
    /// the squares that are not.
    ///
    /// # Errors
    /// If the drawing has no cell, is too large, or is ambiguous. If a different value of `cells`
    /// might fix the problem, the error's `source` is an [`UnknownMark`] or [`Error::NoCell`].
    pub fn read(input: &mut Reader<'_>, cells: Option<&str>) -> text::Result<Self> {
        let cells = cells.map(marks::parse_cells).transpose()?;
        let legend = if cells.is_none() { ", with # for a cell and . for none" } else { "" };
        input.prompt(format_args!("Draw the region{legend}. Then end the input."));
        DrawingText::read(input, cells.as_deref())?.parse(cells.as_deref())
    }

    /// The region of the drawing's cells, with `holes` removed.
    ///
    /// # Errors
    /// [`Error::UnclearWalls`] if `#` may have been meant as the walls and not as the cells.
    /// [`Error::OffBoard`] or [`Error::Outside`] if a hole is not one of the drawing's cells.
    pub fn region(&self, holes: &[Cell]) -> Result<Region, Error> {
        self.region_with_progress(holes, |_| Ok(()))
    }

    /// Like [`region`](Self::region), but `progress` can cancel the searches that help to decide
    /// whether `#` means a wall or a cell.
    ///
    /// # Errors
    /// Those of [`region`](Self::region), and [`Error::Cancelled`].
    pub fn region_with_progress(
        &self,
        holes: &[Cell],
        mut progress: impl FnMut(f64) -> Result<(), Cancelled>,
    ) -> Result<Region, Error> {
        let region = self.cells.clone().without(holes.iter().copied())?;
        if let Some(floor) = &self.floor
            && floor.may_be_meant(&region, holes, &mut progress)?
        {
            return Err(Error::UnclearWalls { floor: floor.mark });
        }
        match holes.iter().find(|&&hole| !self.cells.contains(hole)) {
            Some(&cell) => Err(Error::Outside { cell }),
            None => Ok(region),
        }
    }
}

impl<'a, 'r> DrawingText<'a, 'r> {
    pub fn read(input: &'a mut Reader<'r>, named: Option<&str>) -> text::Result<Self> {
        input.skip_titles(|line| may_be_row(line, named))?;
        let (mut text, first_line) = (String::new(), input.next_line());
        while input.append_line(&mut text, MOST_BYTES)? {}
        Ok(Self { input, text, first_line })
    }

    /// A reader over the same text, so that it can be parsed as numbers. Returns `None` if the text
    /// looks like a drawing, because it contains `#` or starts with `.`.
    pub fn numbers(&self) -> Option<Reader<'_>> {
        let is_numbers = !self.text.contains(CELL) && !self.text.trim_start().starts_with(NO_CELL);
        is_numbers.then(|| self.input.over(&self.text, self.first_line))
    }

    /// Parses the text as a drawing. `named` holds the marks that are cells, if the user named
    /// them.
    pub fn parse(&self, named: Option<&str>) -> text::Result<Drawing> {
        let cells = named.unwrap_or(CELL);
        let top = self.text.matches(|it: char| !it.is_whitespace()).next().unwrap_or(&self.text);
        let refuse = |error: Error| self.refuse(top, error).caused_by(error);
        let grid = self.grid(cells)?;
        let mask = grid.mask(grid.cell_test(), cells.contains(' ')).map_err(refuse)?;
        let floor = if named.is_none() { Floor::new(&grid).map_err(refuse)? } else { None };
        let (others, has_cell) = (other_marks(&grid), mask.indices().next().is_some());
        let none = if named.is_none() { NO_CELL } else { background(&others, cells) };
        if let Some(mark) = others.iter().filter(|&&it| it != none).min_by_key(|it| it.as_ptr()) {
            let has_walls = floor.is_some_and(|it| it.is_enclosed);
            let likely = likely_cells(if has_cell { cells } else { "" }, none, &others, has_walls);
            let likely_cells = likely.filter(|it| self.has_two_kinds(it));
            let cause = UnknownMark { mark: canonical(mark).into(), likely_cells };
            let column = self.above(mark).chars().rev().take_while(|&it| it != '\n').count() + 1;
            let [cell, none, found] = [cells, none, mark].map(|it| Excerpt::new(it.as_bytes()));
            let expected = format!("expected {cell} for a cell or {none} for none");
            let refusal = format_args!("{expected}, found {found} in column {column}");
            return Err(self.refuse(mark, refusal).caused_by(cause));
        }
        if grid.has_unclear_margin() {
            return Err(self.refuse(top, SHORT_ROW));
        }
        let drawing = has_cell.then(|| Drawing { cells: Region::from_mask(mask), floor });
        drawing.ok_or_else(|| refuse(Error::NoCell))
    }

    fn has_two_kinds(&self, cells: &str) -> bool {
        let others = self.grid(cells).map(|grid| other_marks(&grid));
        others.is_ok_and(|others| others.iter().all(|&it| it == background(&others, cells)))
    }

    /// Splits the text into a grid of marks. It leaves out row and column labels, and a first line
    /// that gives the grid's size, such as `2 3` or `4`.
    fn grid<'t>(&'t self, cells: &'t str) -> text::Result<Grid<'t>> {
        let cut = |text| Grid::new(text, cells).map_err(|error| self.input.refuse(error));
        let (first, below) = self.text.trim_start().split_once('\n').unwrap_or_default();
        if let Some(stated) = stated_size(first).filter(|_| !below.trim().is_empty()) {
            let (rest, is_mark) = (cut(below)?, |it| cells.contains(it) || below.contains(it));
            let size = rest.size();
            if size.area() > 1 && (stated == size || stated == size.transposed()) {
                return Ok(rest);
            } else if !first.matches(|it| matches!(it, '1'..='9')).all(is_mark) {
                let refusal = format!("this line gives the size {stated}, but the rest is {size}");
                return Err(self.refuse(first, refusal));
            }
        }
        cut(&self.text)?.without_labels().map_err(|label| self.refuse(label, UNCLEAR_LABELS))
    }

    /// The part of the text that comes before `slice`, which must point into `self.text`.
    fn above(&self, slice: &str) -> &str {
        &self.text[..slice.as_ptr().addr() - self.text.as_ptr().addr()]
    }

    fn refuse(&self, at: &str, message: impl Display) -> text::Error {
        let lines = self.above(at).matches('\n').count() as u64;
        self.input.refuse_line(self.first_line + lines, message)
    }
}

fn stated_size(line: &str) -> Option<Size> {
    let words = line.split(value::is_times).flat_map(value::words).take(3);
    let sides: Option<Vec<u64>> = words.map(|it| value::number(it, "a side").ok()).collect();
    let sides = sides.filter(|it| it.len() <= 2 && !line.starts_with('['))?;
    Size::new(*sides.first()?, *sides.last()?)
}

/// Whether a line that starts with a letter may be a row of the drawing, and so must not be skipped
/// as a title. It may be a row if it contains a cell's mark, repeats one mark (`ooo` or `no,no`),
/// consists of numbers or Booleans, or has at least as many dots as letters (`S...E`).
fn may_be_row(line: &str, named: Option<&str>) -> bool {
    let letters = Vec::from_iter(line.chars().filter(|&it| value::is_letter(it)));
    let words = Vec::from_iter(value::words(line));
    line.contains(|it| named.unwrap_or(CELL).contains(it))
        || letters.iter().all(|&it| it == letters[0] && (named.is_some() || it.is_alphabetic()))
        || words.len() > 1 && words.iter().all(|&it| it == words[0])
        || words.iter().all(|it| marks::number(it).is_some())
        || letters.len() <= line.matches(NO_CELL).count()
}
