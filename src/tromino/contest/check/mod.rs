//! Checks a contestant's tiling. `fault.rs` has the wording of what can be wrong.

mod bits;
mod cells;
mod checker;
mod fault;
mod grid;
mod input;
#[cfg(feature = "svg")]
pub mod review;

use std::fmt;

use checker::{Checked, Checker};
pub use fault::Fault;

use crate::Size;
use crate::contest::verdict::Verdict;
use crate::text::{self, Reader};
use crate::tromino::{Error, Format, Region};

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

pub(crate) fn checker(region: &Region, format: Format) -> text::Result<Box<dyn Checker + '_>> {
    Ok(match format {
        Format::Cells => Box::new(cells::LineChecker::new(region)?),
        Format::Grid | Format::AlignedGrid => Box::new(grid::GridChecker::new(region)?),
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
        && let Err(error @ Error::Untileable(_)) = region.decide(SEARCH_LIMIT).tiling()
    {
        return Err(input.refuse(error));
    }
    Ok(verdict)
}
