//! Solves positions whose two lowest rows have any length, by finding the period with which the
//! losing positions repeat.
//!
//! A position's lowest row is its *bottom*, the next is its *middle*, and all the others are its
//! *top*. Its *lead* is the bottom's length minus the middle's. A losing lead is at most n + 1,
//! where n is the number of squares in the top. So the losing leads at one middle length depend
//! only on a *state*: which tops still have losing positions, and their leads at the previous n + 1
//! middle lengths. Once that state repeats, so does all that follows. `docs/theorems.md` has the
//! proof.

mod any_top;
mod history;

use std::ops::ControlFlow;

use num_integer::Integer;

use super::Settings;
use super::budget::Budget;
use super::filter::Filter;
use super::pass::{Pass, Request};
use super::ranking::{Cursor, Ranking};
use super::shape::Shape;
use crate::chomp::{Bite, Error, Position};
use crate::memory::{OutOfMemory, with_capacity};
use crate::progress::Progress;
use any_top::Search;
use history::Histories;

/// A period is sought only if the position's middle is at least this many times `first_search`.
/// From there on, a search up to half of the middle takes no longer than solving the position does.
/// That was measured on tops from one row to 10×10.
const LEAST_GAIN: u64 = 4;
/// The most work, in the units of `Search::work`, for a search under several top rows, whose period
/// cannot be foreseen. That much takes up to about a minute. The limit counts work and not time, so
/// the answer is the same on every machine.
const MOST_WORK: u64 = 15_000_000_000;
const WORK_BETWEEN_REPORTS: u64 = 1 << 24;
/// The most rows for which a period is sought. No search under a taller top could end within
/// `MOST_WORK`.
const MOST_ROWS: u64 = 1000;

/// How the losing positions repeat for ever as the two lowest rows grow, while the rows above them
/// stay fixed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Period {
    /// The shortest length of the middle row (the second lowest) from which the period holds.
    pub start: u64,
    /// How much longer the bottom row is than the middle row in each losing position, for middle
    /// lengths from `start` on. The list then repeats. If it is empty, no more positions lose.
    pub leads: Vec<u64>,
}

/// The proved period of each top that fits in the top that was searched.
#[derive(Debug)]
pub struct Periods {
    tops: Ranking,
    /// Each top's period, indexed by the top's rank (lexicographic index) in `tops`. Each is paired
    /// with the middle length by which a search under that top alone proves the period.
    periods: Vec<(Period, u64)>,
}

/// How a search for periods ends.
pub enum Found {
    Periods(Periods),
    /// The position's rows are so short that solving it is now the cheaper way.
    TooShort,
    /// The search has used `MOST_WORK` without proving a period, or would need more than that.
    OutOfWork,
}

/// A position whose two lowest rows, after transposing it if need be, are so long that finding a
/// period may be faster than solving it.
#[derive(Clone)]
pub struct LongRows {
    bottom: u64,
    middle: u64,
    pub top: Vec<u64>,
    pub transposed: bool,
}

impl LongRows {
    pub fn of(position: &Position) -> Option<Self> {
        let (size, lengths) = (position.size(), position.lengths());
        // Transposing a tall position takes time, so a cheap test first rules out most positions.
        let least = LEAST_GAIN * first_search(&[]);
        let may_be_long = lengths.get(1) >= Some(&least) || lengths.get(least as usize) >= Some(&2);
        if !may_be_long || !(3..=MOST_ROWS).contains(&size.rows().min(size.columns())) {
            return None;
        }
        let Shape { lengths, transposed } = Shape::of(position);
        let rows =
            Self { bottom: lengths[0], middle: lengths[1], top: lengths[2..].into(), transposed };
        (rows.middle / LEAST_GAIN >= first_search(&rows.top)).then_some(rows)
    }

    /// The longest possible bottom and middle rows, under this top.
    pub fn under(top: Vec<u64>) -> Self {
        Self { bottom: u64::MAX, middle: u64::MAX, top, transposed: false }
    }

