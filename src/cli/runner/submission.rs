//! Runs someone's solution, for any puzzle: with no hang, in bounded memory, and leaving no
//! process behind.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::process_tree::ProcessTree;
use super::stderr::StderrCapture;
use super::stdout::{Limit, LimitedOutput, TICK};
use crate::cli::error::{Error, Result};
use crate::cli::os::signals::{self, Signals};
use crate::cli::os::streams;
use crate::cli::protocol::{Grade, Ruling};

/// The time for one run, unless a flag gives another.
pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

pub struct Submission<'a> {
    pub program: &'a OsString,
    pub arguments: &'a [OsString],
    pub time_limit: Duration,
    /// Whether its standard error is passed on as it comes.
    pub forward_stderr: bool,
}

/// A solution that is running. Reading gives its output.
pub struct Run {
    pub stdout: LimitedOutput,
    processes: ProcessTree,
    stderr: StderrCapture,
    started: Instant,
    /// Last, so that a signal is obeyed only once the solution is dead.
    signals: Signals,
}

/// What a finished run printed, and how long it took.
pub struct RunOutput {
    pub stdout: Vec<u8>,
    /// The start of its standard error, unless that was passed on.
    pub stderr: Vec<u8>,
    pub time: Duration,
}

impl Submission<'_> {
    /// Starts the solution on an input. Output past `most_bytes` is a flood.
    pub fn start(&self, input: impl Into<Stdio>, most_bytes: usize) -> Result<Run> {
        signals::keep_exit_statuses();
        let signals = Signals::hold()?;
        let start = || {
            let (output, output_end) = io::pipe()?;
            let (stderr, stderr_end) = StderrCapture::start(self.forward_stderr)?;
            let mut command = Command::new(self.program);
            command.args(self.arguments).stdin(input).stdout(output_end).stderr(stderr_end);
            let (started, processes) = (Instant::now(), ProcessTree::start(command)?);
            let stdout = LimitedOutput::new(output, Some(self.time_limit), most_bytes)?;
            Ok(Run { stdout, processes, stderr, started, signals })
        };
        start().map_err(|cause| self.failure(&cause))
    }

    pub fn failure(&self, cause: &io::Error) -> Error {
        Error::failed(format_args!(
            "cannot run {}: {cause}",
            streams::name(Path::new(self.program))
        ))
    }
}

impl Run {
    /// Waits for the solution to exit, at most this long and never past its time limit.
    pub fn wait(&mut self, timeout: Duration) -> Option<ExitStatus> {
        // Most solutions exit just as their output ends.
        let (since, mut pause) = (Instant::now(), Duration::from_micros(20));
        loop {
            let status = self.processes.status();
            if status.is_some()
                || since.elapsed() >= timeout
                || self.stdout.is_late()
                || self.signals.received()
            {
                return status;
            }
            thread::sleep(pause);
            pause = TICK.min(2 * pause);
        }
    }

    /// Kills whatever is still running.
    pub fn end(self) -> RunOutput {
        let time = self.started.elapsed();
        drop(self.processes);
        RunOutput { stdout: self.stdout.into_received(), stderr: self.stderr.finish(), time }
    }
}

impl Read for Run {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stdout.read_unless(buffer, || {
            // Once the solution has exited, this kills the children that hold its output open.
            self.processes.status();
            self.signals.received()
        })
    }
}

/// The ruling on a limit that was passed while waiting for something.
pub fn passed(limit: Limit, awaited: &str) -> Ruling {
    match limit {
        Limit::Time(time) => Ruling::new(
            Grade::Late,
            format_args!(
                "the time limit of {} s passed while waiting for {awaited}",
                time.as_secs_f64()
            ),
        ),
        Limit::Bytes(bytes) => Ruling::new(
            Grade::Wrong,
            format_args!("the solution floods its output: it printed over {bytes} bytes"),
        ),
    }
}
