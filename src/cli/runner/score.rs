//! Counts a solution's runs and right answers, and decides when its time-outs end the testing.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::cli::protocol::Grade;

/// After this many time-outs at one size, the remaining cases of that size count as failed.
const MOST_TIME_OUTS_AT_A_SIZE: u64 = 3;
/// Once this many runs in a row have timed out, a single time-out is enough to give up on a size.
/// Each larger size still gets one try.
const LONG_STREAK: u64 = 5;
/// After this many time-outs in a row, all the remaining cases count as failed.
const LONGEST_STREAK: u64 = 10;

#[derive(Default)]
pub struct Totals {
    pub sizes: BTreeMap<u64, Score>,
    /// How many cases count as failed without having been run.
    pub skipped: u64,
    pub slowest: Duration,
    pub peak_bytes: Option<u64>,
    /// How many of the last runs have all timed out.
    streak: u64,
}

#[derive(Clone, Copy, Default)]
pub struct Score {
    pub runs: u64,
    pub passed: u64,
    pub answers: u64,
    pub right_answers: u64,
    time_outs: u64,
    is_given_up: bool,
}

/// The facts about a run that the totals need. It leaves out the output, which may be megabytes.
#[derive(Clone, Copy)]
pub struct Summary {
    pub size: u64,
    pub grade: Grade,
    pub answers: u64,
    pub right_answers: u64,
    pub time: Duration,
    pub peak_bytes: Option<u64>,
}

impl Totals {
    /// The score over all sizes.
    pub fn score(&self) -> Score {
        let sum = |count: fn(&Score) -> u64| self.sizes.values().map(count).sum();
        Score {
            runs: sum(|it| it.runs),
            passed: sum(|it| it.passed),
            answers: sum(|it| it.answers),
            right_answers: sum(|it| it.right_answers),
            ..Score::default()
        }
    }

    pub fn add(&mut self, run: Summary) {
        self.slowest = self.slowest.max(run.time);
        self.peak_bytes = self.peak_bytes.max(run.peak_bytes);
        let score = self.sizes.entry(run.size).or_default();
        score.runs += 1;
        score.passed += u64::from(run.grade == Grade::Accepted);
        score.answers += run.answers;
        score.right_answers += run.right_answers;
        let is_time_out = run.grade == Grade::TimeLimit;
        score.time_outs += u64::from(is_time_out);
        self.streak = if is_time_out { self.streak + 1 } else { 0 };
        score.is_given_up =
            score.time_outs >= MOST_TIME_OUTS_AT_A_SIZE || self.streak >= LONG_STREAK;
    }

    /// Counts a case as failed without running it.
    pub fn skip(&mut self, size: u64, answers: u64) {
        let score = self.sizes.entry(size).or_default();
        score.runs += 1;
        score.answers += answers;
        self.skipped += 1;
    }

    /// Whether the cases of a size that are still to come are skipped. Once true, it stays true.
    pub fn skips(&self, size: u64) -> bool {
        self.skips_all() || self.sizes.get(&size).is_some_and(|score| score.is_given_up)
    }

    pub fn skips_all(&self) -> bool {
        self.streak >= LONGEST_STREAK
    }
}
