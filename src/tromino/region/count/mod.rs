//! The exact number of tilings of a region, with its cost known in advance.

mod sweep;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use num_bigint::BigUint;

use super::mask::{Index, Mask, Parts, bounds};
use super::search;
use crate::Size;
use crate::memory::filled;
use crate::progress::Cancelled;
use crate::tromino::{Cell, Error, Region};
use sweep::Strip;

/// A number of tilings. It displays in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(BigUint);

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A count that has not started, from [`Region::counter`].
#[derive(Clone, Debug)]
pub struct Counter {
    /// `None` if a glance shows that there is no tiling.
    region: Option<(Arc<Mask>, Arc<Parts>)>,
    memory: u64,
    work: u64,
}

/// A connected part. The parts' counts multiply.
struct Part<'a> {
    mask: &'a Mask,
    indices: &'a [u32],
    /// The top left cell of the rectangle around the part.
    origin: Cell,
    /// Of that rectangle, turned to have no more columns than rows.
    size: Size,
    is_turned: bool,
}

impl Region {
    /// Prepares to count the tilings, and works out the cost of that.
    ///
    /// # Errors
    /// [`Error::RegionTooLarge`] for a board of more than 2^24 cells that has a tiling, or
    /// [`Error::OutOfMemory`].
    pub fn counter(&self) -> Result<Counter, Error> {
        match self.board() {
            Some(board) if board.obstacle().is_some() => Ok(Counter::ZERO),
            _ => Counter::new(self.mask()?),
        }
    }
}

impl Counter {
    pub(super) const ZERO: Self = Self { region: None, memory: 0, work: 0 };

    pub(super) fn new(mask: Arc<Mask>) -> Result<Self, Error> {
        let parts = mask.parts()?;
        if search::plain_obstacle(&mask, &parts).is_some() {
            return Ok(Self::ZERO);
        }
        let counter = Self { region: Some((mask, Arc::new(parts))), ..Self::ZERO };
        let (memory, work) = counter.parts().fold((0, 0), |(memory, work), part| {
            (part.memory().max(memory), part.work().saturating_add(work))
        });
        Ok(Self { memory, work, ..counter })
    }

    /// The most bytes that the count takes, or `u64::MAX` if they are more.
    #[must_use]
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// The most work that the count takes, as updates of a table's entry, or `u64::MAX` if they
    /// are more. A core does a few thousand million in a second.
    #[must_use]
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Counts the tilings. Compare [`memory`](Self::memory) with what can be spared first.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] if the system refuses the memory.
    pub fn count(&self) -> Result<Count, Error> {
        self.count_with_progress(|_| ControlFlow::Continue(()))
    }

    /// Counts the tilings, and often tells `progress` the share that is done, from 0 to 1.
    ///
    /// # Errors
    /// As for [`count`](Self::count), and [`Error::Cancelled`] if `progress` breaks.
    pub fn count_with_progress(
        &self,
        mut progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Count, Error> {
        let refused = Error::OutOfMemory { needed: self.memory() };
        isize::try_from(self.memory()).map_err(|_| refused)?;
        let mut product = BigUint::from(self.region.is_some());
        let (all, mut done) = (self.parts().map(|part| part.work() as f64).sum::<f64>(), 0.0);
        for part in self.parts() {
            let (strip, work) = (part.strip()?, part.work() as f64);
            let planes = sweep::most_planes(part.indices.len() as u64) as usize;
            product *= strip.count(planes, &mut |share| {
                progress((done + share * work) / all).continue_value().ok_or(Cancelled)
            })?;
            done += work;
        }
        Ok(Count(product))
    }

    fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let parts = self.region.iter();
        parts.flat_map(|(mask, parts)| parts.iter().filter_map(|indices| Part::new(mask, indices)))
    }
}

impl<'a> Part<'a> {
    fn new(mask: &'a Mask, indices: &'a [u32]) -> Option<Self> {
        let (origin, size) = bounds(indices.iter().map(|&index| mask.cell(index as Index)))?;
        let is_turned = size.columns() > size.rows();
        let size = if is_turned { size.transposed() } else { size };
        Some(Self { mask, indices, origin, size, is_turned })
    }

    /// The part must be narrow enough for its table to fit in memory.
    fn strip(&self) -> Result<Strip, Error> {
        let mut absent = filled(self.size.rows() as usize, (1 << self.size.columns()) - 1)?;
        for cell in self.indices.iter().map(|&index| self.mask.cell(index as Index)) {
            let (down, right) = (cell.row - self.origin.row, cell.column - self.origin.column);
            let (row, column) = if self.is_turned { (right, down) } else { (down, right) };
            absent[row as usize] ^= 1 << column;
        }
        Ok(Strip { columns: self.size.columns() as u32, absent })
    }

    fn entries(&self) -> u64 {
        sweep::profiles(self.size.columns())
            .saturating_mul(sweep::most_planes(self.indices.len() as u64))
    }

    fn memory(&self) -> u64 {
        self.entries().saturating_mul(size_of::<u64>() as u64)
    }

    fn work(&self) -> u64 {
        self.entries().saturating_mul(self.size.area() as u64)
    }
}
