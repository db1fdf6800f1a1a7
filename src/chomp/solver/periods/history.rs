//! Records the leads of the losing positions under each top as the middle row grows, and finds
//! their periods.
//!
//! A position's *bottom* and *middle* are its two lowest rows, and its *top* is all the other rows.
//! Its *lead* is the bottom's length minus the middle's. A top's *width* is the length of its
//! lowest row.

use super::Period;
use crate::memory::{OutOfMemory, filled, grow};

/// The bytes that a top takes apart from its leads: its `History`, and later its `Period`.
const TOP_BYTES: u64 = 160;

/// A history for each top, indexed by the top's rank (its index in lexicographic order).
pub struct Histories {
    tops: Vec<History>,
    /// The bytes that the leads take.
    pub bytes: u64,
}

#[derive(Clone, Default)]
struct History {
    /// The losing lead for each middle length, starting at the top's width. The last entry also
    /// stands for all longer middles, since under most tops the lead becomes constant. The list is
    /// emptied once no more positions can lose.
    leads: Vec<u32>,
    /// A copy of the last lead. Reading it from `leads` misses the cache, and those misses took
    /// most of the running time.
    last: Option<u32>,
    /// The number of losing positions, once no more can follow.
    total: usize,
}

impl Histories {
    pub fn fixed_bytes(tops: u64) -> u64 {
        TOP_BYTES.saturating_mul(tops)
    }

    pub fn new(tops: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { tops: filled(tops, History::default())?, bytes: 0 })
    }

    /// Records a top's lead. `index` is the middle's length minus the top's width. It must increase
    /// from call to call for the same top.
    #[inline]
    pub fn record(&mut self, top: usize, index: usize, lead: u32) -> Result<(), OutOfMemory> {
        let history = &mut self.tops[top];
        let last = history.last.replace(lead);
        if last == Some(lead) {
            return Ok(());
        }
        let has_room = history.leads.len() < history.leads.capacity();
        if lead != 0 && index == history.leads.len() && has_room {
            history.leads.push(lead);
            return Ok(());
        }
        self.bytes -= (history.leads.capacity() * size_of::<u32>()) as u64;
        if lead == 0 {
            // A lead of 0 means that equal bottom and middle rows lose. Any position with this top
            // and a longer middle can be bitten to that one, so no more positions lose.
            *history = History { total: index + 1, ..History::default() };
            return Ok(());
        }
        grow(&mut history.leads, index + 1, last.unwrap_or(lead))?;
        history.leads[index] = lead;
        self.bytes += (history.leads.capacity() * size_of::<u32>()) as u64;
        Ok(())
    }

    /// The shortest period that holds for the last quarter of the middles up to `longest`, and that
    /// has been seen twice. `width` is the length of the top's lowest row.
    pub fn apparent_period(&self, top: usize, width: u64, longest: u64) -> Option<Period> {
        let History { leads, total, .. } = &self.tops[top];
        if leads.is_empty() {
            return Some(Period { start: width + *total as u64, leads: Vec::new() });
        }
        let (count, stored) = ((longest - width) as usize + 1, leads.len());
        let lead = |index: usize| u64::from(leads[index.min(stored - 1)]);
        (1..=count / 4).find_map(|length| {
            let last_misfit =
                (0..stored.min(count - length)).rfind(|&it| lead(it) != lead(it + length));
            let start = last_misfit.map_or(0, |index| index + 1);
            (count - start >= (count / 4).max(2 * length)).then(|| Period {
                start: width + start as u64,
                leads: (start..start + length).map(lead).collect(),
            })
        })
    }
}

/// A value of `longest` at or above which [`Histories::apparent_period`] is sure to find this
/// period, and no shorter one.
pub fn apparent_from(period: &Period, width: u64) -> u64 {
    width + (8 * period.leads.len() as u64).max((period.start - width).div_ceil(3) * 4)
}
