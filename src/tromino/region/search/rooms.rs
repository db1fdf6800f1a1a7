//! Settles a part that has narrow passages: it covers those first, and then each room by itself.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::cover::{Formula, MOST_CELLS, Outcome};
use super::doors::Doors;
use super::failure::Failure;
use super::greedy::{Greedy, Window};
use super::zones::{SIDES, Zones};
use crate::tromino::region::layout::Layout;
use crate::tromino::region::mask::{Index, Mask, Placement, bounds};
use crate::tromino::{Cell, Error, Obstacle, Piece};

/// The solver also covers the cells this near a passage, so that its pieces leave no dead corner.
const MARGIN: usize = 2;
/// How often the passages are covered again, with more cells, after some room could not be tiled.
const ROUNDS: usize = 8;
/// The steps for one repair in a room.
const PATIENCE: u64 = 50_000;
/// A pass over a part's rectangle does about this many cells in the time of a step.
const CELLS_PER_STEP: u64 = 16;
/// Writing down the sums of the pieces on one cell of a passage takes about this long.
const STEPS_PER_PASSAGE_CELL: u64 = 40;

/// Fails if the passages and the rooms' areas alone rule out a tiling.
pub fn check_areas(mask: &Mask, part: &[u32], steps_left: &mut u64) -> Result<(), Failure> {
    Plan::new(mask, part, steps_left)?.map_or(Ok(()), |mut plan| plan.check_areas())
}

/// Returns whether it covered the part, over any pieces that it had.
pub fn tile(
    mask: &Mask,
    part: &[u32],
    layout: &mut Layout,
    steps_left: &mut u64,
) -> Result<bool, Failure> {
    let Some(mut plan) = Plan::new(mask, part, steps_left)? else { return Ok(false) };
    plan.check_areas()?;
    // The largest square leaves the plainest rooms.
    for side in SIDES.into_iter().rev() {
        if let Some(zones) = plan.zones(side)?
            && plan.tile(&zones, layout)?
        {
            return Ok(true);
        }
    }
    Ok(false)
}

struct Plan<'a> {
    crop: Crop,
    steps_left: &'a mut u64,
}

impl<'a> Plan<'a> {
    fn new(mask: &Mask, part: &[u32], steps_left: &'a mut u64) -> Result<Option<Self>, Error> {
        if *steps_left == 0 {
            return Ok(None);
        }
        let crop = Crop::new(mask, part.iter().map(|&it| it as Index))?;
        Ok(crop.map(|crop| Self { crop, steps_left }))
    }

    /// Charges for a pass over the rectangle, and returns whether there are steps left.
    fn charge_pass(&mut self) -> bool {
        let steps = self.crop.mask.span() as u64 / CELLS_PER_STEP;
        *self.steps_left = self.steps_left.saturating_sub(steps);
        *self.steps_left > 0
    }

    fn zones(&mut self, side: u64) -> Result<Option<Zones>, Error> {
        if self.charge_pass() { Zones::new(&self.crop.mask, side) } else { Ok(None) }
    }

    /// The narrowest passages come first, since they give the plainest reasons.
    fn check_areas(&mut self) -> Result<(), Failure> {
        for side in SIDES {
            if let Some(zones) = self.zones(side)? {
                self.cover_passages(&zones, &zones.passages)?;
            }
        }
        Ok(())
    }

    fn tile(&mut self, zones: &Zones, layout: &mut Layout) -> Result<bool, Failure> {
        let mut near = Window::new(zones.passages.clone());
        near.grow(&self.crop.mask, MARGIN + 1);
        let mut needed = near.cells;
        for _ in 0..ROUNDS {
            if needed.len() > MOST_CELLS || !self.charge_pass() {
                break;
            }
            let Some(mut chosen) = self.cover_passages(zones, &needed)? else { break };
            let is_passage = |index| zones.passages.contains(&index);
            chosen.retain(|&it| self.crop.mask.cells_of(it).into_iter().any(is_passage));
            let before = needed.len();
            if self.tile_rooms(&chosen, layout, &mut needed)? {
                return Ok(true);
            }
            if needed.len() == before {
                break;
            }
        }
        Ok(false)
    }

    /// `None` if there are too few steps to tell.
    fn cover_passages(
        &mut self,
        zones: &Zones,
        needed: &BTreeSet<Index>,
    ) -> Result<Option<Vec<Placement>>, Failure> {
        let steps = STEPS_PER_PASSAGE_CELL * zones.passages.len() as u64;
        let Some(steps_left) = self.steps_left.checked_sub(steps) else { return Ok(None) };
        *self.steps_left = steps_left;
        let mask = &self.crop.mask;
        let mut doors = Doors::new(mask, zones, needed, self.steps_left)?;
        match doors.solve(self.steps_left) {
            Outcome::Covered(placements) => Ok(Some(placements)),
            Outcome::GaveUp => Ok(None),
            Outcome::Impossible => Err(self.explain(zones, needed, doors)?),
        }
    }

