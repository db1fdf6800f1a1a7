//! The steps and the memory that a search may still take.

use std::cell::Cell;

use crate::memory::OutOfMemory;

/// A limit on a search's steps and memory. Steps measure work and not time, so a search gives the
/// same result on every machine. A step takes about a microsecond. Every search method reports its
/// work to [`spend`](Self::spend) as it goes.
pub struct Budget<'a> {
    left: Cell<u64>,
    owner: Owner<'a>,
    memory_limit: u64,
    /// The bytes that the callers hold already.
    held: u64,
}

/// Who else is told when steps are spent, and can stop the work early.
enum Owner<'a> {
    Nobody,
    /// The budget that this one is a share of.
    Whole(&'a Budget<'a>),
    Caller(&'a dyn Fn(u64) -> bool),
}

impl<'a> Budget<'a> {
    pub fn new(steps: u64) -> Self {
        Self { left: Cell::new(steps), owner: Owner::Nobody, memory_limit: u64::MAX, held: 0 }
    }

    /// A budget that calls `may_go_on` with the number of steps left whenever some are spent. If
    /// that returns false, the budget drops to 0.
    pub fn cancellable(steps: u64, may_go_on: &'a dyn Fn(u64) -> bool) -> Self {
        Self { owner: Owner::Caller(may_go_on), ..Self::new(steps) }
    }

    /// A budget for part of the work, with at most `steps` of the remaining steps. Whatever it
    /// spends is also taken from this budget.
    pub fn share(&self, steps: u64) -> Budget<'_> {
        Budget { left: Cell::new(steps.min(self.left())), owner: Owner::Whole(self), ..*self }
    }

    pub fn with_memory_limit(self, memory_limit: u64) -> Self {
        Self { memory_limit, ..self }
    }

    /// A budget for work that holds `bytes` more bytes of memory. If that exceeds the memory limit,
    /// the error gives the total number of bytes needed.
    pub fn holding(&self, bytes: usize) -> Result<Budget<'_>, OutOfMemory> {
        let held = self.held.saturating_add(bytes as u64);
        if held > self.memory_limit {
            return Err(OutOfMemory(held));
        }
        Ok(Budget { held, ..self.share(u64::MAX) })
    }

    pub fn left(&self) -> u64 {
        self.left.get()
    }

    /// Takes some steps from the budget, and returns whether the work may go on.
    pub fn spend(&self, steps: u64) -> bool {
        let left = self.left().saturating_sub(steps);
        let may_go_on = match self.owner {
            Owner::Nobody => true,
            Owner::Whole(whole) => whole.spend(self.left() - left),
            Owner::Caller(may_go_on) => may_go_on(left),
        };
        self.left.set(if may_go_on { left } else { 0 });
        self.left() > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_empties_the_budget_and_the_shares_that_were_spending_it() {
        let may_go_on = |left| left > 900;
        let whole = Budget::cancellable(1000, &may_go_on);
        let half = whole.share(500);
        let quarter = half.share(250);
        assert!(quarter.spend(99));
        assert_eq!([whole.left(), half.left(), quarter.left()], [901, 401, 151]);
        assert!(!quarter.spend(1));
        assert_eq!([whole.left(), half.left(), quarter.left()], [0; 3]);
    }
}
