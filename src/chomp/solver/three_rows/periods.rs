//! Three rows at any length, from the period of the losing positions under each top.
//!
//! A losing position's *lead* is its bottom less its middle, and is at most its top and one. So
//! all that the method knows at a middle, taken relative to it, is which tops still lose and
//! their leads under that many middles before. Once that repeats, so does all that follows.
//! `docs/theorems.md` has the proof.

use std::ops::ControlFlow;

use crate::chomp::solver::Settings;
use crate::chomp::solver::filter::Filter;
use crate::chomp::solver::pass::{Pass, Request};
use crate::chomp::solver::shape::Shape;
use crate::chomp::{Bite, Error, Position};
use crate::memory::{OutOfMemory, filled, grow, with_capacity};
use crate::progress::Progress;

/// From a middle this many times the first search's, a period takes less time and less memory than
/// solving the position does.
const LEAST_GAIN: u64 = 4;
/// What a top takes beside its leads.
const TOP_BYTES: u64 = 160;

/// How the losing positions of three rows go on for ever, under one length of the top row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Period {
    /// The shortest middle row from which it holds.
    pub start: u64,
    /// How much longer the bottom row is than the middle one, from there on. They then repeat.
    /// If there is none, no more positions lose.
    pub leads: Vec<u64>,
}

/// The proven period of each top, up to some length.
#[derive(Debug)]
pub struct Periods(Vec<Period>);

/// A position that has three rows once it is turned, and is long enough to gain by a period.
#[derive(Clone, Copy)]
pub struct LongRows {
    bottom: u64,
    middle: u64,
    pub top: u64,
    pub transposed: bool,
}

impl LongRows {
    pub fn of(position: &Position) -> Option<Self> {
        let size = position.size();
        // Turning a tall position takes time, so most are ruled out first.
        let shape = (size.rows().min(size.columns()) == 3).then(|| Shape::of(position))?;
        let [bottom, middle, top] = shape.lengths[..].try_into().ok()?;
        let rows = Self { bottom, middle, top, transposed: shape.transposed };
        (middle / LEAST_GAIN >= rows.first_search()).then_some(rows)
    }

    /// The longest middle in the first search. Up to a top of 10,000, every period starts at about
    /// 1.42 times its top, so the state repeats by 2.42 times the top and 36 more.
    fn first_search(self) -> u64 {
        self.top.saturating_mul(3).saturating_add(256)
    }
}

impl Period {
    fn lead(&self, middle: u64) -> Option<u64> {
        let phase = (middle - self.start).checked_rem(self.leads.len() as u64)?;
        Some(self.leads[phase as usize])
    }
}

impl Periods {
    /// Searches ever longer middles for a repeat. It gives up before it has done as much work as
    /// solving the position would.
    pub(in crate::chomp::solver) fn find(
        rows: LongRows,
        settings: Settings,
        progress: &mut Progress<'_>,
    ) -> Result<Option<Self>, Error> {
        let mut longest = rows.first_search();
        while longest <= rows.middle / 2 {
            if let Some(periods) = Self::search(rows.top, longest, settings, progress)? {
                return Ok(Some(periods));
            }
            longest *= 2;
        }
        Ok(None)
    }

    /// Whether every bite of a position can be judged by the periods.
    pub fn cover(&self, rows: LongRows) -> bool {
        rows.top < self.0.len() as u64 && rows.middle >= self.first_periodic_state(rows.top)
    }

    pub fn of_top(&self, top: u64) -> &Period {
        &self.0[top as usize]
    }

    /// The winning bites of a position that is [covered](Self::cover), by rising row.
    pub fn winning_bites(&self, rows: LongRows) -> Vec<Bite> {
        debug_assert!(self.cover(rows));
        let LongRows { bottom, middle, top, transposed } = rows;
        let (own, lead) = (self.of_top(top), bottom - middle);
        let in_bottom = match own.lead(middle) {
            Some(losing) => (losing < lead).then(|| middle + losing),
            // The top's last losing position has two equal rows, and one bite leaves it.
            None => Some(own.start - 1),
        };
        let in_middle = (middle - top - 1..middle).find(|&it| own.lead(it) == Some(bottom - it));
        let in_top = (0..top).find(|&it| self.of_top(it).lead(middle) == Some(lead));

        let lengths = [in_bottom, in_middle, in_top].into_iter().enumerate();
        let bites = lengths.filter_map(|(row, length)| Some(Bite::shortening(row, length?)));
        let mut bites =
            Vec::from_iter(bites.map(|it| if transposed { it.transposed() } else { it }));
        bites.sort_unstable_by_key(|bite| bite.row());
        bites
    }

