//! Tiles any set of cells, or proves that it has no tiling.
//!
//! Each connected part is tried with several methods in a fixed order, until one gives an answer.
//! The greedy search goes first, and tiles nearly every part. If it fails, the part is divided into
//! rooms and narrow passages, and the rooms' areas are checked modulo 3, since that gives the
//! simplest reason for having no tiling. Then a thin part goes to the elimination, which is dynamic
//! programming over a tree decomposition, and a part with passages is tiled room by room. Last, the
//! greedy search continues with all the steps that are left.
//!
//! A *room* is a wide area that only narrow passages connect to the rest of its part (`zones.rs`).
//! A *step* is the unit of work that a `Budget` counts, about a microsecond.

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

/// A part is thin if it contains no full square of this side. The greedy search is faster than the
/// elimination on anything wider.
const THICK: u64 = 8;
/// The bytes to allow for each cell of a part's bounding rectangle. This includes the part's own
/// mask and three divisions of it into rooms.
const ROOM_BYTES_PER_PLACE: usize = 32;

/// Looks for an obstacle that needs no search: a total area or a part's area that is not a multiple
/// of 3, or a cell that no piece can cover.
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
    // Small parts are the likeliest to be decided within the budget, so they go first.
    for part in parts.by_size()? {
        if !settle(part, &mut greedy, budget)? {
            return Err(Error::Undecided { limit }.into());
        }
    }
    Ok(greedy.layout)
}

/// Tries each method on one connected part. Returns true if the part is now tiled and false if it
/// is undecided. A proof that it has no tiling is returned as an error.
fn settle(part: &[u32], greedy: &mut Greedy<'_>, budget: &Budget<'_>) -> Result<bool, Failure> {
    let mask = greedy.mask;
    // Every method but the last gets only half of the remaining steps, so that it cannot starve the
    // later ones.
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
    // Start with the division that has the widest passages, since its rooms have the simplest
    // shapes.
    for rooms in divisions.iter().rev() {
        if rooms.tile(&mut greedy.layout, &half())? {
            return Ok(true);
        }
    }
    let Some(stuck) = greedy.cover(part, u64::MAX, budget)? else { return Ok(true) };
    check_window(&stuck, mask).map(|()| false)
}

/// Fails if the greedy search, where it got stuck, proved that there is no tiling.
fn check_window(stuck: &Stuck, mask: &Mask) -> Result<(), Failure> {
    let around = stuck.window.iter().filter(|&&index| index != stuck.centre);
    let cells = [&stuck.centre].into_iter().chain(around).map(|&index| mask.cell(index));
    if stuck.is_proof { Err(Failure::exhausted(cells)) } else { Ok(()) }
}

/// Tries the elimination on a part, if the part is thin. Returns whether it tiled the part, in
/// which case the new pieces replace any that `layout` had there.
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
