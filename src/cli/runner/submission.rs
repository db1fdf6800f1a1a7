//! Runs a solution to any of the puzzles. A run never hangs the tester, uses a bounded amount of
//! the tester's memory, and leaves no process behind.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use presolved::text;

use super::memory_use::MemoryUse;
use super::private_folder::PrivateFolder;
use super::process_tree::{self, ProcessTree};
use super::sandbox::Sandbox;
use super::stderr::StderrCapture;
use super::stdout::{Limit, TICK};
use super::{diagnosis, environment};
use crate::cli::error::{Error, Result};
use crate::cli::os::signals::{self, Signals};
use crate::cli::os::streams;
use crate::cli::protocol::{Grade, Ruling};

/// The time for one run, unless a flag gives another.
pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub struct Submission<'a> {
    /// The program and its arguments.
    pub command: &'a [OsString],
    pub time_limit: Duration,
    pub memory_limit: Option<u64>,
    /// Whether its standard error is passed on as it comes.
    pub forward_stderr: bool,
    pub sandbox: Option<&'a Sandbox>,
}

/// What a run needs before it starts, and must clean up after it has ended.
pub struct Setting {
    pub folder: PrivateFolder,
    /// Fields are dropped in order. This one is last, so that a delayed signal ends the process
    /// only after the folder has been removed.
    signals: Signals,
}

/// A solution that is running.
pub struct Run {
    monitor: Monitor,
    pub stderr: StderrCapture,
    started: Instant,
    time_limit: Duration,
    /// Fields are dropped in order. This one is last, so that the folder is removed only after the
    /// solution has been killed.
    setting: Setting,
}

/// What a finished run printed, and how long it took.
pub struct RunOutput {
    pub stdout: Vec<u8>,
    /// The end of its standard error.
    pub stderr: Vec<u8>,
    pub time: Duration,
    pub peak_bytes: Option<u64>,
    /// The memory limit, if the run passed it. That verdict then replaces any other, since it
    /// explains whatever else went wrong.
    exceeded: Option<Limit>,
    pub has_overflowed_stack: bool,
    /// The largest stack that was seen, in bytes.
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

impl Setting {
    pub fn new() -> Result<Self> {
        let signals = Signals::hold()?;
        Ok(Self { folder: PrivateFolder::new()?, signals })
    }
}

impl Submission<'_> {
    pub fn start(
        &self,
        setting: Setting,
        input: impl Into<Stdio>,
        output: impl Into<Stdio>,
    ) -> Result<Run> {
        signals::keep_exit_statuses();
        process_tree::set_inherited_limits(self.memory_limit);
        let start = || {
            let (stderr, stderr_end) = io::pipe()?;
            let mut command = Command::new(&self.command[0]);
            command.args(&self.command[1..]).stdin(input).stdout(output).stderr(stderr_end);
            let started = Instant::now();
            let processes = match self.sandbox {
                Some(sandbox) => {
                    environment::restrict(&mut command, setting.folder.path());
                    sandbox.start(command, setting.folder.path())?
                }
                None => ProcessTree::start(command)?,
            };
            // This thread is started after the solution, so that the two start up at the same time.
            let stderr = StderrCapture::start(stderr, self.forward_stderr)?;
            let memory = MemoryUse::new(processes.id());
            let monitor = Monitor { processes, memory, memory_limit: self.memory_limit };
            Ok(Run { monitor, stderr, started, time_limit: self.time_limit, setting })
        };
        start().map_err(|cause| {
            self.failure(&cause).with_advice(diagnosis::explain_start(self, &cause))
        })
    }

    /// The final ruling on a run that has ended, given the ruling on its output and exit status. A
    /// memory limit that was passed overrides that ruling, and a failure gets hints about its
    /// cause.
    pub fn conclude(&self, ruling: Ruling, run: &RunOutput) -> Ruling {
        match run.exceeded {
            Some(limit) => diagnosis::explain_failure(exceeded(limit, ""), run, self),
            None if ruling.grade == Grade::Accepted => ruling,
            None => diagnosis::explain_failure(ruling, run, self),
        }
    }

    pub fn is_confined(&self) -> bool {
        self.sandbox.is_some() && Sandbox::is_available()
    }

    /// A warning for the user if the solution should be confined, but this system cannot do that.
    pub fn sandbox_shortfall(&self) -> Option<&'static str> {
        self.sandbox.and_then(|_| Sandbox::shortfall())
    }

    pub fn failure(&self, cause: &io::Error) -> Error {
        let program = streams::name(Path::new(&self.command[0]));
        Error::failed(format_args!("cannot run {program}: {cause}"))
    }
}

/// The sandbox for a command, which keeps it from reading `secrets` even in its own folder.
pub fn sandbox(command: &[OsString], secrets: &[PathBuf]) -> Result<Sandbox> {
    Sandbox::new(command, secrets)
        .map_err(|cause| Error::failed(format_args!("cannot make the sandbox: {cause}")))
}

impl Run {
    /// Waits for the solution to exit. It gives up at the time limit, or once `should_stop` says
    /// so.
    pub fn wait(&mut self, mut should_stop: impl FnMut() -> bool) -> Option<ExitStatus> {
        let mut pause = Duration::from_micros(20);
        loop {
            let status = self.monitor.status();
            let is_late = self.started.elapsed() >= self.time_limit;
            if status.is_some() || is_late || self.setting.signals.received() || should_stop() {
                return status;
            }
            // A solution's standard error closes just before it exits, so waiting for that avoids
            // most polling.
            if self.stderr.wait_for_end(TICK) {
                thread::sleep(pause);
                pause = TICK.min(2 * pause);
            }
        }
    }

    /// Checks the solution's memory and exit while we wait for its output. It returns whether a
    /// signal has come, in which case the wait should stop.
    pub fn is_interrupted(&mut self) -> bool {
        // Once the solution has exited, this kills the children that hold its output open.
        self.monitor.status();
        self.setting.signals.received()
    }

    /// Kills whatever is still running, and only then collects its standard output.
    pub fn end(mut self, stdout: impl FnOnce() -> io::Result<Vec<u8>>) -> Result<RunOutput> {
        let time = self.started.elapsed();
        self.monitor.processes.kill();
        let peak_bytes = self.monitor.memory.finish(self.monitor.processes.reported_peak);
        let exceeded = self.monitor.exceeded();
        let Monitor { processes, memory, .. } = &self.monitor;
        Ok(RunOutput {
            stdout: stdout()
                .map_err(|cause| text::Error::reading("the solution's output", cause))?,
            stderr: self.stderr.finish(),
            time,
            peak_bytes,
            exceeded,
            stack_bytes: memory.stack,
            has_overflowed_stack: processes.has_overflowed_stack(memory.stack),
        })
    }
}

/// The ruling on a solution that passed a limit. For a time limit, `awaited` says what the judge
/// was waiting for.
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
