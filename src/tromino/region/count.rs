//! The exact number of tilings of a region, with its cost known in advance.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use num_bigint::BigUint;

use super::mask::{Mask, Parts};
use super::search;
use super::sweep::Strip;
use crate::progress::Cancelled;
use crate::tromino::{Error, Region};

/// A number of tilings. It displays in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(BigUint);

impl Count {
    /// Whether there is no tiling.
    #[must_use]
    pub fn is_zero(&self) -> bool {
        self.0 == BigUint::ZERO
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A count that has not started, from [`Region::counter`].
#[derive(Clone, Debug)]
pub struct Counter {
    /// `None` if it is known that there is no tiling.
    region: Option<(Arc<Mask>, Arc<Parts>)>,
    memory: u64,
    work: u64,
}

impl Region {
    /// Prepares to count the tilings, and works out the cost of that.
    ///
    /// It first searches as [`tile`](Self::tile) does. Where that proves that there is no tiling,
    /// the count is 0 and costs nothing, however wide the region is.
    ///
    /// # Errors
    /// [`Error::RegionTooLarge`] for a board of more than 2^24 cells that has a tiling, or
    /// [`Error::OutOfMemory`].
    pub fn counter(&self) -> Result<Counter, Error> {
        match self.obstacle_within(Self::SEARCH_LIMIT) {
            Some(_) => Ok(Counter::ZERO),
            None => Counter::new(self.mask()?),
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
            let work = part.work() as f64;
            product *= part.count(&mut |share| {
                progress((done + share * work) / all).continue_value().ok_or(Cancelled)
            })?;
            done += work;
        }
        Ok(Count(product))
    }

    /// The parts' counts multiply.
    fn parts(&self) -> impl Iterator<Item = Strip<'_>> {
        let parts = self.region.iter();
        parts.flat_map(|(mask, parts)| parts.iter().filter_map(|indices| Strip::new(mask, indices)))
    }
}
