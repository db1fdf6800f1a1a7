//! Regions as text, top row first: `#` is a cell to cover, and `.` or a space is none.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::mask::{self, Mask};
use crate::Size;
use crate::memory::grow;
use crate::text::value::narrow;
use crate::text::{self, MOST_TITLES, Reader};
use crate::tromino::{Cell, Error, Region};

const CELL: char = '#';
const NO_CELL: char = '.';

impl Region {
    /// Reads a drawing, to the end of the input.
    ///
    /// Short lines are padded. Blank lines above and below the drawing, and blanks at the end of
    /// a line, are no part of it.
    ///
    /// # Errors
    /// For any other character, an empty input, or a rectangle of more than 2^24 cells.
    pub fn read(input: &mut Reader<'_>) -> text::Result<Self> {
        input.prompt("Draw the region, with # for a cell and . for none. Then end the input.");
        Drawing::find(input)?.read(input)
    }
}

impl FromStr for Region {
    type Err = text::Error;

    fn from_str(drawing: &str) -> text::Result<Self> {
        Self::read(&mut Reader::input(drawing.as_bytes(), "region"))
    }
}

/// Draws the region, with a line end after each row.
impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Cell::all(self.size()).try_for_each(|cell| {
            f.write_char(if self.contains(cell) { CELL } else { NO_CELL })?;
            if cell.column == self.size().columns() { f.write_char('\n') } else { Ok(()) }
        })
    }
}

/// What has been read of a drawing. Blanks take no memory until a mark follows them.
#[derive(Default)]
pub struct Drawing {
    /// The rows, one after another, each up to its last mark.
    cells: Vec<bool>,
    /// Where each row starts in `cells`.
    starts: Vec<u32>,
    width: u64,
    /// The rows above the next character, and the columns to its left.
    above: u64,
    left: u64,
    /// The first blank on this line that is of no known width, with its column.
    odd_blank: Option<(char, u64)>,
}

impl Drawing {
    /// Passes the titles and blanks before an input's data, and remembers the indent.
    pub fn find(input: &mut Reader<'_>) -> text::Result<Self> {
        let (mut drawing, mut titles) = (Self::default(), 0);
        while let Some(next) = input.peek()? {
            if next.is_whitespace() {
                let Some(blank) = input.character()? else { break };
                drawing.pass(blank);
            } else if titles < MOST_TITLES
                && input.skip_title(|line| line.contains(CELL))?.is_some()
            {
                titles += 1;
            } else {
                break;
            }
        }
        Ok(drawing)
    }

    /// Whether the data that [`find`](Self::find) has reached is a drawing.
    pub fn is_next(input: &mut Reader<'_>) -> text::Result<bool> {
        Ok(matches!(input.peek()?.map(narrow), Some(CELL | NO_CELL)))
    }

    pub fn read(mut self, input: &mut Reader<'_>) -> text::Result<Region> {
        while let Some(next) = input.character()? {
            if next.is_whitespace() {
                self.pass(next);
                continue;
            }
            self.left += 1;
            let mark = narrow(next);
            let stray = (mark != CELL && mark != NO_CELL).then_some((next, self.left));
            if let Some((found, column)) = self.odd_blank.or(stray) {
                return Err(input.refuse(format_args!(
                    "expected {CELL} for a cell, or {NO_CELL} or a space for none, \
                     found {found:?} in column {column}"
                )));
            }
            self.mark(mark == CELL).map_err(|error| input.refuse(error))?;
        }
        let size = Size::new(self.starts.len() as u64, self.width).ok_or_else(|| {
            input.refuse(format_args!(
                "expected a region, drawn with {CELL} for each cell, found the end of the input"
            ))
        })?;
        self.starts.push(self.cells.len() as u32);
        // Such a region has no tiling, and more likely is a double-spaced copy of one that has.
        let is_double_spaced = self.starts.windows(3).all(|it| it[0] == it[1] || it[1] == it[2]);
        if size.rows() > 1 && is_double_spaced {
            let note = "a blank line follows every row, and each counts as a row with no cells";
            input.note(input.locate(note));
        }
        let mask = Mask::new(size, |Cell { row, column }| {
            let [start, end] = [row - 1, row].map(|it| self.starts[it as usize] as usize);
            self.cells[start..end].get(column as usize - 1) == Some(&true)
        });
        Ok(Region::from_mask(mask.map_err(|error| input.refuse(error))?))
    }

    fn pass(&mut self, blank: char) {
        self.left += 1;
        match blank {
            '\n' => {
                self.above += u64::from(!self.starts.is_empty());
                (self.left, self.odd_blank) = (0, None);
            }
            _ if blank.is_control() => _ = self.odd_blank.get_or_insert((blank, self.left)),
            _ => {}
        }
    }

    /// Records the mark that has just been read.
    fn mark(&mut self, is_cell: bool) -> Result<(), Error> {
        self.width = self.width.max(self.left);
        Size::new(self.above + 1, self.width).map_or(Ok(()), mask::check_size)?;
        let row = self.above as usize;
        grow(&mut self.starts, row + 1, self.cells.len() as u32)?;
        let end = self.starts[row] as usize + self.left as usize;
        grow(&mut self.cells, end, false)?;
        self.cells[end - 1] = is_cell;
        Ok(())
    }
}
