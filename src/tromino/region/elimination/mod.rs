//! Covers cells, or counts their covers, by dynamic programming over a tree decomposition.
//!
//! Every piece lies in one 2×2 square, and no square holds two. A *node* is a set of squares. A
//! cell is *open* in it if squares both inside and outside can cover the cell. The node's *table*
//! lists each set of open cells that its pieces can cover, while they cover all of its other cells.
//!
//! Each square starts as a node, and nodes are *joined* in pairs until one is left. A table at most
//! doubles with each open cell, so the cost follows the region's narrowest cuts.

mod count;
mod order;
mod problem;
mod table;
mod trace;

use super::budget::Budget;
use super::mask::{Index, Mask};
use crate::memory::{self, OutOfMemory};
use order::Join;
use problem::Problem;
pub use problem::Room;
pub use trace::Finding;

/// The most cells to cover. Choosing their order takes a few seconds.
const MOST_CELLS: usize = 1 << 18;
/// The problem and its orders are many small vectors, which abort if they are refused memory.
const BYTES_PER_CELL: usize = 2 << 10;

/// A problem, and the order in which to join its nodes. It has no table yet.
#[derive(Debug)]
pub struct Elimination {
    problem: Problem,
    /// The nodes are numbered with the squares first, and then the results of these.
    joins: Vec<Join>,
    /// Each variable's place in a table's keys.
    slots: Vec<u8>,
}

impl Elimination {
    /// Plans to cover the `needed` cells, each of which some piece must fit. The pieces may stick
    /// out onto other cells, but must leave a multiple of 3 cells in each room.
    ///
    /// `None` if there are too many cells, too few steps, or no order that is narrow enough.
    pub fn new(
        mask: &Mask,
        needed: impl Iterator<Item = Index> + Clone,
        room_at: impl Fn(Index) -> Option<Room>,
        budget: &Budget<'_>,
    ) -> Result<Option<Self>, OutOfMemory> {
        let cells = needed.clone().count();
        if cells > MOST_CELLS || !budget.spend(cells as u64) {
            return Ok(None);
        }
        memory::check_available(BYTES_PER_CELL * cells)?;
        let problem = Problem::new(mask, needed.collect(), room_at);
        Ok(order::cheapest(&problem, budget).map(|joins| {
            let slots = table::assign_slots(&problem, &joins);
            Self { problem, joins, slots }
        }))
    }

    /// The join that makes a node, unless the node is a square.
    fn join_of(&self, node: usize) -> Option<&Join> {
        node.checked_sub(self.problem.squares.len()).map(|number| &self.joins[number])
    }
}
