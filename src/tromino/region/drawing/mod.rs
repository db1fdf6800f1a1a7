//! Regions as text, top row first: `#` is a cell to cover, and `.` or a space is none.

pub mod legend;
mod marks;
pub mod parser;

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::text::{self, Kind, Reader};
use crate::tromino::{Cell, Region};
use legend::{CELL, Flag, Legend, NO_CELL};
use marks::{Mark, Marks};
use parser::Parser;

/// The steps of the search that asks whether the other reading of a drawing has a tiling.
const HINT_STEPS: u64 = 100_000;

/// A region with the marks that it was drawn in, for a front end that has the flag `--cells`. Its
/// refusals and hints name that flag.
///
/// ```
/// use presolved::text::Reader;
/// use presolved::tromino::Drawing;
///
/// let read = |cells| Drawing::read(&mut Reader::input(&b"####\n#..#\n#.##"[..], "in"), cells);
/// assert!(read(None)?.hint(&[]).unwrap().ends_with("--cells ."));
/// assert_eq!(read(Some("."))?.region().to_string(), "....\n.##.\n.#..\n");
/// # Ok::<(), presolved::text::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Drawing {
    region: Region,
    marks: Marks,
    is_usual: bool,
}

impl Drawing {
    /// Reads as [`Region::read`] does. If `cells` names the marks that are cells to cover, every
    /// other printable mark is no cell.
    ///
    /// # Errors
    /// As for `Region::read`, and if `cells` is empty or has anything but printable marks.
    pub fn read(input: &mut Reader<'_>, cells: Option<&str>) -> text::Result<Self> {
        let legend = match cells {
            None => Legend::Usual { has_flag: true },
            Some(cells) if !cells.is_empty() && cells.chars().all(legend::is_mark) => {
                Legend::Named(cells.to_owned())
            }
            Some(cells) => {
                let expected = "--cells takes one or more printable marks and no blanks";
                return Err(text::Error::new(
                    Kind::Malformed,
                    format!("{expected}, not {cells:?}"),
                ));
            }
        };
        let (region, marks) = read(input, legend)?;
        Ok(Self { region, marks, is_usual: cells.is_none() })
    }

    /// The cells to cover.
    #[must_use]
    pub fn region(&self) -> &Region {
        &self.region
    }

    /// How else the drawing may have been meant. Ask if it has no tiling without these holes.
    #[must_use]
    pub fn hint(&self, holes: &[Cell]) -> Option<String> {
        if self.marks.is_spaced_out() {
            let hint = "the marks are spaced out, and each space is a column with no cells; \
                        take out the spaces between the marks";
            return Some(hint.to_owned());
        }
        (self.is_usual && self.may_be_reversed(holes)).then(|| {
            let flag = Flag(NO_CELL);
            format!(
                "{CELL} was read as a cell; if it is a wall and {NO_CELL} is a cell, add {flag}"
            )
        })
    }

    /// Whether the dots look like a floor inside walls, or have a tiling.
    fn may_be_reversed(&self, holes: &[Cell]) -> bool {
        let [cells, dots] = [Mark::Cell, Mark::NoCell].map(|mark| self.marks.count(mark));
        let has_tiling = || {
            let other = self.marks.region(self.region.size(), Mark::NoCell);
            other.and_then(|it| it.without(holes.iter().copied())?.tile_within(HINT_STEPS)).is_ok()
        };
        // A few dots are holes in a board, whatever their shape.
        3 * dots >= cells && (self.marks.is_framed_by(Mark::Cell) || has_tiling())
    }
}

fn read(input: &mut Reader<'_>, legend: Legend) -> text::Result<(Region, Marks)> {
    input.prompt(match legend {
        Legend::Usual { .. } => {
            "Draw the region, with # for a cell and . for none. Then end the input."
        }
        Legend::Named(_) => "Draw the region. Then end the input.",
    });
    Parser::find(input, legend)?.read(input)
}

impl Region {
    /// Reads a drawing, to the end of the input.
    ///
    /// Short lines are padded. Blank lines above and below the drawing, and blanks at the end of
    /// a line, are no part of it.
    ///
    /// # Errors
    /// For any other character, a drawing with no cell, or a rectangle of more than 2^24 cells.
    pub fn read(input: &mut Reader<'_>) -> text::Result<Self> {
        read(input, Legend::Usual { has_flag: false }).map(|(region, _)| region)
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
