//! Runs someone's solution, for any puzzle: with no hang, in bounded memory, and leaving no
//! process behind.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use bytesize::ByteSize;

use super::diagnosis;
use super::memory_use::MemoryUse;
use super::process_tree::{self, ProcessTree};
use super::sandbox::Sandbox;
use super::stderr::StderrCapture;
use super::stdout::{Limit, LimitedOutput, TICK};
use crate::cli::error::{Error, Result};
use crate::cli::os::signals::{self, Signals};
use crate::cli::os::streams;
use crate::cli::protocol::{Grade, Ruling};

/// The time for one run, unless a flag gives another.
pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub struct Submission<'a> {
    pub program: &'a OsString,
    pub arguments: &'a [OsString],
    pub time_limit: Duration,
    pub memory_limit: Option<u64>,
    /// Whether its standard error is passed on as it comes.
    pub forward_stderr: bool,
    pub is_confined: bool,
}

/// A solution that is running. Reading gives its output.
pub struct Run {
    pub stdout: LimitedOutput,
    monitor: Monitor,
    pub stderr: StderrCapture,
    started: Instant,
    _sandbox: Option<Sandbox>,
    /// Last, so that a signal is obeyed only once the solution is dead and its folder gone.
    signals: Signals,
}

/// What a finished run printed, and how long it took.
pub struct RunOutput {
    pub stdout: Vec<u8>,
    /// The end of its standard error.
    pub stderr: Vec<u8>,
    pub time: Duration,
    pub peak_bytes: Option<u64>,
    /// The limit on memory that it passed, if any. That explains whatever else went wrong.
    exceeded: Option<Limit>,
    pub has_overflowed_stack: bool,
    /// The largest stack that was seen.
    pub stack_bytes: Option<u64>,
}

/// Stops a submission that takes too much memory.
struct Monitor {
    processes: ProcessTree,
    memory: MemoryUse,
    memory_limit: Option<u64>,
}

impl Monitor {
    fn status(&mut self) -> Option<ExitStatus> {
        let status = self.processes.status();
        if status.is_none() {
            self.memory.sample();
            if self.exceeded().is_some() {
                self.processes.kill();
            }
        }
        status
    }

    fn exceeded(&self) -> Option<Limit> {
        self.memory_limit.filter(|&limit| self.memory.peak > Some(limit)).map(Limit::Memory)
    }
}

impl Submission<'_> {
    /// Starts the solution on an input. Output past `most_bytes` is a flood.
    pub fn start(&self, input: impl Into<Stdio>, most_bytes: usize) -> Result<Run> {
        signals::keep_exit_statuses();
        process_tree::set_inherited_limits(self.memory_limit);
        let signals = Signals::hold()?;
        let start = || {
            let (output, output_end) = io::pipe()?;
            let (stderr, stderr_end) = io::pipe()?;
            let mut command = Command::new(self.program);
            command.args(self.arguments).stdin(input).stdout(output_end).stderr(stderr_end);
            let started = Instant::now();
            let (_sandbox, processes) = match self.is_confined {
                true => Sandbox::start(command)
                    .map(|(processes, sandbox)| (Some(sandbox), processes))?,
                false => (None, ProcessTree::start(command)?),
            };
            // The readers' threads start while the solution does, which saves their time.
            let stdout = LimitedOutput::new(output, Some(self.time_limit), most_bytes)?;
            let stderr = StderrCapture::start(stderr, self.forward_stderr)?;
            let memory = MemoryUse::new(processes.id());
            let monitor = Monitor { processes, memory, memory_limit: self.memory_limit };
            Ok(Run { stdout, monitor, stderr, started, _sandbox, signals })
        };
        start().map_err(|cause| {
            self.failure(&cause)
                .with_advice(diagnosis::explain_start(self.program.as_ref(), &cause))
        })
    }

    /// The ruling on a run that has ended, given the one on its output and its exit.
    pub fn conclude(&self, ruling: Ruling, run: &RunOutput) -> Ruling {
        match run.exceeded {
            Some(limit) => diagnosis::explain_failure(exceeded(limit, ""), run, self),
            None if ruling.grade == Grade::Accepted => ruling,
            None => diagnosis::explain_failure(ruling, run, self),
        }
    }

    /// Says so if the solution should be confined, and this system cannot do that.
    pub fn sandbox_shortfall(&self) -> Option<&'static str> {
        self.is_confined.then(Sandbox::shortfall).flatten()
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
            let status = self.monitor.status();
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
    pub fn end(mut self) -> RunOutput {
        let time = self.started.elapsed();
        self.monitor.processes.kill();
        let peak_bytes = self.monitor.memory.finish(self.monitor.processes.reported_peak);
        let exceeded = self.monitor.exceeded();
        RunOutput {
            stdout: self.stdout.into_received(),
            stderr: self.stderr.finish(),
            time,
            peak_bytes,
            exceeded,
            stack_bytes: self.monitor.memory.stack,
            has_overflowed_stack: self
                .monitor
                .processes
                .has_overflowed_stack(self.monitor.memory.stack),
        }
    }
}

impl Read for Run {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stdout.read_unless(buffer, || {
            // Once the solution has exited, this kills the children that hold its output open.
            self.monitor.status();
            self.signals.received()
        })
    }
}

/// The ruling on a limit that was passed while waiting for something.
pub fn exceeded(limit: Limit, awaited: &str) -> Ruling {
    match limit {
        Limit::Time(time) => Ruling::new(
            Grade::TimeLimit,
            format_args!(
                "the time limit of {} s passed while waiting for {awaited}",
                time.as_secs_f64()
            ),
        ),
        Limit::Memory(bytes) => Ruling::new(
            Grade::MemoryLimit,
            format_args!("the solution used more than {}", ByteSize(bytes).display().si()),
        ),
        Limit::Bytes(bytes) => Ruling::new(
            Grade::Wrong,
            format_args!("the solution floods its output: it printed over {bytes} bytes"),
        ),
    }
}
