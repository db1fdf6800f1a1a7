//! Regions of any shape: how they are read, tiled and counted.

mod budget;
pub mod count;
pub mod decision;
pub mod drawing;
mod elimination;
pub mod layout;
pub mod mask;
mod search;
mod sweep;
pub mod tiling;

use std::cell::RefCell;
use std::fmt::{self, Write};
use std::str::FromStr;
use std::sync::Arc;

use crate::Cancelled;
use crate::Size;
use crate::memory::OutOfMemory;
use crate::text::{self, Reader};
use crate::tromino::{Board, Cell, Count, Counter, Decision, Error};
use budget::Budget;
use drawing::{CELL, Drawing, NO_CELL};
use mask::Mask;

/// The cells to cover, inside a rectangle. It is cheap to clone.
///
/// A region that is a rectangle with at most one hole may have any size. For any other region, the
/// enclosing rectangle may have at most 2^24 cells.
///
/// ```
/// use presolved::tromino::Region;
///
/// let region: Region = "##..\n####\n.###".parse()?;
/// let decision = region.decide(Region::SEARCH_LIMIT);
/// assert_eq!(decision.tiling()?.pieces().count(), 3);
/// assert_eq!(decision.counter()?.count(|_| Ok(()))?.to_string(), "2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region(Shape);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Shape {
    Board(Board),
    /// A region that lacks at least two cells of its rectangle.
    Mask(Arc<Mask>),
}

impl Region {
    /// The usual limit on the steps of [`decide`](Self::decide). A million steps take about a
    /// second.
    pub const SEARCH_LIMIT: u64 = 20_000_000;

    /// Makes a rectangle with some holes. A hole that is given twice counts once.
    ///
    /// # Errors
    /// [`Error::OffBoard`] if a hole is outside the rectangle, or [`Error::RegionTooLarge`].
    pub fn new(size: Size, holes: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        Self::from(Board::new(size, None)?).without(holes)
    }

    /// Makes the region of `cells` without `holes`. Its rectangle is the smallest one that starts
    /// at row 1, column 1 and contains all of `cells`.
    ///
    /// ```
    /// use presolved::tromino::{Cell, Region};
    ///
    /// let cells = [Cell::new(1, 2)?, Cell::new(2, 2)?, Cell::new(2, 3)?];
    /// assert_eq!(Region::from_cells(&cells, &[])?.to_string(), ".#.\n.##\n");
    /// # Ok::<(), presolved::tromino::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NoCell`], [`Error::RegionTooLarge`], or [`Error::Outside`] if a hole is not one of
    /// the cells.
    pub fn from_cells(cells: &[Cell], holes: &[Cell]) -> Result<Self, Error> {
        let farthest = |side: fn(&Cell) -> u64| cells.iter().map(side).max().unwrap_or(0);
        let size = Size::new(farthest(|cell| cell.row), farthest(|cell| cell.column));
        let size = size.ok_or(Error::NoCell)?;
        mask::check_size(size)?;
        let index = |cell: Cell| ((cell.row - 1) * size.columns() + cell.column - 1) as usize;
        let mut is_given = crate::memory::zeroed::<bool>(size.area() as usize)?;
        cells.iter().for_each(|&cell| is_given[index(cell)] = true);
        let region = Self::from_mask(Mask::new(size, |cell| is_given[index(cell)])?);
        match holes.iter().find(|&&hole| !region.contains(hole)) {
            Some(&cell) => Err(Error::Outside { cell }),
            None => region.without(holes.iter().copied()),
        }
    }

    /// Finds a tiling or the reason that there is none, unless the search runs out of steps.
    ///
    /// The same region and limit always give the same answer. A rectangle with one hole or none
    /// takes no steps, and gets the tiling of [`Tiling`](crate::tromino::Tiling).
    #[must_use]
    pub fn decide(&self, steps: u64) -> Decision {
        Decision::new(self, &Budget::new(steps))
    }

    /// Like [`decide`](Self::decide), but tells `progress` the fraction of `steps` that has been
    /// used, about a hundred times a second during the search. The search may finish long before
    /// that fraction reaches 1.
    ///
    /// # Errors
    /// [`Cancelled`] if `progress` returns it.
    pub fn decide_with_progress(
        &self,
        steps: u64,
        progress: impl FnMut(f64) -> Result<(), Cancelled>,
    ) -> Result<Decision, Cancelled> {
        self.decide_within(steps, u64::MAX, progress)
    }

    /// Counts the tilings. The search for a tiling, the planning of the count and the count itself
    /// all stay within `memory_limit` bytes. `progress` is told the fraction of the count that is
    /// done, which is 0 until the count starts.
    ///
    /// # Errors
    /// [`Error::MemoryLimit`], or those of [`Decision::counter`] and [`Counter::count`].
    pub fn count(
        &self,
        memory_limit: u64,
        mut progress: impl FnMut(f64) -> Result<(), Cancelled>,
    ) -> Result<Count, Error> {
        // The search may always use 1 MiB. Any program takes more than that anyway, and it lets the
        // search prove that a small region has no tiling, so that the count is 0.
        const LEAST_FOR_SEARCH: u64 = 1 << 20;
        let search_limit = memory_limit.max(LEAST_FOR_SEARCH);
        let decision = self.decide_within(Self::SEARCH_LIMIT, search_limit, |_| progress(0.0))?;
        let (search_needs, is_undecided) = match decision.tiling() {
            Err(Error::Untileable(_)) => return Counter::ZERO.count(progress),
            Err(Error::OutOfMemory { needed }) if needed > search_limit => (needed, false),
            result => (u64::MAX, matches!(result, Err(Error::Undecided { .. }))),
        };
        drop(decision);
        let needed = match Counter::new(self, memory_limit) {
            Ok(counter) if counter.memory() <= memory_limit => return counter.count(progress),
            Ok(counter) => counter.memory(),
            Err(Error::OutOfMemory { needed }) if needed > memory_limit => needed,
            Err(error) => return Err(error),
        };
        Err(Error::MemoryLimit {
            needed: needed.min(search_needs),
            limit: memory_limit,
            is_undecided,
        })
    }

