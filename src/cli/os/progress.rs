//! A progress bar that appears on a terminal once work has taken a while.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// The bar appears only after the work has run for this long.
const DELAY: Duration = Duration::from_secs(1);
const STEPS: u64 = 100_000;

/// A progress bar, which is cleared when the work is done or when this value is dropped.
pub struct Progress {
    verb: &'static str,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(verb: &'static str) -> Self {
        Self { verb, started: Instant::now(), bar: None }
    }

    /// Updates the bar with the fraction of the work that is done, from 0 to 1.
    pub fn show(&mut self, share: f64) {
        let position = (share * STEPS as f64) as u64;
        if position >= STEPS {
            *self = Self::new(self.verb);
        } else if let Some(bar) = &self.bar {
            bar.set_position(position);
        } else if self.started.elapsed() >= DELAY && io::stderr().is_terminal() {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, {eta} left");
            let bar = ProgressBar::new(STEPS).with_position(position).with_message(self.verb);
            // Without this reset, the estimate of the time left would assume that the work before
            // the bar appeared took no time.
            bar.reset_eta();
            let bar = bar.with_style(style.expect("the template is valid"));
            self.bar = Some(bar.with_finish(ProgressFinish::AndClear));
        }
    }
}
