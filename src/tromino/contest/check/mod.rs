//! Checks a contestant's tiling. `fault.rs` has the wording of what can be wrong.

mod bits;
mod cells;
mod fault;
mod grid;
mod input;
#[cfg(feature = "svg")]
pub mod review;

use std::fmt;

pub use fault::Fault;

use crate::Size;
use crate::contest::verdict::{Stop, Verdict};
use crate::text::{self, Kind, Reader};
use crate::tromino::{Cell, Error, Format, Piece, Region};

/// The steps of the search that asks whether a rejected output could have been right at all.
const SEARCH_LIMIT: u64 = 1_000_000;

/// The size of the rectangle around what an accepted output tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiled(pub Size);

impl fmt::Display for Tiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a tiling of {}", self.0)
    }
}

/// Judges a tiling. The input is the judge's, or a size and any holes, or a drawing.
///
/// # Errors
/// If a read fails, or if the test is at fault: it is malformed, or it has no tiling.
///
/// ```
/// use presolved::text::Reader;
/// use presolved::tromino::{Format, check};
///
/// let mut input = Reader::input("1 2 2".as_bytes(), "in");
/// let mut output = Reader::output("1 1\n1 0".as_bytes(), "out");
/// assert!(check(&mut input, &mut output, Format::Grid)?.is_accepted());
/// # Ok::<(), presolved::text::Error>(())
/// ```
pub fn check(
    input: &mut Reader<'_>,
    output: &mut Reader<'_>,
    format: Format,
) -> text::Result<Verdict<Tiled, Fault>> {
    let region = read_test(input)?;
    let checked = checker(&region, format)?.read(output, &mut None);
    verdict(&region, input, checked)
}

pub(crate) use input::read as read_test;

/// Reads an output, and stops at each fault. It can be asked to read on after one.
pub(crate) trait Checker {
    /// Reads to the next fault or to the end, and hands each sound piece to `on_piece`.
    fn read(&mut self, output: &mut Reader<'_>, on_piece: &mut OnPiece<'_>) -> Checked;

    /// The cells that the output gave for the piece at fault.
    fn suspects(&self) -> Vec<Cell>;
}

pub(crate) type OnPiece<'a> = Option<&'a mut dyn FnMut(Piece)>;
pub(crate) type Checked = Result<(), Stop<Fault>>;

pub(crate) fn checker(region: &Region, format: Format) -> text::Result<Box<dyn Checker + '_>> {
    Ok(match format {
        Format::Cells => Box::new(cells::Lines::new(region)?),
        Format::Grid | Format::AlignedGrid => Box::new(grid::Rows::new(region)?),
    })
}

pub(crate) fn verdict(
    region: &Region,
    input: &Reader<'_>,
    checked: Checked,
) -> text::Result<Verdict<Tiled, Fault>> {
    let verdict = Verdict::of(checked.map(|()| Tiled(region.size())))?;
    // A right output is its own proof, so only a rejection calls for a search.
    if !verdict.is_accepted()
        && let Err(error @ Error::Untileable(_)) = region.tile_within(SEARCH_LIMIT)
    {
        return Err(input.refuse(error));
    }
    Ok(verdict)
}

/// The judge's own failure, for want of memory.
pub(crate) fn past_limit(error: impl Into<Error>) -> text::Error {
    text::Error::new(Kind::Limit, error.into())
}
