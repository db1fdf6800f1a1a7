//! Tiles any set of cells, or proves that it has no tiling.
//!
//! Tilings are plentiful, so a mistake can nearly always be repaired close to where it shows.
//!
//! 1. Each connected part is covered from its farthest cell back to its first. What is left
//!    therefore stays in one piece, and its area stays a multiple of 3.
//! 2. A cell takes the piece that fits most snugly and strands no neighbour.
//! 3. If there is none, the pieces in a *window* around the cell are lifted, and a SAT solver
//!    covers the window again. While that fails, the window grows.
//! 4. If a window cannot be covered even on an empty board, the region has no tiling.

mod cover;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::layout::Layout;
use super::mask::{Index, Mask, Parts, Placement};
use crate::memory;
use crate::tromino::{Error, Obstacle};
use cover::{Outcome, cover};

/// The first window has up to 25 cells, and is nearly always enough.
const FIRST_RADIUS: usize = 4;
/// A window stops growing at this many cells, when the solver takes about 100 MB.
const LARGEST_WINDOW: usize = 1 << 15;
/// The SAT solver aborts if it is refused memory, so this much must be free before it starts.
const SOLVER_BYTES: usize = 6 << 20;
const SOLVER_BYTES_PER_CELL: usize = 8 << 10;
/// While a window can grow, the solver gives up on it after this many steps for each cell.
const STEPS_PER_CELL: u64 = 600;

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

/// Gives up when the solver has taken `limit` steps in all.
pub fn tile(mask: &Arc<Mask>, limit: u64) -> Result<Layout, Error> {
    let parts = mask.parts()?;
    if let Some(obstacle) = plain_obstacle(mask, &parts) {
        return Err(Error::Untileable(obstacle));
    }
    let mut search =
        Search { mask, layout: Layout::new(Arc::clone(mask))?, limit, steps_left: limit };
    // Small parts are the likeliest to be settled, so they get the steps first.
    for index in parts.by_size()?.flat_map(|part| part.iter().rev()).map(|&it| it as Index) {
        if search.is_free(index) && !search.place_snugly(index) {
            search.repair(index)?;
        }
    }
    Ok(search.layout)
}

struct Search<'a> {
    mask: &'a Mask,
    layout: Layout,
    limit: u64,
    steps_left: u64,
}

impl Search<'_> {
    fn is_free(&self, index: Index) -> bool {
        self.mask.has(index) && !self.layout.covers(index)
    }

    /// Covers a free cell with the piece that has the fewest free neighbours, of those that leave
    /// each neighbour room for a piece. Returns whether there was one.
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

    /// The free cell beyond each side of a piece that has one.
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
    fn repair(&mut self, centre: Index) -> Result<(), Error> {
        let (mask, mut radius) = (self.mask, FIRST_RADIUS);
        let mut window = Window::new(centre);
        while self.steps_left > 0 {
            window.grow(mask, radius);
            memory::check_available(SOLVER_BYTES + SOLVER_BYTES_PER_CELL * window.cells.len())?;
            let is_whole_part = window.next.is_empty();
            let is_last = is_whole_part || window.cells.len() >= LARGEST_WINDOW;
            let step_limit =
                if is_last { u64::MAX } else { STEPS_PER_CELL * window.cells.len() as u64 };
            let on_empty_board = match self.cover_again(&window.cells, step_limit) {
                Outcome::Covered(placements) => {
                    // They overwrite every cell of the pieces that were lifted.
                    placements.into_iter().for_each(|it| self.layout.place(it));
                    return Ok(());
                }
                outcome if is_whole_part => outcome,
                _ => {
                    cover(mask, &window.cells, |it| mask.has(it), step_limit, &mut self.steps_left)
                }
            };
            if matches!(on_empty_board, Outcome::Impossible) {
                let (cell, cells) = (mask.cell(centre), window.cells.len() as u64);
                return Err(Error::Untileable(Obstacle::Exhausted { cell, cells }));
            }
            if is_last {
                break;
            }
            radius += radius / 2;
        }
        Err(Error::Undecided { limit: self.limit })
    }

    /// Covers a window and the cells of the pieces that touch it, among the other pieces.
    fn cover_again(&mut self, window: &BTreeSet<Index>, step_limit: u64) -> Outcome {
        let (mask, layout) = (self.mask, &self.layout);
        let lifted = window.iter().filter_map(|&index| layout.placement_at(index));
        let mut needed = window.clone();
        needed.extend(lifted.flat_map(|placement| mask.cells_of(placement)));
        let is_open = |index| mask.has(index) && (!layout.covers(index) || needed.contains(&index));
        cover(mask, &needed, is_open, step_limit, &mut self.steps_left)
    }
}

/// The cells that are fewer than `radius` steps from one, for a walker who stays in the region.
struct Window {
    radius: usize,
    cells: BTreeSet<Index>,
    /// The cells that are one step further.
    next: BTreeSet<Index>,
}

impl Window {
    fn new(centre: Index) -> Self {
        Self { radius: 0, cells: BTreeSet::new(), next: BTreeSet::from([centre]) }
    }

    fn grow(&mut self, mask: &Mask, radius: usize) {
        while self.radius < radius && self.cells.len() < LARGEST_WINDOW {
            self.cells.extend(&self.next);
            let beside = self.next.iter().flat_map(|&index| mask.beside(index));
            self.next = beside.filter(|&it| mask.has(it) && !self.cells.contains(&it)).collect();
            self.radius += 1;
        }
    }
}
