//! Checks a contestant's tiling. `fault.rs` has the wording of what can be wrong.

mod bits;
mod cells;
mod fault;
mod grid;
mod recent;
#[cfg(feature = "svg")]
pub mod review;

use std::fmt;

pub use fault::Fault;

use crate::Size;
use crate::contest::verdict::{Stop, Verdict};
use crate::text::{self, Kind, Place, Reader, value};
use crate::tromino::judge::{LARGEST_ORDER, read_hole, square};
use crate::tromino::region::drawing::DrawingText;
use crate::tromino::render::MOST_LISTED_CELLS;
use crate::tromino::{Cell, Error, Format, Piece, Region};

/// The most steps for the search that checks, after an output is rejected, whether the region has
/// any tiling.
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

fn checker(region: &Region, format: Format) -> text::Result<Box<dyn Checker + '_>> {
    Ok(match format {
        Format::Cells => Box::new(cells::LineChecker::new(region)?),
        Format::Grid | Format::AlignedGrid => Box::new(grid::GridChecker::new(region)?),
    })
}

fn verdict(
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

/// Reads the checker's input: the region that must be tiled.
pub(crate) fn read_test(input: &mut Reader<'_>) -> text::Result<Region> {
    let source = DrawingText::read(input, None)?;
    let holed = source.numbers().map(|mut numbers| read_holed(&mut numbers));
    let region = holed.unwrap_or_else(|| Ok(source.parse(None)?.cells))?;
    // No output could be right, so the test is at fault.
    match region.board().and_then(|board| board.obstacle()) {
        Some(obstacle) => Err(input.refuse(Error::Untileable(obstacle))),
        None => Ok(region),
    }
}

/// Reads either M, for a board of side 2^M, and one hole, or a size and any number of holes.
fn read_holed(input: &mut Reader<'_>) -> text::Result<Region> {
    input.skip_titles(|_| false)?;
    let word = input.word_or_size("M or a size")?;
    let is_size = word.contains(value::is_times);
    let size = match is_size {
        true => word.parse().map_err(|fault| input.refuse(fault))?,
        false => square(input.word_as_number(&"M", 0..=LARGEST_ORDER)?),
    };
    if size.area() > MOST_LISTED_CELLS {
        let limit = MOST_LISTED_CELLS;
        return Err(input.refuse(format_args!("{size} is past the limit of {limit} cells")));
    }
    let hole = if is_size { None } else { Some(read_hole(input, size)?) };
    let mut region = Region::new(size, hole).map_err(|error| input.refuse(error))?;
    while is_size && input.has_word(Place::AnyLine)? {
        let hole = read_hole(input, size)?;
        region = region.without([hole]).map_err(|error| input.refuse(error))?;
    }
    input.end(Place::AnyLine, "the hole")?;
    Ok(region)
}

/// Reads an output, and stops at each fault. It can be asked to read on after one.
trait Checker {
    /// Reads to the next fault or to the end, and hands each sound piece to `on_piece`.
    fn read(&mut self, output: &mut Reader<'_>, on_piece: &mut OnPiece<'_>) -> Checked;

    /// The cells that the output gave for the piece at fault.
    #[cfg_attr(not(feature = "svg"), allow(dead_code, reason = "only a picture shows them"))]
    fn faulty_cells(&self) -> Vec<Cell>;
}

type OnPiece<'a> = Option<&'a mut dyn FnMut(Piece)>;
type Checked = Result<(), Stop<Fault>>;

/// Reports a lack of memory as a failure of the judge, and not of the contestant.
fn past_limit(error: impl Into<Error>) -> text::Error {
    text::Error::new(Kind::Limit, error.into())
}
