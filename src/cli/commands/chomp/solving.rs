//! The flags that set up the solver, and the messages for its errors.

use std::num::NonZeroUsize;

use presolved::Cancelled;
use presolved::chomp::{self, Solver};
use presolved::internal::chomp::NO_PERIOD;

use crate::cli::error::{Error, Result};
use crate::cli::os::memory;
use crate::cli::os::progress::Progress;
use crate::cli::os::signals::Signals;

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct Args {
    /// Solve on at most this many threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    memory: memory::Args,
}

impl Args {
    pub fn with_solver<'a, T>(
        &self,
        ask: impl FnOnce(Solver<'a>) -> std::result::Result<T, chomp::Error>,
    ) -> Result<T> {
        let (solver, limit) = self.solver();
        ask(solver).map_err(|error| refusal(error, limit))
    }

    /// A solver that shows a progress bar, and is never cancelled.
    pub fn solver<'a>(&self) -> (Solver<'a>, memory::Limit) {
        let (limit, mut show) = (self.memory.limit(), progress_bar());
        let mut solver = Solver::new(limit.bytes).on_progress(move |share| {
            show(share);
            Ok(())
        });
        if let Some(threads) = self.threads {
            solver = solver.threads(threads);
        }
        (solver, limit)
    }
}

/// A progress callback that cancels the work once a signal has come.
pub fn until_signal(
    signals: &Signals,
    has_bar: bool,
) -> impl FnMut(f64) -> std::result::Result<(), Cancelled> {
    let mut show = progress_bar();
    move |share| {
        if has_bar {
            show(share);
        }
        if signals.received() { Err(Cancelled) } else { Ok(()) }
    }
}

/// A callback that shows the solver's progress. Each pass of the solver gets a new bar, because a
/// game may wait a long time for the player between two passes.
fn progress_bar() -> impl FnMut(f64) {
    let mut progress = None;
    move |share| match share < 1.0 {
        true => progress.get_or_insert_with(|| Progress::new("solving")).show(share),
        false => progress = None,
    }
}

pub fn refusal(error: chomp::Error, limit: memory::Limit) -> Error {
    match error {
        chomp::Error::MemoryLimit { needed, .. } => limit.exceeded(needed),
        chomp::Error::NoPeriod { needed, .. } => {
            Error::failed(format_args!("{NO_PERIOD}, and without one {}", limit.exceeded(needed)))
        }
        chomp::Error::OutOfMemory { needed } => memory::refused(needed),
        _ => error.into(),
    }
}
