//! Starts a submission's process, and kills it with every process that it started.
//!
//! On Unix the submission leads a process group. On Linux this program also adopts its orphans, so
//! those that left the group turn up as its own children. On Windows they all share a job object.

use std::io;
use std::process::{Command, ExitStatus};

#[cfg(windows)]
use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

/// Dropping it kills them all.
pub struct ProcessTree {
    #[cfg(unix)]
    root: std::process::Child,
    #[cfg(windows)]
    root: Box<dyn ChildWrapper>,
    is_killed: bool,
    status: Option<ExitStatus>,
    /// The system's figure for the most memory that the root or a child of it had resident. It
    /// starts from this program's own.
    pub reported_peak: Option<u64>,
}

impl ProcessTree {
    /// Takes the command whole, since it holds ends of pipes that only the submission may keep.
    pub fn start(command: Command) -> io::Result<Self> {
        Ok(Self {
            root: Self::spawn(command)?,
            is_killed: false,
            status: None,
            reported_peak: None,
        })
    }

    pub fn id(&self) -> u32 {
        self.root.id()
    }

    /// How the submission ended, if it has. Its descendants are then killed.
    pub fn status(&mut self) -> Option<ExitStatus> {
        if !self.is_killed && self.has_exited() {
            self.kill();
        }
        self.status
    }

    /// Acts only once, since the group's number may later go to another.
    pub fn kill(&mut self) {
        if !std::mem::replace(&mut self.is_killed, true) {
            self.kill_and_wait();
        }
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.kill();
    }
}

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::sync::Once;

    use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
    use wait4::Wait4;

    use crate::cli::os::memory;
    use crate::cli::runner::orphans;

    static LIFT: Once = Once::new();

    /// Judges lift the limit on the stack, and safe code can pass one on only by taking it first.
    ///
    /// It stays finite: with no limit, glibc gives a new thread only 2 MB, and endless recursion
    /// fills the machine. A finite limit is also each thread's size, so it must be easy to reserve.
    fn lift_stack_limit() {
        /// All the memory that Kattis and DOMjudge allow by default.
        const MOST_BYTES: u64 = 2 << 30;
        let Rlimit { current, maximum } = process::getrlimit(Resource::Stack);
        let address_space = process::getrlimit(Resource::As).current.map(|bytes| bytes / 32);
        let bounds = [maximum, address_space, Some(memory::free() / 2)];
        let lifted = bounds.into_iter().flatten().fold(MOST_BYTES, u64::min);
        _ = process::setrlimit(
            Resource::Stack,
            Rlimit { current: current.map(|it| it.max(lifted)), maximum },
        );
    }

    impl super::ProcessTree {
        pub(super) fn spawn(mut command: Command) -> io::Result<Child> {
            LIFT.call_once(lift_stack_limit);
            orphans::spawn(command.process_group(0))
        }

        /// It leaves the process for `wait4`, and so keeps its number from being reused.
        pub(super) fn has_exited(&mut self) -> bool {
            let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            let root = WaitId::Pid(Pid::from_child(&self.root));
            process::waitid(root, only_look).is_ok_and(|status| status.is_some())
        }

        pub(super) fn kill_and_wait(&mut self) {
            let root = Pid::from_child(&self.root);
            _ = process::kill_process_group(root, Signal::KILL);
            let is_dying = process::kill_process(root, Signal::KILL).is_ok() || self.has_exited();
            if let Some(ended) = is_dying.then(|| self.root.wait4().ok()).flatten() {
                (self.status, self.reported_peak) = (Some(ended.status), Some(ended.rusage.maxrss));
            }
            orphans::kill_those_of(self.root.id());
        }
    }
}

#[cfg(windows)]
impl ProcessTree {
    fn spawn(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
        CommandWrap::from(command).wrap(JobObject).spawn()
    }

    /// It asks the root alone. The job would wait for every process in it.
    fn has_exited(&mut self) -> bool {
        self.status = self.root.inner_mut().try_wait().ok().flatten();
        self.status.is_some()
    }

    fn kill_and_wait(&mut self) {
        _ = self.root.kill();
    }
}
