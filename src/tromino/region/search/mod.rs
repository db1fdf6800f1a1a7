//! Tiles any set of cells, or proves that it has no tiling.
//!
//! The greedy search settles nearly every part. Where one of its repairs is slow, the part goes to
//! two methods that can count: that of rooms and doors, and the sweep.

mod cover;
mod doors;
mod failure;
mod greedy;
mod rooms;
mod zones;

use std::sync::Arc;

use super::layout::Layout;
use super::mask::{Index, Mask, Parts};
use super::sweep::{self, Strip};
use crate::tromino::{Error, Obstacle};
pub use failure::Failure;
use greedy::{Greedy, Stuck};

/// The steps that one repair may take, in each round, before the other methods have a turn.
const PATIENCE: [u64; 3] = [30_000, 300_000, u64::MAX];
/// Each of those may take so many times as much, so none is long delayed by one that does not suit.
const TURN: u64 = 8;
/// The sweep updates about this many entries in the time of a step.
const UPDATES_PER_STEP: u64 = 4000;

/// What rules out a tiling at a glance: the area of a part, or a cell that no piece can cover.
pub fn plain_obstacle(mask: &Mask, parts: &Parts) -> Option<Obstacle> {
    let cells = mask.indices().count() as u128;
    if !cells.is_multiple_of(3) {
        return Some(Obstacle::Area { cells });
    }
    if let Some(part) = parts.iter().find(|part| !part.len().is_multiple_of(3)) {
        let (cell, cells) = (mask.cell(part[0] as Index), part.len() as u64);
        return Some(Obstacle::PartArea { cell, cells });
    }
    let is_stranded = |&index: &Index| !mask.has_room(index, |it| mask.has(it));
    mask.indices().find(is_stranded).map(|index| Obstacle::Stranded { cell: mask.cell(index) })
}

/// Gives the first tiling that any method finds. The greedy search takes at most `limit` steps.
pub fn tile(mask: &Arc<Mask>, limit: u64) -> Result<Layout, Failure> {
    let parts = mask.parts()?;
    if let Some(obstacle) = plain_obstacle(mask, &parts) {
        return Err(Failure::plain(obstacle, mask, &parts));
    }
    let mut search = Search { greedy: Greedy::new(mask, limit)?, limit, spare_steps: limit / 2 };
    // Small parts are the likeliest to be settled, so they get the steps first.
    parts.by_size()?.try_for_each(|part| search.settle(part))?;
    Ok(search.greedy.layout)
}

struct Search<'a> {
    greedy: Greedy<'a>,
    limit: u64,
    /// The steps left to the other methods, which take none from the greedy search.
    spare_steps: u64,
}

impl Search<'_> {
    fn settle(&mut self, part: &[u32]) -> Result<(), Failure> {
        for patience in PATIENCE {
            let Some(stuck) = self.cover_greedily(part, patience)? else { return Ok(()) };
            let turn = patience.saturating_mul(TURN);
            if self.cover_by_rooms(part, turn)? || self.sweep(part, turn)? {
                self.greedy.steps_left -= stuck.steps;
                return Ok(());
            }
        }
        Err(Error::Undecided { limit: self.limit }.into())
    }

    /// Gives the repair that was left open, unless it covered the part.
    fn cover_greedily(&mut self, part: &[u32], patience: u64) -> Result<Option<Stuck>, Failure> {
        let mask = self.greedy.mask;
        match self.greedy.cover(part, patience)? {
            Some(Stuck { centre, window, is_proof: true, .. }) => {
                // A room's area says more to a person than a search of most of the part does.
                if 2 * window.len() > part.len() {
                    rooms::check_areas(mask, part, &mut self.spare_steps.min(PATIENCE[0]))?;
                }
                Err(Failure::exhausted(mask.cell(centre), window.iter().map(|&it| mask.cell(it))))
            }
            stuck => Ok(stuck),
        }
    }

    /// Returns whether it covered the part. It leaves half of the spare steps for the sweep.
    fn cover_by_rooms(&mut self, part: &[u32], most_steps: u64) -> Result<bool, Failure> {
        let allowed = most_steps.min(self.spare_steps / 2);
        let (mut steps, Greedy { mask, layout, .. }) = (allowed, &mut self.greedy);
        let is_covered = rooms::tile(mask, part, layout, &mut steps)?;
        self.spare_steps -= allowed - steps;
        Ok(is_covered)
    }

    /// Returns whether it covered the part. It does not start what would take too many steps.
    fn sweep(&mut self, part: &[u32], most_steps: u64) -> Result<bool, Failure> {
        let Greedy { mask, layout, .. } = &mut self.greedy;
        let Some(strip) = Strip::new(mask, part) else { return Ok(false) };
        let mut spend = |updates: Option<u64>| {
            let steps = updates.map(|it| it.div_ceil(UPDATES_PER_STEP));
            let steps = steps.filter(|&it| it <= most_steps.min(self.spare_steps));
            steps.inspect(|steps| self.spare_steps -= steps).is_some()
        };
        if !spend(strip.deciding_work()) {
            return Ok(false);
        }
        if !sweep::has_tiling(&strip)? {
            let cells = part.iter().map(|&it| mask.cell(it as Index));
            return Err(Failure::exhausted(mask.cell(part[0] as Index), cells));
        }
        if !spend(strip.tiling_work()) {
            return Ok(false);
        }
        sweep::tile(&strip, layout)?;
        Ok(true)
    }
}
