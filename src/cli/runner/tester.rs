//! Runs a submission on many cases, finds its first failure, and shrinks that.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::submission::{DEFAULT_TIME_LIMIT, RunOutput, Submission};
use super::trial::Trial;
use crate::cli::error::{Error, Result};
use crate::cli::os::progress::Progress;
use crate::cli::os::signals::Signals;
use crate::cli::protocol::Grade;
use crate::cli::puzzle::Puzzle;

/// Shrinking stops after this many time limits. Ten find one hanging data set among a thousand.
const SHRINKING_TIME_LIMITS: u32 = 12;

pub struct Tester<'a, C> {
    pub contest: C,
    pub submission: Submission<'a>,
    pub totals: Totals,
}

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub runs: u64,
    pub slowest: Duration,
    pub peak_bytes: Option<u64>,
}

impl Totals {
    fn of(run: &RunOutput) -> Self {
        Self { runs: 1, slowest: run.time, peak_bytes: run.peak_bytes }
    }

    fn add(&mut self, other: Self) {
        self.runs += other.runs;
        self.slowest = self.slowest.max(other.slowest);
        self.peak_bytes = self.peak_bytes.max(other.peak_bytes);
    }
}

impl<C: Puzzle> Tester<'_, C> {
    pub fn run(&mut self, case: &C::Case) -> Result<Trial<C::Case>> {
        let trial = self.contest.run(case, &self.submission)?;
        self.totals.add(Totals::of(&trial.run));
        Ok(trial)
    }

    /// Runs up to `jobs` cases at a time. It takes their results in the suite's order, and ignores
    /// those after the first failure, so the outcome does not depend on `jobs`.
    pub fn first_failure(
        &mut self,
        cases: &[C::Case],
        jobs: NonZeroUsize,
    ) -> Result<Option<Trial<C::Case>>> {
        // Held until every job has killed its submission.
        let signals = Signals::hold()?;
        let (contest, submission) = (self.contest, self.submission);
        let (next, (sender, finished)) = (AtomicUsize::new(0), mpsc::channel());
        let work = |sender: mpsc::Sender<_>| {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            for index in indices.take_while(|&index| index < cases.len() && !signals.received()) {
                let result = contest.run(&cases[index], &submission).map(|trial| {
                    (
                        Totals::of(&trial.run),
                        Some(trial).filter(|it| it.ruling.grade != Grade::Accepted),
                    )
                });
                if !matches!(result, Ok((_, None))) {
                    next.store(cases.len(), Relaxed);
                }
                _ = sender.send((index, result));
            }
        };
        let mut results: Vec<_> = thread::scope(|scope| {
            let spawn = |sender| thread::Builder::new().spawn_scoped(scope, || work(sender)).ok();
            if std::iter::repeat_n(sender, jobs.get().min(cases.len())).map_while(spawn).count()
                == 0
            {
                return Err(Error::failed("cannot start a thread to run the solution"));
            }
            let mut progress = Progress::new("testing");
            Ok(finished
                .iter()
                .inspect(|(index, _)| progress.show(*index as f64 / cases.len() as f64))
                .collect())
        })?;
        results.sort_by_key(|(index, _)| *index);
        for (_, result) in results {
            let (totals, failure) = result?;
            self.totals.add(totals);
            if failure.is_some() {
                return Ok(failure);
            }
        }
        Ok(None)
    }

    /// Moves to smaller cases for as long as one still fails in the same way.
    pub fn shrink(&mut self, mut smallest: Trial<C::Case>) -> Result<Trial<C::Case>> {
        let allowance =
            (self.submission.time_limit * SHRINKING_TIME_LIMITS).max(DEFAULT_TIME_LIMIT);
        let (started, mut progress) = (Instant::now(), Progress::new("shrinking a failure"));
        let mut tried = HashSet::from([smallest.case.clone()]);
        let mut candidates = C::smaller(&smallest.case, smallest.ruling.line).into_iter();
        while started.elapsed() < allowance
            && let Some(case) = candidates.find(|case| tried.insert(case.clone()))
        {
            progress.show(started.elapsed().div_duration_f64(allowance));
            let trial = self.run(&case)?;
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
}
