//! The exact number of tilings of a region, with its cost known in advance.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;

use super::mask::{Mask, Parts};
use super::search;
use super::sweep::{self, Strip};
use crate::progress::Cancelled;
use crate::tromino::Error;

/// A number of tilings. It displays in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(BigUint);

impl Count {
    /// The number in base 256, lowest digit first, for any type of big integer.
    #[must_use]
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A count that has not started, from [`Decision::counter`](crate::tromino::Decision::counter).
#[derive(Clone, Debug)]
pub struct Counter {
    /// `None` if it is known that there is no tiling.
    region: Option<(Arc<Mask>, Arc<Parts>)>,
    memory: u64,
    work: u64,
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
    #[doc(hidden)]
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Counts the tilings, and often tells `progress` the share that is done, from 0 to 1.
    /// Compare [`memory`](Self::memory) with what can be spared first.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] if the system refuses the memory, or [`Error::Cancelled`] if
    /// `progress` fails.
    pub fn count(
        &self,
        mut progress: impl FnMut(f64) -> Result<(), Cancelled>,
    ) -> Result<Count, Error> {
        let refused = Error::OutOfMemory { needed: self.memory() };
        isize::try_from(self.memory()).map_err(|_| refused)?;
        let mut product = BigUint::from(self.region.is_some());
        let (all, mut done) = (self.parts().map(|part| part.work() as f64).sum::<f64>(), 0.0);
        for part in self.parts() {
            let work = part.work() as f64;
            product *= sweep::count(&part, &mut |share| progress((done + share * work) / all))?;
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
