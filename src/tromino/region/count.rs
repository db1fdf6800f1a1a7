//! The exact number of tilings of a region, with its cost known in advance.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;

use super::budget::Budget;
use super::elimination::{self, Elimination};
use super::mask::{self, Index, Mask, Parts};
use super::search;
use super::sweep::{self, Strip};
use crate::progress::{Cancelled, Progress};
use crate::tromino::{Error, Region};

/// Planning an elimination takes about as long, for each cell, as so many of the sweep's updates.
const PLANNING_WORK: u64 = 20_000;
/// A cut through a square of this side would take a table of gigabytes, so none is planned.
const TOO_THICK: u64 = 24;
/// The bytes that an elimination may take even where the sweep would take fewer.
const LITTLE_MEMORY: u64 = 1 << 26;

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
    plan: Option<Arc<Plan>>,
    memory: u64,
    work: u64,
}

impl Counter {
    pub(super) const ZERO: Self = Self { plan: None, memory: 0, work: 0 };

    /// The planning keeps to a limit on memory. The count that it plans may need more.
    pub(super) fn new(region: &Region, memory_limit: u64) -> Result<Self, Error> {
        mask::check_size(region.size())?;
        let budget = Budget::new(u64::MAX).with_memory_limit(memory_limit);
        let held = mask::BYTES_PER_PLACE * region.size().area() as usize;
        let (budget, mask) = (budget.holding(held)?, region.mask()?);
        let parts = mask.parts()?;
        if search::plain_obstacle(&mask, &parts).is_some() {
            return Ok(Self::ZERO);
        }
        let plan = Plan::new(mask, parts, &budget)?;
        let (memory, work) = plan.methods().fold((0, 0), |(memory, work), method| {
            (method.memory().max(memory), method.work().saturating_add(work))
        });
        // The planning makes several orders, and the count keeps one.
        let memory = memory.saturating_add(plan.bytes as u64 / 2).max(plan.bytes as u64);
        let memory = memory.saturating_add(held as u64);
        Ok(Self { plan: Some(Arc::new(plan)), memory, work })
    }

    /// The most bytes that the count takes, or `u64::MAX` if they are more.
    #[must_use]
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// About the work that the count takes, as updates of the sweep's table, or `u64::MAX` if they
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
        let Some(plan) = &self.plan else { return Ok(Count(BigUint::ZERO)) };
        let mut product = BigUint::from(1_u8);
        let (all, mut done) = (plan.methods().map(|it| it.work() as f64).sum::<f64>(), 0.0);
        for method in plan.methods() {
            let work = method.work() as f64;
            product *= method.count(&mut |share| progress((done + share * work) / all))?;
            done += work;
        }
        Ok(Count(product))
    }
}

/// How each part is counted. Their counts multiply.
#[derive(Debug)]
struct Plan {
    mask: Arc<Mask>,
    parts: Parts,
    /// For the parts, by their numbers, that are not swept.
    eliminations: BTreeMap<usize, Elimination>,
    /// The most bytes that those take before they have any table.
    bytes: usize,
}

impl Plan {
    fn new(mask: Arc<Mask>, parts: Parts, budget: &Budget<'_>) -> Result<Self, Error> {
        let (mut eliminations, mut bytes) = (BTreeMap::new(), 0);
        for (number, part) in parts.iter().enumerate() {
            if let Some(elimination) = better_than_sweep(&mask, part, &budget.holding(bytes)?)? {
                bytes += elimination::planning_bytes(part.len());
                eliminations.insert(number, elimination);
            }
        }
        Ok(Self { mask, parts, eliminations, bytes })
    }

    fn methods(&self) -> impl Iterator<Item = Method<'_>> {
        self.parts.iter().enumerate().map(|(number, part)| match self.eliminations.get(&number) {
            Some(elimination) => Method::Elimination(elimination),
            None => Method::Sweep(Strip::new(&self.mask, part)),
        })
    }
}

/// An elimination that counts a part with less work than the sweep, and little more memory.
fn better_than_sweep(
    mask: &Mask,
    part: &[u32],
    budget: &Budget<'_>,
) -> Result<Option<Elimination>, Error> {
    let (strip, cells) = (Strip::new(mask, part), part.iter().map(|&it| it as Index));
    if strip.is_board()
        || strip.work() <= PLANNING_WORK * part.len() as u64
        || cells.clone().any(|index| mask.has_square(mask.cell(index), TOO_THICK))
    {
        return Ok(None);
    }
    // A sweep that takes less memory than the planning is the way to count within a tight limit.
    let planning = elimination::planning_bytes(part.len());
    if budget.holding(planning).is_err() && strip.memory() < planning as u64 {
        return Ok(None);
    }
    let mut plans = Elimination::plans_of_any_size(mask, cells, |_| None, budget)?;
    plans.retain(|it| it.work() < strip.work() && it.memory() <= strip.memory().max(LITTLE_MEMORY));
    Ok(plans.into_iter().min_by_key(Elimination::work))
}

enum Method<'a> {
    Sweep(Strip<'a>),
    Elimination(&'a Elimination),
}

impl Method<'_> {
    fn memory(&self) -> u64 {
        match self {
            Self::Sweep(strip) => strip.memory(),
            Self::Elimination(elimination) => elimination.memory(),
        }
    }

    fn work(&self) -> u64 {
        match self {
            Self::Sweep(strip) => strip.work(),
            Self::Elimination(elimination) => elimination.work(),
        }
    }

    fn count(&self, progress: &mut Progress<'_>) -> Result<BigUint, Error> {
        match self {
            Self::Sweep(strip) => sweep::count(strip, progress),
            Self::Elimination(elimination) => elimination.count(progress),
        }
    }
}
