//! The cells near some others.

use std::collections::BTreeSet;

use super::cover::MOST_CELLS;
use crate::tromino::region::mask::{Index, Mask};

/// The cells that are fewer than `radius` steps from a start, for a walker who stays in the region.
pub struct Window {
    radius: usize,
    pub cells: BTreeSet<Index>,
    /// The cells that are one step further.
    next: BTreeSet<Index>,
}

impl Window {
    pub fn new(starts: BTreeSet<Index>) -> Self {
        Self { radius: 0, cells: BTreeSet::new(), next: starts }
    }

    /// Stops early when it has as many cells as the solver takes.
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
