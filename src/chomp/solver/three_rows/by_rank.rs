//! Puts the losing positions of three rows or fewer in order of rank, which is not how they are
//! found.
//!
//! At most one top loses over a bottom and a middle. So each such pair has a place for its top,
//! and reading the places in turn needs no sorting.

use std::ops::Range;

use crate::memory::{OutOfMemory, with_capacity, zeroed};

pub struct ByRank {
    middle_cap: u64,
    top_cap: u64,
    /// By bottom, its first place.
    starts: Vec<usize>,
    /// One more than the top that loses, or 0. A longer top would not fit in memory.
    places: Vec<u32>,
}

impl ByRank {
    pub fn bytes(caps: &[u64]) -> u64 {
        let [bottom, _, top] = three(caps).map(u128::from);
        // On average, a bottom has no more middles than one of half the longest length has.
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

    /// A losing bottom is at most one longer than the other two rows together.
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
