//! A set of small numbers.

use super::past_limit;
use crate::memory::zeroed;
use crate::text;

pub struct Bits(Vec<u64>);

impl Bits {
    /// An empty set, for the numbers below `bound`.
    pub fn new(bound: u128) -> text::Result<Self> {
        zeroed(bound.div_ceil(64) as usize).map(Self).map_err(past_limit)
    }

    #[inline]
    pub fn contains(&self, number: u64) -> bool {
        self.0[(number / 64) as usize] >> (number % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, number: u64) {
        self.0[(number / 64) as usize] |= 1 << (number % 64);
    }

    /// The least number that is not in the set.
    pub fn first_absent(&self) -> u64 {
        let full = self.0.iter().take_while(|&&word| word == u64::MAX).count();
        64 * full as u64 + self.0.get(full).map_or(0, |word| word.trailing_ones().into())
    }
}