    /// The first middle at which the state of the tops up to this one has only periodic leads.
    fn first_periodic_state(&self, top: u64) -> u64 {
        let starts = self.0[..=top as usize].iter().map(|period| period.start);
        starts.fold(0, u64::max) + top + 1
    }

    /// The periods, if the state repeats by the `longest` middle.
    fn search(
        top: u64,
        longest: u64,
        settings: Settings,
        progress: &mut Progress<'_>,
    ) -> Result<Option<Self>, Error> {
        let caps = [longest + top + 1, longest, top];
        // The histories were measured at under a byte for every four pairs of middle and top.
        let estimate = (longest / 3 + TOP_BYTES).saturating_mul(top + 1);
        let request = Request { answer_bytes: estimate, ..Request::of(Filter::Everything) };
        let pass = Pass::plan(&caps, request, settings)?;
        let out_of_memory = |_| pass.budget.out_of_memory();

        let mut histories = filled(top as usize + 1, History::default()).map_err(out_of_memory)?;
        let (mut bytes, mut recorded) = (TOP_BYTES * (top + 1), Ok(()));
        pass.for_each_position(progress, |lengths| {
            let (bottom, middle, top) = (lengths[0], lengths[1], lengths[2]);
            let (history, lead) = (&mut histories[top as usize], (bottom - middle) as u32);
            if history.leads.last() != Some(&lead) {
                bytes -= history.bytes();
                recorded = history.change((middle - top) as usize, lead).map_err(out_of_memory);
                bytes += history.bytes();
                recorded = recorded.and(pass.budget.allow_more(bytes.saturating_sub(estimate)));
            }
            if recorded.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        recorded?;

        let mut periods = Self(with_capacity(histories.len()).map_err(out_of_memory)?);
        for (top, history) in (0..).zip(histories) {
            let Some(period) = history.apparent_period(top, longest) else { return Ok(None) };
            periods.0.push(period);
        }
        Ok(periods.state_repeats_by(longest).then_some(periods))
    }

    /// Whether two states that were both reached are periodic, and whole periods apart for every
    /// top. They are then equal.
    fn state_repeats_by(&self, longest: u64) -> bool {
        let first = self.first_periodic_state(self.0.len() as u64 - 1);
        let lengths = || self.0.iter().map(|period| period.leads.len().max(1) as u64);
        (first + 1..=longest).any(|later| lengths().all(|it| (later - first).is_multiple_of(it)))
    }
}

/// The leads under one top so far.
#[derive(Clone, Default)]
struct History {
    /// By middle, from the top's own length. The last stands for all that follow it too, since
    /// under most tops the lead settles.
    leads: Vec<u32>,
    /// The number of losing positions, if they have ended.
    total: Option<usize>,
}

impl History {
    fn bytes(&self) -> u64 {
        (self.leads.capacity() * size_of::<u32>()) as u64
    }

    /// Records a lead that differs from the one before it.
    fn change(&mut self, index: usize, lead: u32) -> Result<(), OutOfMemory> {
        // Any longer middle can be bitten to these two equal rows.
        if lead == 0 {
            *self = Self { leads: Vec::new(), total: Some(index + 1) };
            return Ok(());
        }
        let last = self.leads.last().copied().unwrap_or(lead);
        grow(&mut self.leads, index + 1, last)?;
        self.leads[index] = lead;
        Ok(())
    }

    /// The shortest period that holds for the later half of the middles, up to the `longest`.
    fn apparent_period(&self, top: u64, longest: u64) -> Option<Period> {
        if let Some(total) = self.total {
            return Some(Period { start: top + total as u64, leads: Vec::new() });
        }
        let (count, stored) = ((longest - top) as usize + 1, self.leads.len());
        let lead = |index: usize| u64::from(self.leads[index.min(stored - 1)]);
        (1..=count / 4).find_map(|length| {
            let last_misfit =
                (0..stored.min(count - length)).rfind(|&it| lead(it) != lead(it + length));
            let start = last_misfit.map_or(0, |index| index + 1);
            (start <= count / 2).then(|| Period {
                start: top + start as u64,
                leads: (start..start + length).map(lead).collect(),
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chomp::Solver;

    /// By a middle of 260, every top up to 120 looks periodic. The last has been so since 170.
    #[test]
    fn a_period_is_not_taken_until_the_whole_state_has_repeated() {
        let settings = Solver::new(1 << 30).settings;
        let search = |longest| Periods::search(120, longest, settings, &mut |_| Ok(())).unwrap();
        let repeat = 170 + 121 + 2;
        assert!([130, 260, repeat - 1].into_iter().all(|longest| search(longest).is_none()));
        assert_eq!(search(repeat).unwrap().0, search(5000).unwrap().0);
    }
}
