//! The exact number of tilings of a region, with its cost known in advance.

mod sweep;

use std::fmt;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::mask::{Index, Mask, bounds};
use super::{Cell, Error, Region, search};
use crate::Size;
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
    parts: Option<Vec<Part>>,
}

/// A connected part. The parts' counts multiply.
#[derive(Clone, Debug)]
struct Part {
    /// Of the rectangle around the part, turned to have no more columns than rows.
    size: Size,
    cells: u64,
    /// `None` if it is too wide for any table.
    strip: Option<Strip>,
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
            _ => Counter::new(&*self.mask()?),
        }
    }
}

impl Counter {
    const ZERO: Self = Self { parts: None };

    fn new(mask: &Mask) -> Result<Self, Error> {
        let parts = mask.parts()?;
        if search::plain_obstacle(mask, &parts).is_some() {
            return Ok(Self::ZERO);
        }
        let parts = parts
            .iter()
            .filter_map(|part| Part::new(part.iter().map(|&index| mask.cell(index as Index))));
        Ok(Self { parts: Some(parts.collect()) })
    }

    /// The most bytes that the count takes, or `u64::MAX` if they are more.
    #[must_use]
    pub fn memory(&self) -> u64 {
        self.parts().map(Part::memory).max().unwrap_or(0)
    }

    /// The most work that the count takes, as updates of a table's entry, or `u64::MAX` if they
    /// are more. A core does a few thousand million in a second.
    #[must_use]
    pub fn work(&self) -> u64 {
        self.parts().map(Part::work).fold(0, u64::saturating_add)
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
        let mut product = BigUint::from(self.parts.is_some());
        let (all, mut done) = (self.parts().map(|part| part.work() as f64).sum::<f64>(), 0.0);
        for part in self.parts() {
            let (strip, work) = (part.strip.as_ref().ok_or(refused)?, part.work() as f64);
            let planes = sweep::most_planes(part.cells) as usize;
            product *= strip.count(planes, &mut |share| progress((done + share * work) / all))?;
            done += work;
        }
        Ok(Count(product))
    }

    fn parts(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().flatten()
    }
}

impl Part {
    fn new(cells: impl ExactSizeIterator<Item = Cell> + Clone) -> Option<Self> {
        let (origin, size) = bounds(cells.clone())?;
        let is_turned = size.columns() > size.rows();
        let size = if is_turned { size.transposed() } else { size };
        let strip = (size.columns() < u64::BITS.into()).then(|| {
            let mut absent = vec![(1 << size.columns()) - 1; size.rows() as usize];
            for cell in cells.clone() {
                let (down, right) = (cell.row - origin.row, cell.column - origin.column);
                let (row, column) = if is_turned { (right, down) } else { (down, right) };
                absent[row as usize] ^= 1 << column;
            }
            Strip { columns: size.columns() as u32, absent }
        });
        Some(Self { size, cells: cells.len() as u64, strip })
    }

    fn entries(&self) -> u64 {
        sweep::profiles(self.size.columns()).saturating_mul(sweep::most_planes(self.cells))
    }

    fn memory(&self) -> u64 {
        self.entries().saturating_mul(size_of::<u64>() as u64)
    }

    fn work(&self) -> u64 {
        self.entries().saturating_mul(self.size.area() as u64)
    }
}
