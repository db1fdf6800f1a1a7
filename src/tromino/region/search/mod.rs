//! Tiles any set of cells, or proves that it has no tiling.
//!
//! The methods come in a fixed order, and the first answer settles a part. The greedy search goes
//! first, and tiles nearly every part. If it does not, the rooms' areas are checked, since they give
//! the plainest reason. Then a thin part goes to the elimination, and one with passages is tiled
//! room by room. Last, the greedy search goes on with all the steps that are left.

mod cover;
mod crop;
mod doors;
mod failure;
mod greedy;
mod rooms;
mod zones;

use std::sync::Arc;

use super::budget::Budget;
use super::elimination::{self, Elimination, Finding};
use super::layout::Layout;
use super::mask::{self, Index, Mask, Parts};
use crate::tromino::{Cell, Error, Obstacle};
use crop::Crop;
pub use failure::Failure;
use greedy::{Greedy, PATIENCE, Stuck};
use rooms::Rooms;

/// A part is thin if it holds no square of this side. A wider room is tiled faster greedily.
const THICK: u64 = 8;
/// The bytes for each place of a part's rectangle, for its own mask and three divisions into rooms.
const ROOM_BYTES_PER_PLACE: usize = 32;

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

/// Gives the first tiling that any method finds within the budget.
pub fn tile(mask: &Arc<Mask>, budget: &Budget<'_>) -> Result<Layout, Failure> {
    let budget = &budget.holding(mask::BYTES_PER_PLACE * mask.span())?;
    let parts = mask.parts()?;
    if let Some(obstacle) = plain_obstacle(mask, &parts) {
        return Err(Failure::plain(obstacle, mask, &parts));
    }
    let (mut greedy, limit) = (Greedy::new(mask)?, budget.left());
    // Small parts are the likeliest to be settled, so they get the steps first.
    for part in parts.by_size()? {
        if !settle(part, &mut greedy, budget)? {
            return Err(Error::Undecided { limit }.into());
        }
    }
    Ok(greedy.layout)
}

/// Returns whether it covered the part.
fn settle(part: &[u32], greedy: &mut Greedy<'_>, budget: &Budget<'_>) -> Result<bool, Failure> {
    let mask = greedy.mask;
    // No method but the last can leave the others without steps.
    let first_half = budget.share(budget.left() / 2);
    let Some(stuck) = greedy.cover(part, PATIENCE, &first_half)? else { return Ok(true) };

    let (_, size) =
        mask::bounds(part.iter().map(|&it| mask.cell(it as Index))).expect("a part has a cell");
    let budget = &budget.holding(ROOM_BYTES_PER_PLACE * size.area() as usize)?;
    let half = || budget.share(budget.left() / 2);
    let crop = Crop::new(mask, part)?;
    let divisions = Rooms::divisions(&crop, &half())?;
    divisions.iter().try_for_each(|rooms| rooms.check_areas(&half()))?;
    check_window(&stuck, mask)?;

    if eliminate(&crop, &mut greedy.layout, &half())? {
        return Ok(true);
    }
    // The widest passages leave the plainest rooms.
    for rooms in divisions.iter().rev() {
        if rooms.tile(&mut greedy.layout, &half())? {
            return Ok(true);
        }
    }
    let Some(stuck) = greedy.cover(part, u64::MAX, budget)? else { return Ok(true) };
    check_window(&stuck, mask).map(|()| false)
}

/// Fails if a repair has proved that there is no tiling.
fn check_window(stuck: &Stuck, mask: &Mask) -> Result<(), Failure> {
    let around = stuck.window.iter().filter(|&&index| index != stuck.centre);
    let cells = [&stuck.centre].into_iter().chain(around).map(|&index| mask.cell(index));
    if stuck.is_proof { Err(Failure::exhausted(cells)) } else { Ok(()) }
}

/// Returns whether it covered the part, over any pieces that it had.
fn eliminate(crop: &Crop, layout: &mut Layout, budget: &Budget<'_>) -> Result<bool, Failure> {
    let mask = &crop.mask;
    if Cell::all(mask.size()).any(|origin| mask.has_square(origin, THICK)) {
        return Ok(false);
    }
    let plans = Elimination::plans(mask, mask.indices(), |_| None, budget)?;
    match elimination::cover(&plans, budget)? {
        Finding::Covered(placements) => {
            crop.place(placements, layout);
            Ok(true)
        }
        Finding::Impossible { cells, .. } => {
            Err(Failure::exhausted(cells.iter().map(|&index| crop.cell(index))))
        }
        Finding::GaveUp => Ok(false),
    }
}
