//! Tiles a connected part that has narrow passages, or proves that it has no tiling. It covers the
//! passages first, and then tiles each room by itself.
//!
//! A *passage* is a door or corridor at most three cells wide, and a *room* is a wider area that
//! passages connect; `zones.rs` finds both. The passages are covered by the *elimination*, which is
//! the dynamic programming in `../elimination/`, or by a SAT solver (`doors.rs`). A *step* is the
//! unit of work that a `Budget` counts, about a microsecond.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::cover::{MOST_CELLS, Outcome};
use super::crop::Crop;
use super::doors::Doors;
use super::failure::Failure;
use super::greedy::{Greedy, PATIENCE, Window};
use super::zones::{SIDES, Zone, Zones};
use crate::tromino::region::budget::Budget;
use crate::tromino::region::elimination::{self, Elimination, Finding};
use crate::tromino::region::layout::Layout;
use crate::tromino::region::mask::{Index, Placement};
use crate::tromino::{Error, Obstacle};

/// The cells within this distance of a passage are covered together with it, so that the passage's
/// pieces leave no corner that cannot be covered. With a distance of 2, most of the largest random
/// grids of rooms took several rounds of `Rooms::tile`.
const MARGIN: usize = 3;
/// A pass over a part's rectangle handles about this many cells in the time of one step of the
/// budget.
const CELLS_PER_STEP: u64 = 16;

/// One way to divide a part into rooms and passages.
pub struct Rooms<'a> {
    crop: &'a Crop,
    zones: Zones,
}

impl<'a> Rooms<'a> {
    /// The different divisions of a part, from the narrowest passages to the widest.
    pub fn divisions(crop: &'a Crop, budget: &Budget<'_>) -> Result<Vec<Self>, Error> {
        let mut divisions: Vec<Self> = Vec::new();
        for side in SIDES {
            if charge_pass(crop, budget)
                && let Some(zones) = Zones::new(&crop.mask, side)?
                && divisions.last().is_none_or(|last| last.zones.passages != zones.passages)
            {
                divisions.push(Self { crop, zones });
            }
        }
        Ok(divisions)
    }

    /// Fails if the passages and the rooms' areas alone rule out a tiling.
    pub fn check_areas(&self, budget: &Budget<'_>) -> Result<(), Failure> {
        let passages = &self.zones.passages;
        let blamed = match self.eliminate(passages, budget)? {
            Finding::Covered(_) => return Ok(()),
            Finding::Impossible { rooms, .. } => rooms,
            Finding::GaveUp => Vec::new(),
        };
        // Ask the SAT solver even if the elimination found a proof, because the solver's proof
        // involves fewer rooms.
        let mut doors = Doors::new(&self.crop.mask, &self.zones, passages, budget)?;
        let rooms = match doors.solve() {
            Outcome::Impossible => doors.rooms_at_fault(),
            Outcome::GaveUp => blamed,
            Outcome::Covered(_) => {
                debug_assert!(blamed.is_empty(), "both solve the same problem");
                return Ok(());
            }
        };
        let cells = self.cells_of(&rooms).map(|index| self.crop.cell(index));
        // If no room is at fault, either both searches gave up or a passage cannot be covered. Both
        // cases are left to the methods that `settle` in `mod.rs` tries next.
        let Some(cell) = cells.clone().min() else { return Ok(()) };
        if let [room] = rooms[..]
            && let Some((doors, taken)) = doors.taken_from(room)
            && let [fewest_taken @ most_taken] | [fewest_taken, most_taken] = taken[..]
        {
            let area = self.zones.area(room).into();
            let obstacle = Obstacle::Room { cell, cells: area, doors, fewest_taken, most_taken };
            return Err(Failure::new(obstacle, cells));
        }
        Err(Failure::new(Obstacle::Rooms { cell, rooms: rooms.len() as u64 }, cells))
    }

