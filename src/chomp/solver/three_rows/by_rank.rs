//! Sorts the losing positions of a board of at most three rows into lexicographic order, since the
//! solver finds them in a different order.
//!
//! For given lengths of the bottom and middle rows, at most one length of the top row loses. So
//! each such pair has one slot for its top length, and reading the slots in turn gives the sorted
//! order.

use std::ops::Range;

use crate::memory::{OutOfMemory, with_capacity, zeroed};

pub struct ByRank {
    middle_cap: u64,
    top_cap: u64,
    /// For each bottom length, the index in `places` of its first slot.
    starts: Vec<usize>,
    /// The slots. Each holds the losing top length plus one, or 0 if there is none. A board whose
    /// top row overflowed a `u32` would not fit in memory.
    places: Vec<u32>,
}

impl ByRank {
    pub fn bytes(caps: &[u64]) -> u64 {
        let [bottom, _, top] = three(caps).map(u128::from);
        // A bottom of length b has about b / 2 slots, so the average over all bottom lengths is
        // about a quarter of the longest.
        let places = (bottom / 4 + 2).min(top + 2) * size_of::<u32>() as u128;
        let bytes = (bottom + 2).saturating_mul(places + size_of::<usize>() as u128);
        bytes.try_into().unwrap_or(u64::MAX)
    }

    pub fn new(caps: &[u64]) -> Result<Self, OutOfMemory> {
        let [bottom_cap, middle_cap, top_cap] = three(caps);
        let starts = with_capacity(bottom_cap as usize + 1)?;
        let (mut order, mut end) = (Self { middle_cap, top_cap, starts, places: Vec::new() }, 0);
        for bottom in 0..=bottom_cap {
            order.starts.push(end);
            end += order.middles(bottom).count();
        }
        order.places = zeroed(end)?;
        Ok(order)
    }

    /// The middle lengths that can lose with this bottom length. In a losing position, the bottom
    /// row is at most one longer than the other two rows together.
    fn middles(&self, bottom: u64) -> Range<u64> {
        (bottom / 2).max(bottom.saturating_sub(self.top_cap + 1))..bottom.min(self.middle_cap) + 1
    }

    pub fn insert(&mut self, lengths: &[u64]) {
        let [bottom, middle, top] = three(lengths);
        let middles = self.middles(bottom);
        debug_assert!(middles.contains(&middle));
        let place = self.starts[bottom as usize] + (middle - middles.start) as usize;
        self.places[place] = top as u32 + 1;
    }

    pub fn positions(&self) -> impl Iterator<Item = [u64; 3]> {
        (0..).zip(&self.starts).flat_map(|(bottom, &start)| {
            let places = self.middles(bottom).zip(&self.places[start..]);
            places
                .filter_map(move |(middle, top)| Some([bottom, middle, top.checked_sub(1)?.into()]))
        })
    }
}

fn three(lengths: &[u64]) -> [u64; 3] {
    std::array::from_fn(|row| lengths.get(row).copied().unwrap_or(0))
}
