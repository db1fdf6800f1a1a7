//! Places pieces greedily, and repairs each mistake close to where it shows. A cell is *free* if no
//! piece covers it yet. A *step* is the unit of work that a `Budget` counts, about a microsecond.
//!
//! 1. Each connected part is covered from its farthest cell back to its first. The free cells
//!    therefore stay connected, and their number stays a multiple of 3.
//! 2. A cell gets the piece with the fewest free neighbours, among the pieces after which each of
//!    those neighbours can still be covered.
//! 3. If there is no such piece, the pieces in a *window* of cells around the cell are removed, and
//!    a SAT solver covers the window again. This is a *repair*. While it fails, the window grows.
//! 4. If a window cannot be covered even on an empty board, the region has no tiling.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::cover::{self, Formula, MOST_CELLS, Outcome};
use crate::tromino::Error;
use crate::tromino::region::budget::Budget;
use crate::tromino::region::layout::Layout;
use crate::tromino::region::mask::{Index, Mask, Placement};

/// After this many steps, a repair counts as slow, and another method is likely to do better.
pub const PATIENCE: u64 = 30_000;
/// The first window has up to 25 cells, and is nearly always enough.
const FIRST_RADIUS: usize = 4;
/// While a window can grow, the solver gives up on it after this many steps for each cell.
const STEPS_PER_CELL: u64 = 600;

pub struct Greedy<'a> {
    pub mask: &'a Mask,
    pub layout: Layout,
}

/// The result of a repair that failed. Such a repair leaves the layout unchanged.
pub struct Stuck {
    pub centre: Index,
    pub window: BTreeSet<Index>,
    /// Whether the window cannot be covered even on an empty board.
    pub is_proof: bool,
}

impl<'a> Greedy<'a> {
    pub fn new(mask: &'a Arc<Mask>) -> Result<Self, Error> {
        Ok(Self { mask, layout: Layout::new(Arc::clone(mask))? })
    }

    /// Covers the free cells of a part, with at most `patience` steps for any one repair. Returns
    /// `None` on success, and otherwise the repair that failed.
    pub fn cover(
        &mut self,
        part: &[u32],
        patience: u64,
        budget: &Budget<'_>,
    ) -> Result<Option<Stuck>, Error> {
        for index in part.iter().rev().map(|&it| it as Index) {
            if self.is_free(index)
                && !self.place_snugly(index)
                && let Some(stuck) = self.repair(index, &budget.share(patience))?
            {
                return Ok(Some(stuck));
            }
        }
        Ok(None)
    }

    fn is_free(&self, index: Index) -> bool {
        self.mask.has(index) && !self.layout.covers(index)
    }

    /// Covers a free cell greedily, and returns whether it could. It considers the pieces after
    /// which every free neighbour can still be covered, and takes the one with the fewest free
    /// neighbours.
    fn place_snugly(&mut self, index: Index) -> bool {
        let fitting = self.mask.placements(index, |it| self.is_free(it));
        let mut ranked: Vec<_> = fitting.map(|it| (self.free_neighbours(it).count(), it)).collect();
        ranked.sort_unstable();
        let best = ranked.into_iter().map(|it| it.1).find(|&it| !self.strands_a_neighbour(it));
        if let Some(placement) = best {
            self.layout.place(placement);
        }
        best.is_some()
    }

    /// The free cells next to a piece. A cell is listed once for each side that it shares with the
    /// piece.
    fn free_neighbours(&self, placement: Placement) -> impl Iterator<Item = Index> {
        let cells = self.mask.cells_of(placement);
        let around = cells.into_iter().flat_map(|cell| self.mask.beside(cell));
        around.filter(move |index| self.is_free(*index) && !cells.contains(index))
    }

    fn strands_a_neighbour(&self, placement: Placement) -> bool {
        let cells = self.mask.cells_of(placement);
        let stays_free = |index: Index| self.is_free(index) && !cells.contains(&index);
        self.free_neighbours(placement).any(|index| !self.mask.has_room(index, stays_free))
    }

    /// Covers a free cell by tiling a window around it again. No covered cell becomes free.
    fn repair(&mut self, centre: Index, budget: &Budget<'_>) -> Result<Option<Stuck>, Error> {
        let (mask, mut radius) = (self.mask, FIRST_RADIUS);
        let (mut window, mut is_proof) = (Window::new(BTreeSet::from([centre])), false);
        while budget.left() > 0 {
            window.grow(mask, radius);
            cover::check_memory(window.cells.len(), budget)?;
            let is_last = window.is_whole_part() || window.cells.len() >= MOST_CELLS;
            let step_limit =
                if is_last { u64::MAX } else { STEPS_PER_CELL * window.cells.len() as u64 };
            let on_empty_board = match self.cover_again(&window.cells, step_limit, budget) {
                Outcome::Covered(placements) => {
                    // The new pieces overwrite every cell of the old pieces that overlap the
                    // window, so the old ones need not be removed first.
                    placements.into_iter().for_each(|it| self.layout.place(it));
                    return Ok(None);
                }
                outcome if window.is_whole_part() => outcome,
                _ => Formula::new(mask, &window.cells, |it| mask.has(it), budget)
                    .solve(&[], step_limit),
            };
            is_proof = matches!(on_empty_board, Outcome::Impossible);
            if is_proof || is_last {
                break;
            }
            radius += radius / 2;
        }
        Ok(Some(Stuck { centre, window: window.cells, is_proof }))
    }

    /// Tries to cover a window, along with all cells of the pieces that overlap it, while the other
    /// pieces stay where they are.
    fn cover_again(
        &self,
        window: &BTreeSet<Index>,
        step_limit: u64,
        budget: &Budget<'_>,
    ) -> Outcome {
        let (mask, layout) = (self.mask, &self.layout);
        let lifted = window.iter().filter_map(|&index| layout.placement_at(index));
        let mut needed = window.clone();
        needed.extend(lifted.flat_map(|placement| mask.cells_of(placement)));
        let is_open = |index| mask.has(index) && (!layout.covers(index) || needed.contains(&index));
        Formula::new(mask, &needed, is_open, budget).solve(&[], step_limit)
    }
}

/// The cells whose distance from the nearest starting cell is less than `radius`. Distance is the
/// number of moves between adjacent cells of the region.
pub struct Window {
    radius: usize,
    pub cells: BTreeSet<Index>,
    /// The cells at a distance of exactly `radius`, which are added next.
    next: BTreeSet<Index>,
}

impl Window {
    pub fn new(starts: BTreeSet<Index>) -> Self {
        Self { radius: 0, cells: BTreeSet::new(), next: starts }
    }

    /// Grows the window to this radius. It stops early once the window has `MOST_CELLS` cells,
    /// which is the SAT solver's limit.
    pub fn grow(&mut self, mask: &Mask, radius: usize) {
        while self.radius < radius && self.cells.len() < MOST_CELLS {
            self.cells.extend(&self.next);
            let beside = self.next.iter().flat_map(|&index| mask.beside(index));
            self.next = beside.filter(|&it| mask.has(it) && !self.cells.contains(&it)).collect();
            self.radius += 1;
        }
    }

    pub fn is_whole_part(&self) -> bool {
        self.next.is_empty()
    }
}
