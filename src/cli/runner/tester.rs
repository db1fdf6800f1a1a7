//! Runs a submission on many cases, counts those that pass, and shrinks the first failure.

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::submission::{DEFAULT_TIME_LIMIT, Submission};
use super::trial::Trial;
use crate::cli::error::{Error, Result};
use crate::cli::os::progress::Progress;
use crate::cli::os::signals::Signals;
use crate::cli::protocol::Grade;
use crate::cli::puzzle::Puzzle;

/// Shrinking stops after this many time limits. Ten find one hanging data set among a thousand.
const SHRINKING_TIME_LIMITS: u32 = 12;
/// After this many time-outs at one size, the cases that are left count as failed.
pub const MOST_TIME_OUTS: u64 = 3;

pub struct Tester<'a, C> {
    pub contest: C,
    pub submission: Submission<'a>,
    /// Whether to run every case, and not stop at the first failure.
    pub keeps_going: bool,
    pub totals: Totals,
}

#[derive(Default)]
pub struct Totals {
    pub sizes: BTreeMap<u64, Score>,
    /// The cases that count as failed and were not run.
    pub skipped: u64,
    pub slowest: Duration,
    pub peak_bytes: Option<u64>,
}

#[derive(Clone, Copy, Default)]
pub struct Score {
    pub runs: u64,
    pub passed: u64,
    time_outs: u64,
}

/// What the totals need of a run. Its output may be megabytes, and is kept only of the first failure.
#[derive(Clone, Copy)]
struct Summary {
    size: u64,
    grade: Grade,
    time: Duration,
    peak_bytes: Option<u64>,
}

/// What the jobs share.
struct Queue<Case> {
    /// The index of the next case to start, or `None` once enough is known.
    next: Option<usize>,
    finished: BTreeMap<usize, Result<Summary>>,
    /// Those runs in the order in which they ended, which is good only for telling when to stop.
    so_far: Totals,
    first_failure: Option<(usize, Trial<Case>)>,
    progress: Progress,
}

impl Totals {
    pub fn score(&self) -> Score {
        let sum = |count: fn(&Score) -> u64| self.sizes.values().map(count).sum();
        Score {
            runs: sum(|it| it.runs),
            passed: sum(|it| it.passed),
            time_outs: sum(|it| it.time_outs),
        }
    }

    fn add(&mut self, Summary { size, grade, time, peak_bytes }: Summary) -> Score {
        (self.slowest, self.peak_bytes) = (self.slowest.max(time), self.peak_bytes.max(peak_bytes));
        let score = self.sizes.entry(size).or_default();
        score.runs += 1;
        score.passed += u64::from(grade == Grade::Accepted);
        score.time_outs += u64::from(grade == Grade::TimeLimit);
        *score
    }
}

impl<C: Puzzle> Tester<'_, C> {
    pub fn run(&mut self, case: &C::Case) -> Result<Trial<C::Case>> {
        let trial = self.contest.run(case, &self.submission)?;
        self.totals.add(Self::summary(&trial));
        Ok(trial)
    }

    /// Runs up to `jobs` cases at a time, and gives the first failure. The results count in the cases'
    /// order, and only as far as one job would have got, so the outcome does not depend on `jobs`.
    pub fn run_all(
        &mut self,
        mut cases: Vec<C::Case>,
        jobs: NonZeroUsize,
    ) -> Result<Option<Trial<C::Case>>> {
        if self.keeps_going {
            cases.sort_by_key(C::size);
        }
        let Queue { finished, first_failure, .. } = self.run_in_parallel(&cases, jobs)?;
        for (index, summary) in finished {
            let score = self.totals.add(summary?);
            if self.is_enough(score) {
                self.skip(&cases[index + 1..]);
                break;
            }
        }
        Ok(first_failure.map(|(_, trial)| trial))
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
            // A mark is out of the same runs for every solution.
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

    fn run_in_parallel(&self, cases: &[C::Case], jobs: NonZeroUsize) -> Result<Queue<C::Case>> {
        // Held until every job has killed its submission.
        let signals = Signals::hold()?;
        let (finished, so_far) = Default::default();
        let progress = Progress::new("testing");
        let queue =
            Mutex::new(Queue { next: Some(0), finished, so_far, first_failure: None, progress });
        let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let take = || {
            let mut queue = lock();
            let index = queue.next.filter(|&index| index < cases.len() && !signals.received())?;
            queue.next = Some(index + 1);
            queue.progress.show(index as f64 / cases.len() as f64);
            Some(index)
        };
        let work = || {
            while let Some(index) = take() {
                let trial = self.contest.run(&cases[index], &self.submission);
                self.record(&mut lock(), index, trial);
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

    fn record(&self, queue: &mut Queue<C::Case>, index: usize, trial: Result<Trial<C::Case>>) {
        let summary = trial.map(|trial| {
            let summary = Self::summary(&trial);
            let is_first = queue.first_failure.as_ref().is_none_or(|(other, _)| index < *other);
            if summary.grade != Grade::Accepted && is_first {
                queue.first_failure = Some((index, trial));
            }
            summary
        });
        let score = summary.as_ref().ok().map(|&summary| queue.so_far.add(summary));
        if score.is_none_or(|score| self.is_enough(score)) {
            queue.next = None;
        }
        queue.finished.insert(index, summary);
    }

    /// Whether to stop, given the score at one size.
    fn is_enough(&self, score: Score) -> bool {
        if self.keeps_going { score.time_outs >= MOST_TIME_OUTS } else { score.passed < score.runs }
    }

    fn skip(&mut self, cases: &[C::Case]) {
        if self.keeps_going {
            cases
                .iter()
                .for_each(|case| self.totals.sizes.entry(C::size(case)).or_default().runs += 1);
            self.totals.skipped = cases.len() as u64;
        }
    }

    fn summary(Trial { case, ruling, run, .. }: &Trial<C::Case>) -> Summary {
        Summary {
            size: C::size(case),
            grade: ruling.grade,
            time: run.time,
            peak_bytes: run.peak_bytes,
        }
    }
}
