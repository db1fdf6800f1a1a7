//! Counts the tilings of a region exactly, and estimates the time and memory before it starts.
//!
//! Each connected part is counted by one of two kinds of dynamic programming. The *sweep* goes row
//! by row, at a cost that is exponential in the part's width. An *elimination* follows a tree
//! decomposition, which is cheaper for thin, winding shapes but must be planned first.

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

/// The time to plan an elimination, for each cell, measured in updates of the sweep's table.
const PLANNING_WORK: u64 = 20_000;
/// No elimination is planned for a part that contains a full square of this side. An elimination
/// keeps a table of the ways to cover the cells along each line where it splits the part, and a
/// line through that square would need gigabytes.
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
    plan: Option<Arc<CountPlan>>,
    memory: u64,
    work: u64,
}

impl Counter {
    pub(super) const ZERO: Self = Self { plan: None, memory: 0, work: 0 };

    /// Plans the count. `memory_limit`, in bytes, applies only to the planning, so the count that
    /// is planned may need more.
    pub(super) fn new(region: &Region, memory_limit: u64) -> Result<Self, Error> {
        mask::check_size(region.size())?;
        let budget = Budget::new(u64::MAX).with_memory_limit(memory_limit);
        let held = mask::BYTES_PER_PLACE * region.size().area() as usize;
        let (budget, mask) = (budget.holding(held)?, region.mask()?);
        let parts = mask.parts()?;
        if search::plain_obstacle(&mask, &parts).is_some() {
            return Ok(Self::ZERO);
        }
        let plan = CountPlan::new(mask, parts, &budget)?;
        let (memory, work) = plan.methods().fold((0, 0), |(memory, work), method| {
            (method.memory().max(memory), method.work().saturating_add(work))
        });
        // `plan.bytes` allows for the several join orders that the planning compares. The count
        // keeps only one of them, so it is charged half. The peak is the larger of the two phases.
        let memory = memory.saturating_add(plan.bytes as u64 / 2).max(plan.bytes as u64);
        let memory = memory.saturating_add(held as u64);
        Ok(Self { plan: Some(Arc::new(plan)), memory, work })
    }

    /// An upper bound on the bytes that the count takes, or `u64::MAX` if that overflows.
    #[must_use]
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// An estimate of the work that the count takes, or `u64::MAX` if the estimate is larger.
    /// Use it to decide whether a count is worth starting.
    ///
    /// The unit is one update of an entry in the dynamic programming table. One core does a few
    /// thousand million of those in a second.
    #[must_use]
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Counts the tilings, and regularly tells `progress` the fraction that is done, from 0 to 1.
    /// Before calling this, check that [`memory`](Self::memory) bytes are available.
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

/// How each connected part is counted. The region's count is the product of the parts' counts.
#[derive(Debug)]
struct CountPlan {
    mask: Arc<Mask>,
    parts: Parts,
    /// The elimination for each part that has one, keyed by the part's index in `parts`. The other
    /// parts are swept.
    eliminations: BTreeMap<usize, Elimination>,
    /// An upper bound on the bytes that the eliminations take before they build any table.
    bytes: usize,
}

impl CountPlan {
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

    fn methods(&self) -> impl Iterator<Item = CountMethod<'_>> {
        self.parts.iter().enumerate().map(|(number, part)| match self.eliminations.get(&number) {
            Some(elimination) => CountMethod::Elimination(elimination),
            None => CountMethod::Sweep(Strip::new(&self.mask, part)),
        })
    }
}

/// Looks for an elimination that counts a part with less work than the sweep, and that needs no
/// more memory than the sweep or `LITTLE_MEMORY`, whichever is larger.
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
    // If planning would exceed the memory limit and the sweep needs less than planning does, use
    // the sweep, which may still fit.
    let planning = elimination::planning_bytes(part.len());
    if budget.holding(planning).is_err() && strip.memory() < planning as u64 {
        return Ok(None);
    }
    let mut plans = Elimination::plans_of_any_size(mask, cells, |_| None, budget)?;
    plans.retain(|it| it.work() < strip.work() && it.memory() <= strip.memory().max(LITTLE_MEMORY));
    Ok(plans.into_iter().min_by_key(Elimination::work))
}

enum CountMethod<'a> {
    Sweep(Strip<'a>),
    Elimination(&'a Elimination),
}

impl CountMethod<'_> {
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
