//! Runs a submission on many cases, counts those that pass, and shrinks the first failure.

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use super::score::{Summary, Totals};
use super::submission::{DEFAULT_TIME_LIMIT, Submission};
use super::trial::Trial;
use crate::cli::error::{Error, Result};
use crate::cli::os::progress::Progress;
use crate::cli::os::signals::Signals;
use crate::cli::protocol::Grade;
use crate::cli::puzzle::Puzzle;

/// Shrinking stops after this many times the time limit. A binary search needs ten time-outs to
/// find the one data set among a thousand that makes a solution hang.
const SHRINKING_TIME_LIMITS: u32 = 12;

pub struct Tester<'a, C> {
    pub contest: C,
    pub submission: Submission<'a>,
    /// Whether to run every case, and not stop at the first failure.
    pub keeps_going: bool,
    pub totals: Totals,
}

/// The state that the worker threads share. Runs may end in any order, but they are counted in the
/// order of their cases, so the outcome is the same as with a single thread.
struct Queue<'a, C: Puzzle> {
    cases: &'a [C::Case],
    keeps_going: bool,
    /// How many cases have been started or skipped.
    taken: usize,
    /// How many cases have been counted in `totals`.
    counted: usize,
    /// The runs that have ended, and wait for an earlier one to be counted.
    ended: BTreeMap<usize, Result<Summary>>,
    totals: Totals,
    first_failure: Option<(usize, Trial<C::Case>)>,
    /// The error of the first case that could not be run. Nothing after it counts.
    error: Option<Error>,
    progress: Progress,
}

impl<C: Puzzle> Queue<'_, C> {
    /// The index of the next case to run.
    fn take(&mut self) -> Option<usize> {
        if self.error.is_some() || !self.keeps_going && self.first_failure.is_some() {
            return None;
        }
        let is_wanted = |&index: &usize| !self.totals.skips(C::size(&self.cases[index]));
        let index = (self.taken..self.cases.len()).find(is_wanted)?;
        self.taken = index + 1;
        self.progress.show(index as f64 / self.cases.len() as f64);
        Some(index)
    }

    fn record(&mut self, index: usize, trial: Result<Trial<C::Case>>) {
        let summary = trial.map(|trial| {
            let summary = summary::<C>(&trial);
            let is_first = self.first_failure.as_ref().is_none_or(|(other, _)| index < *other);
            if summary.grade != Grade::Accepted && is_first {
                self.first_failure = Some((index, trial));
            }
            summary
        });
        self.ended.insert(index, summary);
        while let Some(case) = self.cases.get(self.counted).filter(|_| !self.has_stopped()) {
            match self.ended.remove(&self.counted) {
                _ if self.totals.skips(C::size(case)) => {
                    self.totals.skip(C::size(case), C::answers(case))
                }
                Some(Ok(summary)) => self.totals.add(summary),
                Some(Err(error)) => self.error = Some(error),
                None => break,
            }
            self.counted += 1;
        }
    }

    /// Whether a run that has been counted ends the testing.
    fn has_stopped(&self) -> bool {
        let has_failed =
            self.first_failure.as_ref().is_some_and(|(index, _)| *index < self.counted);
        self.error.is_some() || has_failed && !self.keeps_going
    }
}

impl<C: Puzzle> Tester<'_, C> {
    pub fn run(&mut self, case: &C::Case) -> Result<Trial<C::Case>> {
        let trial = self.contest.run(case, &self.submission)?;
        self.totals.add(summary::<C>(&trial));
        Ok(trial)
    }

    /// Runs up to `jobs` cases at a time, and gives the first failure.
    pub fn run_all(
        &mut self,
        mut cases: Vec<C::Case>,
        jobs: NonZeroUsize,
    ) -> Result<Option<Trial<C::Case>>> {
        if self.keeps_going {
            cases.sort_by_key(C::size);
        }
        let queue = Queue::<C> {
            cases: &cases,
            keeps_going: self.keeps_going,
            taken: 0,
            counted: 0,
            ended: BTreeMap::new(),
            totals: Totals::default(),
            first_failure: None,
            error: None,
            progress: Progress::new("testing"),
        };
        let Queue { totals, first_failure, error, .. } = self.run_in_parallel(queue, jobs)?;
        self.totals = totals;
        error.map_or(Ok(first_failure.map(|(_, trial)| trial)), Err)
    }

    /// Shrinks a failure, by trying smaller cases for as long as one still fails in the same way.
    pub fn shrink(&mut self, mut smallest: Trial<C::Case>) -> Result<Trial<C::Case>> {
        // Shrinking is skipped for a solution that keeps timing out, since each try would take a
        // full time limit.
        if self.totals.skips_all() {
            return Ok(smallest);
        }
        let allowance =
            (self.submission.time_limit * SHRINKING_TIME_LIMITS).max(DEFAULT_TIME_LIMIT);
        let (started, mut progress) = (Instant::now(), Progress::new("shrinking a failure"));
        let mut tried = HashSet::from([smallest.case.clone()]);
        let mut candidates = C::smaller(&smallest.case, smallest.ruling.line).into_iter();
        while started.elapsed() < allowance
            && let Some(case) = candidates.find(|case| tried.insert(case.clone()))
        {
            progress.show(started.elapsed().div_duration_f64(allowance));
            // With `--keep-going`, these runs stay out of the totals, so that every solution is
            // scored on the same runs.
            let trial = match self.keeps_going {
                true => self.contest.run(&case, &self.submission)?,
                false => self.run(&case)?,
            };
            if trial.ruling.grade.name() == smallest.ruling.grade.name() {
                smallest = trial;
                candidates = C::smaller(&case, smallest.ruling.line).into_iter();
            }
        }
        Ok(smallest)
    }

    /// Whether a case fails in the same way again. This run is left out of the totals.
    pub fn repeats(&self, failure: &Trial<C::Case>) -> Result<bool> {
        let again = self.contest.run(&failure.case, &self.submission)?;
        Ok(again.ruling.grade.name() == failure.ruling.grade.name())
    }

    fn run_in_parallel<'c>(&self, queue: Queue<'c, C>, jobs: NonZeroUsize) -> Result<Queue<'c, C>> {
        // Signals are delayed until every worker has killed its submission.
        let signals = Signals::hold()?;
        let (cases, queue) = (queue.cases, Mutex::new(queue));
        let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let take = || lock().take().filter(|_| !signals.received());
        let work = || {
            while let Some(index) = take() {
                let trial = self.contest.run(&cases[index], &self.submission);
                lock().record(index, trial);
            }
        };
        let started = thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            (0..jobs.get().min(cases.len())).map_while(spawn).count()
        });
        if started == 0 {
            return Err(Error::failed("cannot start a thread to run the solution"));
        }
        Ok(queue.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

fn summary<C: Puzzle>(trial: &Trial<C::Case>) -> Summary {
    Summary {
        size: C::size(&trial.case),
        grade: trial.ruling.grade,
        answers: C::answers(&trial.case),
        right_answers: trial.right_answers,
        time: trial.run.time,
        peak_bytes: trial.run.peak_bytes,
    }
}