    /// Tries to tile the part in rounds, and returns whether it succeeded. The new pieces replace
    /// any that `layout` had in the part. Each round covers the passages and then the rooms. If a
    /// room cannot be tiled, the next round covers the cells around the failure together with the
    /// passages.
    pub fn tile(&self, layout: &mut Layout, budget: &Budget<'_>) -> Result<bool, Failure> {
        let mut near = Window::new(self.zones.passages.clone());
        near.grow(&self.crop.mask, MARGIN + 1);
        let (mut needed, mut covered) = (near.cells, 0);
        while needed.len() > covered && charge_pass(self.crop, budget) {
            covered = needed.len();
            let Some(mut chosen) = self.cover(&needed, budget)? else { break };
            let is_passage = |index| self.zones.passages.contains(&index);
            chosen.retain(|&it| self.crop.mask.cells_of(it).into_iter().any(is_passage));
            if let Some(rest) = self.tile_rest(&chosen, &mut needed, budget)? {
                self.crop.place(chosen.into_iter().chain(rest.placements()), layout);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Finds pieces that cover the `needed` cells and leave a multiple of 3 cells in each room.
    /// Returns `None` if the search gives up, and fails if there are provably no such pieces.
    fn cover(
        &self,
        needed: &BTreeSet<Index>,
        budget: &Budget<'_>,
    ) -> Result<Option<Vec<Placement>>, Failure> {
        let (crop, mask) = (self.crop, &self.crop.mask);
        match self.eliminate(needed, budget)? {
            Finding::Covered(placements) => Ok(Some(placements)),
            Finding::Impossible { cells, rooms } => {
                let is_outside = |&it: &Index| !rooms.contains(&self.zones.at(it));
                let cells = cells.iter().copied().filter(is_outside).chain(self.cells_of(&rooms));
                Err(Failure::exhausted(cells.map(|index| crop.cell(index))))
            }
            Finding::GaveUp if needed.len() > MOST_CELLS => Ok(None),
            Finding::GaveUp => match Doors::new(mask, &self.zones, needed, budget)?.solve() {
                Outcome::Covered(placements) => Ok(Some(placements)),
                Outcome::Impossible => {
                    Err(Failure::exhausted(mask.indices().map(|it| crop.cell(it))))
                }
                Outcome::GaveUp => Ok(None),
            },
        }
    }

    fn eliminate(&self, needed: &BTreeSet<Index>, budget: &Budget<'_>) -> Result<Finding, Error> {
        let room_at = |index| self.zones.room_at(index);
        let plans = Elimination::plans(&self.crop.mask, needed.iter().copied(), room_at, budget)?;
        Ok(elimination::cover(&plans, budget)?)
    }

    /// Tiles the cells that the `chosen` pieces leave free. If that fails, it adds the cells around
    /// each failure to `needed` and returns `None`.
    fn tile_rest(
        &self,
        chosen: &[Placement],
        needed: &mut BTreeSet<Index>,
        budget: &Budget<'_>,
    ) -> Result<Option<Layout>, Error> {
        let mask = &self.crop.mask;
        let mut rest = mask.try_clone()?;
        chosen.iter().flat_map(|&it| mask.cells_of(it)).for_each(|it| rest.remove(mask.cell(it)));
        let rest = Arc::new(rest);
        let (mut greedy, mut is_tiled) = (Greedy::new(&rest)?, true);
        for room in rest.parts()?.iter() {
            let cells = room.iter().map(|&it| it as Index);
            if !room.len().is_multiple_of(3) {
                // The pieces have cut a corner off a room. Only the corner is at fault.
                is_tiled = false;
                if 2 * room.len() <= self.zones.area(self.zones.at(room[0] as Index)) as usize {
                    needed.extend(cells);
                }
            } else if let Some(stuck) = greedy.cover(room, PATIENCE, budget)? {
                is_tiled = false;
                needed.extend(stuck.window);
            }
            if needed.len() > elimination::MOST_CELLS {
                break;
            }
        }
        Ok(is_tiled.then_some(greedy.layout))
    }

    fn cells_of(&self, rooms: &[Zone]) -> impl Iterator<Item = Index> + Clone {
        let rooms = BTreeSet::from_iter(rooms.iter().copied());
        self.crop.mask.indices().filter(move |&index| rooms.contains(&self.zones.at(index)))
    }
}

/// Charges the budget for one pass over the part's rectangle, and returns whether any steps are
/// left.
fn charge_pass(crop: &Crop, budget: &Budget<'_>) -> bool {
    budget.spend(crop.mask.span() as u64 / CELLS_PER_STEP)
}
