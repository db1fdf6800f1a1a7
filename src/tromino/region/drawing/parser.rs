//! Reads a drawing, a character at a time.

use std::cell::Cell as Slot;

use super::legend::{CELL, Heading, Legend, NO_CELL};
use super::marks::{Mark, Marks};
use crate::text::value::narrow;
use crate::text::{self, MOST_TITLES, Reader};
use crate::tromino::{Cell, Region};

pub struct Parser {
    legend: Legend,
    marks: Marks,
    /// The rows above the next character, and the columns to its left.
    above: u64,
    left: u64,
    /// The first blank on this line that is of no known width, with its column.
    odd_blank: Option<(char, u64)>,
    /// The first title that may have been a row, and its refusal in case it was.
    doubt: Option<(String, text::Error)>,
}

impl Parser {
    /// Passes the titles and blanks before an input's data, and remembers the indent.
    pub fn find(input: &mut Reader<'_>, legend: Legend) -> text::Result<Self> {
        let marks = Marks::default();
        let mut parser = Self { legend, marks, above: 0, left: 0, odd_blank: None, doubt: None };
        let mut titles = 0;
        while let Some(next) = input.peek()? {
            if next.is_whitespace() {
                let Some(blank) = input.character()? else { break };
                parser.pass(blank);
            } else if titles < MOST_TITLES && parser.skip_title(input, next)? {
                titles += 1;
            } else {
                break;
            }
        }
        Ok(parser)
    }

    /// Whether the data that [`find`](Self::find) has reached is a drawing in the usual marks.
    pub fn is_next(input: &mut Reader<'_>) -> text::Result<bool> {
        Ok(matches!(input.peek()?.map(narrow), Some(CELL | NO_CELL)))
    }

    pub fn read(mut self, input: &mut Reader<'_>) -> text::Result<(Region, Marks)> {
        let mut lack_of_cells = None;
        while let Some(next) = input.character()? {
            if next.is_whitespace() {
                self.pass(next);
                continue;
            }
            self.left += 1;
            // Made at the first mark, so that it names the drawing's first line.
            lack_of_cells.get_or_insert_with(|| input.refuse(self.legend.lack_of_cells()));
            let (None, Some(is_cell)) = (self.odd_blank, self.legend.is_cell(next)) else {
                let (found, column) = self.odd_blank.unwrap_or((next, self.left));
                return Err(match self.doubt {
                    Some((title, refusal)) if title.contains(narrow(found)) => refusal,
                    _ => input.refuse(self.legend.refusal(found, column)),
                });
            };
            let (cell, mark) = (
                Cell { row: self.above + 1, column: self.left },
                if is_cell { Mark::Cell } else { Mark::NoCell },
            );
            self.marks.push(cell, mark).map_err(|error| input.refuse(error))?;
        }
        let Some(size) = self.marks.size().filter(|_| self.marks.count(Mark::Cell) > 0) else {
            return Err(self.refuse_empty(input, lack_of_cells));
        };
        // Such a region has no tiling, and more likely is a double-spaced copy of one that has.
        if self.marks.is_double_spaced() {
            let note = "a blank line follows every row, and each counts as a row with no cells";
            input.note(input.locate(note));
        }
        let region = self.marks.region(size, Mark::Cell).map_err(|error| input.refuse(error))?;
        Ok((region, self.marks))
    }

    /// Returns whether there was a title, which would start with `first`.
    fn skip_title(&mut self, input: &mut Reader<'_>, first: char) -> text::Result<bool> {
        let doubtful = Slot::new(None);
        let title = input.skip_title(|line| {
            let heading = self.legend.classify(line);
            doubtful.set((heading == Heading::Doubtful).then(|| line.to_owned()));
            heading == Heading::Row
        })?;
        if let (None, Some(line)) = (&self.doubt, doubtful.take()) {
            self.doubt = Some((line, input.refuse(self.legend.refusal(first, self.left + 1))));
        }
        Ok(title.is_some())
    }

    fn refuse_empty(self, input: &Reader<'_>, lack_of_cells: Option<text::Error>) -> text::Error {
        match (self.doubt, lack_of_cells) {
            (Some((_, refusal)), _) | (None, Some(refusal)) => refusal,
            (None, None) => input.refuse(format_args!(
                "expected a region, drawn with {} for each cell, found the end of the input",
                self.legend
            )),
        }
    }

    fn pass(&mut self, blank: char) {
        self.left += 1;
        match blank {
            '\n' => {
                self.above += u64::from(self.marks.size().is_some());
                (self.left, self.odd_blank) = (0, None);
            }
            _ if blank.is_control() => _ = self.odd_blank.get_or_insert((blank, self.left)),
            _ => {}
        }
    }
}