    /// Tiles what the chosen pieces leave. Where that fails, it adds the cells there to `needed`,
    /// and leaves `layout` as it was.
    fn tile_rooms(
        &mut self,
        chosen: &[Placement],
        layout: &mut Layout,
        needed: &mut BTreeSet<Index>,
    ) -> Result<bool, Error> {
        let Crop { mask, above, left } = &self.crop;
        let mut rest = mask.try_clone()?;
        chosen.iter().flat_map(|&it| mask.cells_of(it)).for_each(|it| rest.remove(mask.cell(it)));
        let rest = Arc::new(rest);
        let mut greedy = Greedy::new(&rest, *self.steps_left)?;
        let mut is_tiled = true;
        for room in rest.parts()?.iter() {
            if let Some(stuck) = greedy.cover(room, PATIENCE)? {
                greedy.steps_left -= stuck.steps;
                is_tiled = false;
                needed.extend(stuck.window);
                if needed.len() > MOST_CELLS {
                    break;
                }
            }
        }
        *self.steps_left = greedy.steps_left;
        if is_tiled {
            let chosen =
                chosen.iter().map(|it| Piece { origin: mask.cell(it.origin), gap: it.gap });
            let pieces = chosen.chain(greedy.layout.pieces());
            pieces.for_each(|piece| layout.place_piece(piece.moved(*above, *left)));
        }
        Ok(is_tiled)
    }

    /// Puts the solver's proof in a person's terms.
    fn explain(
        &mut self,
        zones: &Zones,
        needed: &BTreeSet<Index>,
        mut doors: Doors,
    ) -> Result<Failure, Error> {
        let (crop, rooms) = (&self.crop, doors.rooms_at_fault(self.steps_left));
        let is_at_fault = |&index: &Index| rooms.binary_search(&zones.at(index)).is_ok();
        let cells = (0..crop.mask.span()).filter(is_at_fault).map(|index| crop.cell(index));
        let Some(cell) = cells.clone().next() else { return self.blame_passage(needed) };
        if let [room] = rooms[..]
            && let Some((doors, taken)) = doors.taken_from(room)
            && let [fewest_taken @ most_taken] | [fewest_taken, most_taken] = taken[..]
        {
            let area = zones.area(room).into();
            let obstacle = Obstacle::Room { cell, cells: area, doors, fewest_taken, most_taken };
            return Ok(Failure::new(obstacle, cells));
        }
        Ok(Failure::new(Obstacle::Rooms { cell, rooms: rooms.len() as u64 }, cells))
    }

    /// No pieces cover all that is needed. One connected piece of that is usually enough to show.
    fn blame_passage(&mut self, needed: &BTreeSet<Index>) -> Result<Failure, Error> {
        let (crop, mask) = (&self.crop, &self.crop.mask);
        let parts = Mask::new(mask.size(), |cell| needed.contains(&mask.index(cell)))?.parts()?;
        let mut parts = parts.iter().map(|part| part.iter().map(|&it| it as Index).collect());
        let single = parts.find(|part| {
            let mut formula = Formula::new(mask, part, |it| mask.has(it), self.steps_left);
            matches!(formula.solve(&[], PATIENCE, self.steps_left), Outcome::Impossible)
        });
        let cells = single.as_ref().unwrap_or(needed).iter().map(|&index| crop.cell(index));
        let middle = cells.clone().nth(cells.len() / 2).expect("there is a passage");
        Ok(Failure::exhausted(middle, cells))
    }
}

/// Some cells of a mask, as a mask of their own, so that work on them does not cost the whole.
struct Crop {
    mask: Mask,
    /// The rows and columns of the whole that come before it.
    above: u64,
    left: u64,
}

impl Crop {
    /// `None` if there are no cells.
    fn new(
        whole: &Mask,
        indices: impl Iterator<Item = Index> + Clone,
    ) -> Result<Option<Self>, Error> {
        let cells = indices.map(|index| whole.cell(index));
        let Some((first, size)) = bounds(cells.clone()) else { return Ok(None) };
        let (above, left) = (first.row - 1, first.column - 1);
        let mut mask = Mask::new(size, |_| false)?;
        cells.for_each(|it| mask.insert(Cell { row: it.row - above, column: it.column - left }));
        Ok(Some(Self { mask, above, left }))
    }

    /// The cell of the whole that is at one of this mask's places, or on its border.
    fn cell(&self, index: Index) -> Cell {
        self.mask.cell(index).moved(self.above, self.left)
    }
}