    fn decide_within(
        &self,
        steps: u64,
        memory_limit: u64,
        progress: impl FnMut(f64) -> Result<(), Cancelled>,
    ) -> Result<Decision, Cancelled> {
        const STEPS_BETWEEN_REPORTS: u64 = 10_000;
        let state = RefCell::new((progress, steps, Ok(())));
        let may_go_on = |left| {
            let (progress, left_at_report, reply) = &mut *state.borrow_mut();
            if reply.is_ok() && *left_at_report - left >= STEPS_BETWEEN_REPORTS {
                (*left_at_report, *reply) = (left, progress(1.0 - left as f64 / steps as f64));
            }
            reply.is_ok()
        };
        let decision = Decision::new(
            self,
            &Budget::cancellable(steps, &may_go_on).with_memory_limit(memory_limit),
        );
        let (.., reply) = state.into_inner();
        reply.map(|()| decision)
    }

    /// The region with some more cells removed.
    pub(crate) fn without(mut self, holes: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        holes.into_iter().try_for_each(|hole| self.remove(hole))?;
        Ok(self)
    }

    /// The rows and columns of the region's rectangle.
    #[must_use]
    pub fn size(&self) -> Size {
        match &self.0 {
            Shape::Board(board) => board.size,
            Shape::Mask(mask) => mask.size(),
        }
    }

    /// Whether a tiling must cover a cell.
    #[must_use]
    pub fn contains(&self, cell: Cell) -> bool {
        self.check(cell).is_ok()
    }

    /// The region as a [`Board`], or `None` if it lacks more than one cell of its rectangle.
    /// [`Tiling`](crate::tromino::Tiling) tiles a board of any size without a search.
    #[must_use]
    pub fn board(&self) -> Option<Board> {
        if let Shape::Board(board) = self.0 { Some(board) } else { None }
    }

    fn from_mask(mask: Mask) -> Self {
        let holes: Vec<Cell> = mask.holes().take(2).collect();
        match holes[..] {
            [_, _] => Self(Shape::Mask(Arc::new(mask))),
            _ => Board { size: mask.size(), hole: holes.first().copied() }.into(),
        }
    }

    fn remove(&mut self, hole: Cell) -> Result<(), Error> {
        let with_hole = Board::new(self.size(), Some(hole))?;
        match &mut self.0 {
            Shape::Board(board) if board.hole.is_none_or(|it| it == hole) => *board = with_hole,
            Shape::Board(_) => {
                self.0 = Shape::Mask(self.mask()?);
                self.remove(hole)?;
            }
            Shape::Mask(mask) => match Arc::get_mut(mask) {
                Some(mask) => mask.remove(hole),
                None => {
                    *mask = Arc::new(mask.try_clone()?);
                    self.remove(hole)?;
                }
            },
        }
        Ok(())
    }

    pub(crate) fn mask(&self) -> Result<Arc<Mask>, Error> {
        match &self.0 {
            Shape::Board(board) => Mask::new(board.size, |it| board.hole != Some(it)).map(Arc::new),
            Shape::Mask(mask) => Ok(Arc::clone(mask)),
        }
    }

    /// The cells of the rectangle that stay uncovered, in row-major order.
    #[must_use]
    pub fn holes(&self) -> Box<dyn Iterator<Item = Cell> + '_> {
        match &self.0 {
            Shape::Board(board) => Box::new(board.hole.into_iter()),
            Shape::Mask(mask) => Box::new(mask.holes()),
        }
    }

    /// The number of pieces in a tiling, for a region of fewer than 2^64 cells.
    pub(crate) fn piece_count(&self) -> u64 {
        (self.size().area() as u64 - self.holes().count() as u64) / 3
    }

    /// Checks that a tiling must cover a cell.
    #[inline]
    pub(crate) fn check(&self, cell: Cell) -> Result<(), Error> {
        match &self.0 {
            Shape::Board(board) => board.check(cell),
            Shape::Mask(mask) => {
                Board { size: mask.size(), hole: None }.check(cell)?;
                if mask.has(mask.index(cell)) { Ok(()) } else { Err(Error::Outside { cell }) }
            }
        }
    }
}

impl From<Board> for Region {
    fn from(board: Board) -> Self {
        Self(Shape::Board(board))
    }
}

/// Reads a [`Drawing`] in which `#` is known to be a cell.
impl FromStr for Region {
    type Err = text::Error;

    fn from_str(drawing: &str) -> text::Result<Self> {
        let drawing = drawing.strip_prefix('\u{feff}').unwrap_or(drawing);
        Ok(Drawing::read(&mut Reader::input_str(drawing, "region"), None)?.cells)
    }
}

/// Draws the region, with a line end after each row.
impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Cell::all(self.size()).try_for_each(|cell| {
            f.write_str(if self.contains(cell) { CELL } else { NO_CELL })?;
            if cell.column == self.size().columns() { f.write_char('\n') } else { Ok(()) }
        })
    }
}

impl From<OutOfMemory> for Error {
    fn from(OutOfMemory(needed): OutOfMemory) -> Self {
        Self::OutOfMemory { needed }
    }
}

impl Cell {
    /// Every cell of a rectangle, in row-major order.
    pub(crate) fn all(size: Size) -> impl Iterator<Item = Self> {
        let row = move |row| (1..=size.columns()).map(move |column| Self { row, column });
        (1..=size.rows()).flat_map(row)
    }
}
