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
use crate::text::{self, Reader};
#[cfg(feature = "svg")]
use crate::tromino::render::svg;
use crate::tromino::{Board, Cell, Count, Counter, Decision, Error};
use budget::Budget;
use drawing::{CELL, Drawing, NO_CELL};
use mask::Mask;

/// The cells to cover, inside a rectangle. It is cheap to clone.
///
/// A rectangle with one hole or none may have any size. Any other region's rectangle has at most
/// 2^24 cells.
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
    /// It lacks at least two cells of its rectangle.
    Mask(Arc<Mask>),
}

impl Region {
    /// The usual limit on the steps of [`decide`](Self::decide). A million take about a second.
    pub const SEARCH_LIMIT: u64 = 20_000_000;

    /// A rectangle less some holes. A hole that is given twice is one hole.
    ///
    /// # Errors
    /// [`Error::OffBoard`] if a hole is, or [`Error::RegionTooLarge`].
    pub fn new(size: Size, holes: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        Self::from(Board::new(size, None)?).without(holes)
    }

    /// Some cells less some holes, in the smallest rectangle that starts at row 1, column 1.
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
    /// [`Error::NoCell`], [`Error::RegionTooLarge`], or [`Error::Outside`] if a hole is none of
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

    /// Like [`decide`](Self::decide), but it reports the share of the steps that it has taken,
    /// about a hundred times a second while it searches. The answer may come at any share.
    ///
    /// # Errors
    /// That of `progress`.
    pub fn decide_with_progress(
        &self,
        steps: u64,
        progress: impl FnMut(f64) -> Result<(), Cancelled>,
    ) -> Result<Decision, Cancelled> {
        self.decide_within(steps, u64::MAX, progress)
    }

    /// The number of tilings. The search for a tiling, the planning and the count itself all keep to
    /// a limit in bytes. `progress` is told the share of the count that is done, and 0 before that.
    ///
    /// # Errors
    /// [`Error::MemoryLimit`], or those of [`Decision::counter`] and [`Counter::count`].
    pub fn count(
        &self,
        memory_limit: u64,
        mut progress: impl FnMut(f64) -> Result<(), Cancelled>,
    ) -> Result<Count, Error> {
        // Any program takes more than this, and it lets the search prove that a small count is 0.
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

    /// Checks that a tiling of the region would not be too large for a picture.
    ///
    /// # Errors
    /// [`Error::TooLargeToDraw`].
    #[cfg(feature = "svg")]
    #[doc(hidden)]
    pub fn check_drawable(&self) -> Result<(), Error> {
        svg::check_size(self.size())
    }

    /// The region less some more holes.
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

    /// The region as a board, if it is a rectangle with one hole or none.
    #[must_use]
    #[doc(hidden)]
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
        Ok(Drawing::read(&mut Reader::input(drawing.as_bytes(), "region"), None)?.cells)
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
