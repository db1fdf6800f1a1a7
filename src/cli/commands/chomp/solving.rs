//! The flags that set up the solver, and the wording of its errors.

use std::num::NonZeroUsize;

use presolved::chomp::{self, Solver};

use crate::cli::error::{Error, Result};
use crate::cli::os::memory;
use crate::cli::os::progress::Progress;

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
        self.with_progress(true, ask)
    }

    /// `may_show` is false when results go to the terminal meanwhile, and would tear the bar.
    pub fn with_progress<'a, T>(
        &self,
        may_show: bool,
        ask: impl FnOnce(Solver<'a>) -> std::result::Result<T, chomp::Error>,
    ) -> Result<T> {
        let (solver, limit) = self.solver(may_show);
        ask(solver).map_err(|error| refusal(error, limit))
    }

    pub fn solver<'a>(&self, may_show: bool) -> (Solver<'a>, memory::Limit) {
        let limit = self.memory.limit();
        let mut solver = Solver::new(limit.bytes);
        if let Some(threads) = self.threads {
            solver = solver.threads(threads);
        }
        if may_show {
            // Each pass has its own, since a game may wait long between passes.
            let mut progress = None;
            solver = solver.on_progress(move |share| match share < 1.0 {
                true => progress.get_or_insert_with(|| Progress::new("solving")).show(share),
                false => progress = None,
            });
        }
        (solver, limit)
    }
}

pub fn refusal(error: chomp::Error, limit: memory::Limit) -> Error {
    match error {
        chomp::Error::MemoryLimit { needed, .. } => limit.exceeded(needed),
        chomp::Error::OutOfMemory { needed } => memory::refused(needed),
        _ => error.into(),
    }
}