    /// The longest middle to search. If no period is proved by then, the position is solved
    /// directly instead.
    fn longest_search(&self) -> u64 {
        self.middle / 2
    }
}

pub fn squares(top: &[u64]) -> u64 {
    top.iter().fold(0, |sum, &length| length.saturating_add(sum))
}

/// The longest middle in the first search under one top row. Up to a top of 10,000, every period
/// starts at about 1.42 times its top, so the state repeats by 2.42 times the top and 36 more.
pub fn first_search(top: &[u64]) -> u64 {
    squares(top).saturating_mul(3).saturating_add(256)
}

impl Period {
    fn lead(&self, middle: u64) -> Option<u64> {
        let phase = (middle - self.start).checked_rem(self.leads.len() as u64)?;
        Some(self.leads[phase as usize])
    }
}

impl Periods {
    /// Searches ever longer middles for a repeat.
    pub(super) fn find(
        rows: &LongRows,
        settings: Settings,
        progress: &mut Progress<'_>,
    ) -> Result<Found, Error> {
        let [top] = rows.top[..] else { return Self::search_any_top(rows, settings, progress) };
        let mut longest = first_search(&rows.top);
        while longest <= rows.longest_search() {
            if let Some(periods) = Self::search_three_rows(top, longest, settings, progress)? {
                return Ok(Found::Periods(periods));
            }
            longest *= 2;
        }
        Ok(Found::TooShort)
    }

    /// Whether these periods may be used to answer a position. Its top must fit in the searched
    /// top, and a search for that position alone must prove the period by `longest_search`. The
    /// second condition ensures that the answer does not depend on what was asked before.
    pub fn cover(&self, rows: &LongRows) -> bool {
        let fits = rows.top.len() <= self.tops.rows()
            && rows
                .top
                .iter()
                .enumerate()
                .all(|(row, &length)| length <= self.tops.cap(row) as u64);
        fits && self.periods[self.tops.rank(&rows.top) as usize].1 <= rows.longest_search()
    }

    /// The top that all the others fit in.
    pub fn largest_top(&self) -> Vec<u64> {
        (0..self.tops.rows()).map(|row| self.tops.cap(row) as u64).collect()
    }

    pub fn of_top(&self, top: &[u64]) -> &Period {
        &self.periods[self.tops.rank(top) as usize].0
    }

    pub fn bytes(&self) -> u64 {
        let leads = self.periods.iter().map(|(period, _)| size_of_val(&period.leads[..]));
        (size_of_val(&self.periods[..]) + leads.sum::<usize>()) as u64
    }

    /// The winning bites of a position that is [covered](Self::cover), by rising row.
    pub fn winning_bites(&self, rows: &LongRows) -> Vec<Bite> {
        debug_assert!(self.cover(rows));
        let LongRows { bottom, middle, ref top, transposed } = *rows;
        let (own, lead) = (self.of_top(top), bottom - middle);
        let in_bottom = match own.lead(middle) {
            Some(losing) => (losing < lead).then(|| middle + losing),
            None => Some(self.equal_rows_that_lose(top)),
        };
        let in_middle =
            (middle - squares(top) - 1..middle).find(|&it| own.lead(it) == Some(bottom - it));
        let lengths = [in_bottom, in_middle].into_iter().enumerate();
        let mut bites = Vec::from_iter(
            lengths.filter_map(|(row, length)| Some(Bite::shortening(row, length?))),
        );
        self.tops.for_each_bite(0, top, |bite, rank| {
            if self.periods[rank as usize].0.lead(middle) == Some(lead) {
                bites.push(Bite::shortening(bite.row() as usize + 1, bite.column() - 1));
            }
        });
        if transposed {
            bites.iter_mut().for_each(|bite| *bite = bite.transposed());
        }
        bites.sort_unstable_by_key(|bite| bite.row());
        bites
    }

