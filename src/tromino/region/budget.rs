//! The steps that a search may still take.

use std::cell::Cell;

/// Steps count work and not time, so a search ends alike on every machine. One takes about a
/// microsecond. Every method reports its work to [`spend`](Self::spend) as it goes.
pub struct Budget<'a> {
    left: Cell<u64>,
    /// The budget that this one is a share of.
    whole: Option<&'a Budget<'a>>,
}

impl Budget<'_> {
    pub fn new(steps: u64) -> Self {
        Self { left: Cell::new(steps), whole: None }
    }

    /// At most so many of the steps. What the share spends, the whole spends too.
    pub fn share(&self, steps: u64) -> Budget<'_> {
        Budget { left: Cell::new(steps.min(self.left())), whole: Some(self) }
    }

    pub fn left(&self) -> u64 {
        self.left.get()
    }

    /// Returns whether the work may go on.
    pub fn spend(&self, steps: u64) -> bool {
        let steps = steps.min(self.left());
        self.left.set(self.left() - steps);
        self.whole.is_none_or(|whole| whole.spend(steps)) && self.left() > 0
    }
}
