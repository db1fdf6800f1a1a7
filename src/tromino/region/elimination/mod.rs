//! Covers cells, or counts their covers, by dynamic programming over a tree decomposition, which is
//! called an *elimination* here. A *cover* is a set of pieces that do not overlap and that cover
//! all the cells that are asked for.
//!
//! Every piece lies in one 2×2 square, and no square holds two. A *node* is a set of squares. A
//! cell is *open* in it if squares both inside and outside can cover the cell. The node's *table*
//! lists each set of open cells that its pieces can cover, while they cover all of its other cells.
//!
//! Each square starts as a node, and nodes are *joined* in pairs until one is left. A table at most
//! doubles with each open cell, so the cost follows the region's narrowest cuts. A *cut* is the
//! boundary between a node and the other squares.
//!
//! A *room* is an area that is tiled separately later, so a cover must leave a multiple of 3 cells
//! in it. `problem.rs` gives each cell and room a *variable*, and `table.rs` packs the variables'
//! values into the *keys* of the tables. A *step* is the unit of work that a `Budget` counts, about
//! a microsecond.

mod count;
mod order;
mod problem;
mod table;
mod trace;

use std::sync::Arc;

use super::budget::Budget;
use super::mask::{Index, Mask};
use crate::memory::{self, OutOfMemory};
use order::Join;
use problem::Problem;
pub use problem::Room;
pub use trace::{Finding, cover};

/// The most cells that the search for a tiling gives to an elimination. Choosing the order of the
/// joins for this many takes a few seconds.
pub const MOST_CELLS: usize = 1 << 18;

/// An upper bound on the bytes that the plans for this many cells take, before any table is built.
pub fn planning_bytes(cells: usize) -> usize {
    cells.saturating_mul(3 << 10)
}

/// A *plan*: a problem, and the order in which to join its nodes. It has no table yet.
#[derive(Debug)]
pub struct Elimination {
    problem: Arc<Problem>,
    /// The joins, in the order in which they are made. The squares are the first nodes, and join
    /// `n` makes the node whose number is `n` plus the number of squares.
    joins: Vec<Join>,
    /// For each variable of the problem, its bit position in the keys of the tables.
    slots: Vec<u8>,
}

impl Elimination {
    /// Plans how to cover the `needed` cells. For each of them, at least one piece must fit. The
    /// pieces may stick out onto other cells, but must leave a multiple of 3 cells in each room.
    /// `room_at` says which room a cell is in, if any.
    ///
    /// It returns a few plans with different join orders, cheapest first. It returns none if there
    /// are too many cells, if the steps run out, or if no order keeps the cuts narrow enough.
    pub fn plans(
        mask: &Mask,
        needed: impl Iterator<Item = Index> + Clone,
        room_at: impl Fn(Index) -> Option<Room>,
        budget: &Budget<'_>,
    ) -> Result<Vec<Self>, OutOfMemory> {
        let cells = needed.clone().count();
        if cells > MOST_CELLS || !budget.spend(cells as u64) {
            return Ok(Vec::new());
        }
        Self::plans_of_any_size(mask, needed, room_at, budget)
    }

    /// Like [`plans`](Self::plans), but with no limit on the number of cells. Counting uses this,
    /// because it has no other method that suits a long, thin, winding region.
    pub fn plans_of_any_size(
        mask: &Mask,
        needed: impl Iterator<Item = Index> + Clone,
        room_at: impl Fn(Index) -> Option<Room>,
        budget: &Budget<'_>,
    ) -> Result<Vec<Self>, OutOfMemory> {
        let bytes = planning_bytes(needed.clone().count());
        budget.holding(bytes)?;
        // The problem and its orders consist of many small vectors, and a failed allocation of one
        // would abort the process. So check first that the memory is available.
        memory::check_available(bytes)?;
        let problem = Arc::new(Problem::new(mask, needed.collect(), room_at));
        let plans = order::candidates(&problem, budget).into_iter().map(|joins| {
            let slots = table::assign_slots(&problem, &joins);
            Self { problem: Arc::clone(&problem), joins, slots }
        });
        Ok(plans.collect())
    }

    /// The join that makes a node, unless the node is a square.
    fn join_of(&self, node: usize) -> Option<&Join> {
        node.checked_sub(self.problem.squares.len()).map(|number| &self.joins[number])
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;
    use crate::Size;
    use crate::tromino::region::sweep::{self, Strip};

    #[test]
    fn every_order_agrees_with_the_sweep() {
        let (mut random, mut with_tiling, mut without) = (fastrand::Rng::with_seed(1), 0, 0);
        let budget = Budget::new(u64::MAX);
        while with_tiling < 1000 || without < 1000 {
            let size = Size::new(random.u64(3..=8), random.u64(3..=16)).unwrap();
            let holes = random.u8(..48);
            let mask = Mask::new(size, |_| random.u8(..) >= holes).unwrap();
            let parts = mask.parts().unwrap();
            let Some(part) = parts.iter().find(|part| part.len().is_multiple_of(3)) else {
                continue;
            };
            let cells = part.iter().map(|&it| it as Index);
            if !cells.clone().all(|index| mask.has_room(index, |it| mask.has(it))) {
                continue;
            }
            let known = sweep::count(&Strip::new(&mask, part), &mut |_| Ok(())).unwrap();
            let plans = Elimination::plans(&mask, cells.clone(), |_| None, &budget).unwrap();
            for plan in &plans {
                assert_eq!(plan.count(&mut |_| Ok(())).unwrap(), known, "{mask:?}");
            }
            match cover(&plans, &budget).unwrap() {
                Finding::Covered(pieces) => {
                    let mut covered =
                        Vec::from_iter(pieces.iter().flat_map(|&it| mask.cells_of(it)));
                    let mut cells = Vec::from_iter(cells);
                    covered.sort_unstable();
                    cells.sort_unstable();
                    assert_eq!(covered, cells);
                    with_tiling += 1;
                }
                Finding::Impossible { .. } => {
                    assert_eq!(known, BigUint::ZERO, "{mask:?}");
                    without += 1;
                }
                Finding::GaveUp => panic!("{mask:?}"),
            }
        }
    }
}