    /// For a top under which no more positions lose, returns the length to which the winning bite
    /// shortens the bottom row. The bite leaves the bottom and middle equal. If that length is less
    /// than the top's width, the bite shortens the top's rows too.
    fn equal_rows_that_lose(&self, top: &[u64]) -> u64 {
        let start_when_cut =
            |width: u64| self.of_top(&Vec::from_iter(top.iter().map(|&it| it.min(width)))).start;
        let last = (0..=top[0])
            .rev()
            .find_map(|width| Some(start_when_cut(width)).filter(|&start| start > width));
        last.expect("a top ends only at a position that loses") - 1
    }

    /// Searches under a top of one row, up to a middle of length `longest`. This case can use the
    /// three-row solver's inner loop, which is many times as fast as the general search.
    fn search_three_rows(
        top: u64,
        longest: u64,
        settings: Settings,
        progress: &mut Progress<'_>,
    ) -> Result<Option<Self>, Error> {
        let caps = [longest + top + 1, longest, top];
        // The histories were measured at under a byte for every four pairs of middle and top.
        let estimate = (longest / 3).saturating_mul(top + 1);
        let answer_bytes = estimate.saturating_add(Histories::fixed_bytes(top + 1));
        let pass = Pass::plan(
            &caps,
            Request { answer_bytes, ..Request::of(Filter::Everything) },
            settings,
        )?;
        let out_of_memory = |_| pass.budget.out_of_memory();

        let mut histories = Histories::new(top as usize + 1).map_err(out_of_memory)?;
        let mut failure = None;
        pass.for_each_position(progress, |lengths| {
            let (bottom, middle, top) = (lengths[0], lengths[1], lengths[2]);
            let recorded =
                histories.record(top as usize, (middle - top) as usize, (bottom - middle) as u32);
            if recorded.is_ok() && histories.bytes <= estimate {
                return ControlFlow::Continue(());
            }
            let allowed = pass.budget.allow_more(histories.bytes.saturating_sub(estimate));
            failure = recorded.map_err(out_of_memory).and(allowed).err();
            if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        failure.map_or(Ok(()), Err)?;
        Self::prove(&Ranking::new(&[top])?, &histories, longest).map_err(out_of_memory)
    }

    fn search_any_top(
        rows: &LongRows,
        settings: Settings,
        progress: &mut Progress<'_>,
    ) -> Result<Found, Error> {
        let (top, count, squares) =
            (&rows.top, Ranking::count_positions(&rows.top), squares(&rows.top));
        let (longest, work_of) =
            (rows.longest_search(), |tops| Search::work(tops, top.len(), squares));
        // No state can repeat until the middle is as long as the top's lowest row, and the
        // `squares` + 1 further middle lengths that make up a state have been searched.
        let mut checkpoint = top[0].saturating_add(squares).saturating_add(2);
        if work_of(count).saturating_mul(checkpoint) > MOST_WORK {
            return Ok(Found::OutOfWork);
        }
        let bytes = Search::bytes(count, top.len(), squares) + Histories::fixed_bytes(count);
        let ((), budget) = Budget::fit(vec![()], settings, |()| 1, |(), _| bytes)?;
        let out_of_memory = |_| budget.out_of_memory();
        let tops = Ranking::new(top).map_err(out_of_memory)?;
        let mut search = Search::new(&tops).map_err(out_of_memory)?;
        let mut histories = Histories::new(count as usize).map_err(out_of_memory)?;
        let (mut work, mut reported) = (0, 0);
        progress(0.0)?;
        let mut found = Found::TooShort;
        for middle in 0..=longest {
            search.step(&mut histories).map_err(out_of_memory)?;
            budget.allow_more(histories.bytes)?;
            work += work_of(search.tops());
            if work - reported > WORK_BETWEEN_REPORTS {
                let share = (middle as f64 / longest as f64).max(work as f64 / MOST_WORK as f64);
                reported = progress(share.min(0.999)).map(|()| work)?;
            }
            if middle < checkpoint.min(longest) && work < MOST_WORK {
                continue;
            }
            if let Some(periods) = Self::prove(&tops, &histories, middle).map_err(out_of_memory)? {
                found = Found::Periods(periods);
                break;
            } else if work >= MOST_WORK {
                found = Found::OutOfWork;
                break;
            }
            search.take_out_ended().map_err(out_of_memory)?;
            checkpoint += checkpoint.div_ceil(8);
        }
        progress(1.0)?;
        Ok(found)
    }

    /// Returns the periods if the state has repeated by the middle length `longest`. The state has
    /// repeated if the search reached two states that hold only periodic leads, and whose distance
    /// apart is a multiple of every top's period.
    fn prove(
        tops: &Ranking,
        histories: &Histories,
        longest: u64,
    ) -> Result<Option<Self>, OutOfMemory> {
        let count = tops.positions() as usize;
        // The largest tops are the last to become periodic, so checking them first finds a failure
        // soonest.
        let is_apparent = |top: usize| {
            histories.apparent_period(top, tops.length_at(0, top as u64), longest).is_some()
        };
        if !(0..count).rev().all(is_apparent) {
            return Ok(None);
        }
        let (mut periods, mut demands) = (with_capacity(count)?, with_capacity::<Demands>(count)?);
        let mut cursor = Cursor::new(tops);
        for rank in 0..count as u64 {
            let lengths = cursor.advance_to(rank);
            let period = histories
                .apparent_period(rank as usize, lengths[0], longest)
                .expect("checked above");
            let own = Demands {
                start: period.start,
                length: period.leads.len().max(1) as u64,
                apparent_from: history::apparent_from(&period, lengths[0]),
            };
            let rows = (0..lengths.len()).filter(|&row| lengths[row] > 0);
            let smaller = rows
                .map(|row| demands[tops.rank_after(lengths, rank, row, lengths[row] - 1) as usize]);
            let all = smaller.fold(own, Demands::and);
            let repeat = (all.start + squares(lengths) + 1).saturating_add(all.length);
            if repeat > longest {
                return Ok(None);
            }
            demands.push(all);
            periods.push((period, repeat.max(all.apparent_from)));
        }
        Ok(Some(Self { tops: tops.clone(), periods }))
    }
}

/// The figures that decide how far a search must go to prove the periods of several tops together.
#[derive(Clone, Copy)]
struct Demands {
    /// The latest start of any of the periods. `length` is the least common multiple of their
    /// lengths.
    start: u64,
    length: u64,
    /// The middle length from which `Histories::apparent_period` is sure to find all the periods.
    apparent_from: u64,
}

impl Demands {
    fn and(self, other: Self) -> Self {
        Self {
            start: self.start.max(other.start),
            length: (self.length / self.length.gcd(&other.length)).saturating_mul(other.length),
            apparent_from: self.apparent_from.max(other.apparent_from),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chomp::Solver;

    /// By a middle of 260, every top up to 120 looks periodic. The top of 120 is periodic from a
    /// middle of 170.
    #[test]
    fn a_period_is_not_taken_until_the_whole_state_has_repeated() {
        let settings = Solver::new(1 << 30).settings;
        let search =
            |longest| Periods::search_three_rows(120, longest, settings, &mut |_| Ok(())).unwrap();
        let repeat = 170 + 121 + 2;
        assert!([130, 260, repeat - 1].into_iter().all(|longest| search(longest).is_none()));
        assert_eq!(search(repeat).unwrap().periods, search(5000).unwrap().periods);
    }

    #[test]
    fn both_searches_give_the_same_periods_under_one_row() {
        let (settings, rows) = (Solver::new(1 << 30).settings, LongRows::under(vec![410]));
        let [general, fast] = [Periods::search_any_top, Periods::find].map(|search| {
            match search(&rows, settings, &mut |_| Ok(())) {
                Ok(Found::Periods(found)) => found.periods,
                _ => panic!("no period was found"),
            }
        });
        assert_eq!(general, fast);
    }
}
