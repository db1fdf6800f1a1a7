//! Sets up the solver for a command: its memory limit, its progress bar and its refusals.

use std::cell::OnceCell;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use indicatif::{ProgressBar, ProgressStyle};
use presolved::chomp::{Error as ChompError, Solver};

use super::memory;
use crate::cli::{Error, Result, values};

/// Work that is over sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_secs(1);
const PROGRESS_STEPS: u64 = 100_000;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Refuse a board that needs more memory than this, as in 500MB or 2GiB [default: what is free]
    #[arg(long, value_name = "BYTES", value_parser = values::bytes)]
    memory_limit: Option<u64>,
}

impl Args {
    pub fn with_solver<T>(
        &self,
        ask: impl FnOnce(&mut Solver<'_>) -> std::result::Result<T, ChompError>,
    ) -> Result<T> {
        self.with_progress(true, ask)
    }

    /// `may_show` is false when results go to the terminal meanwhile, and would tear the bar.
    pub fn with_progress<T>(
        &self,
        may_show: bool,
        ask: impl FnOnce(&mut Solver<'_>) -> std::result::Result<T, ChompError>,
    ) -> Result<T> {
        let free = memory::free();
        let limit = self.memory_limit.map_or(free, |limit| limit.min(free));
        let (started, bar) = (Instant::now(), OnceCell::new());
        let shows = may_show && io::stderr().is_terminal();
        let progress = |share: f64| {
            if shows && started.elapsed() >= PATIENCE {
                let position = (share * PROGRESS_STEPS as f64) as u64;
                bar.get_or_init(|| progress_bar(position)).set_position(position);
            }
        };
        let answer = ask(&mut Solver::new(limit).on_progress(progress));
        bar.get().inspect(|bar| bar.finish_and_clear());
        answer.map_err(|error| refusal(error, limit < free))
    }
}

fn progress_bar(position: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("solving {wide_bar} {percent:>3}%, {eta} left");
    let bar = ProgressBar::new(PROGRESS_STEPS).with_position(position);
    // The work before the bar appeared must not count as having taken no time.
    bar.reset_eta();
    bar.with_style(style.expect("the template is valid"))
}

fn refusal(error: ChompError, is_flag_lower: bool) -> Error {
    let figure = |bytes: u64| match bytes {
        u64::MAX => format!("more than {}", ByteSize(bytes).display().si()),
        _ => ByteSize(bytes).display().si().to_string(),
    };
    match error {
        ChompError::MemoryLimit { needed, limit } => Error::failed(format_args!(
            "this board needs {} of memory, and {} {}",
            figure(needed),
            if is_flag_lower { "--memory-limit allows" } else { "the memory that is free is" },
            figure(limit),
        )),
        ChompError::OutOfMemory { needed } => Error::failed(format_args!(
            "this board needs {} of memory, and the system refused it",
            figure(needed)
        )),
        _ => error.into(),
    }
}
