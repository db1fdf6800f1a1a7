//! Starts a submission's process, and kills it with every process that it started.
//!
//! On Unix the submission leads a process group. On Linux this program also adopts its orphans, so
//! those that left the group turn up as its own children. On Windows they all share a job object.

use std::io;
use std::process::{Command, ExitStatus};

#[cfg(windows)]
use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

/// A submission's first process, the root, and all its descendants. Dropping this value kills them
/// all.
pub struct ProcessTree {
    #[cfg(unix)]
    root: std::process::Child,
    #[cfg(windows)]
    root: Box<dyn ChildWrapper>,
    is_killed: bool,
    status: Option<ExitStatus>,
    /// The peak resident bytes of the root or of a child of it, as the system reports when the root
    /// ends. The figure starts from this program's own peak, so it can be too high.
    pub reported_peak: Option<u64>,
}

impl ProcessTree {
    /// Starts the command. It is taken by value and dropped, because it holds ends of pipes that
    /// must stay open only in the submission.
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

    /// The root's exit status, or `None` if it is still running. Once the root has exited, this
    /// also kills its descendants.
    pub fn status(&mut self) -> Option<ExitStatus> {
        if !self.is_killed && self.has_exited() {
            self.kill();
        }
        self.status
    }

    /// Kills every process in the tree. Later calls do nothing, because the system may by then have
    /// given the process group's id to another group.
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
pub use unix::{set_inherited_limits, stack_limit};

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, Command};
    use std::sync::Once;

    use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
    use wait4::Wait4;

    use crate::cli::runner::orphans;

    /// Sets the resource limits that every solution gets. Setting a child's limits directly needs
    /// `unsafe`, so we set our own, once, and let each child inherit them.
    pub fn set_inherited_limits(memory_limit: Option<u64>) {
        static SET: Once = Once::new();
        SET.call_once(|| {
            // On its first use, `sysinfo` raises the limit on open files. We trigger that now and
            // undo it, so that solutions inherit the original limit.
            let open_files = process::getrlimit(Resource::Nofile);
            sysinfo::set_open_files_limit(0);
            _ = process::setrlimit(Resource::Nofile, open_files);
            set_stack_limit(memory_limit);
        });
    }

    /// Sets the stack limit to 256 MiB, as on Codeforces, or to the memory limit if that is larger,
    /// as on Kattis and DOMjudge. The limit is also the stack size of each new thread in a
    /// solution, so it is capped at what the system can easily reserve.
    fn set_stack_limit(memory_limit: Option<u64>) {
        const LEAST_BYTES: u64 = 256 << 20;
        const MOST_BYTES: u64 = 2 << 30;
        let wanted = memory_limit.unwrap_or(0).clamp(LEAST_BYTES, MOST_BYTES);
        let Rlimit { current, maximum } = process::getrlimit(Resource::Stack);
        let address_space = process::getrlimit(Resource::As).current.map(|bytes| bytes / 32);
        let bounds = [maximum, address_space, Some(presolved::free_memory() / 2)];
        let affordable = bounds.into_iter().flatten().fold(wanted, u64::min);
        let bytes = affordable.max(current.unwrap_or(0).min(wanted));
        _ = process::setrlimit(Resource::Stack, Rlimit { current: Some(bytes), maximum });
    }

    pub fn stack_limit() -> Option<u64> {
        process::getrlimit(Resource::Stack).current
    }

    impl super::ProcessTree {
        pub(super) fn spawn(mut command: Command) -> io::Result<Child> {
            orphans::spawn(command.process_group(0))
        }

        /// Whether the submission died of a segmentation fault after it was seen to use an eighth
        /// of its stack or more. The stack is only sampled, so it is seldom seen full.
        pub fn has_overflowed_stack(&self, largest_seen: Option<u64>) -> bool {
            // A shell reports its child's signal as 128 more than its number.
            let signal =
                self.status.and_then(|it| it.signal().or(it.code().map(|code| code - 128)));
            signal == Some(Signal::SEGV.as_raw())
                && largest_seen.zip(stack_limit()).is_some_and(|(seen, limit)| seen >= limit / 8)
        }

        /// Whether the root has exited. This does not reap it, so its id cannot be reused before
        /// `kill_and_wait` has used it.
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

/// On Windows, a program's own file sets the size of its stack.
#[cfg(windows)]
pub fn set_inherited_limits(_: Option<u64>) {}

#[cfg(windows)]
pub fn stack_limit() -> Option<u64> {
    None
}

#[cfg(windows)]
impl ProcessTree {
    pub fn has_overflowed_stack(&self, _: Option<u64>) -> bool {
        const STATUS_STACK_OVERFLOW: u32 = 0xc000_00fd;
        self.status.and_then(|it| it.code()) == Some(STATUS_STACK_OVERFLOW as i32)
    }

    fn spawn(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
        CommandWrap::from(command).wrap(JobObject).spawn()
    }

    /// Whether the root has exited. Asking the job object would wait for every process in the job.
    fn has_exited(&mut self) -> bool {
        self.status = self.root.inner_mut().try_wait().ok().flatten();
        self.status.is_some()
    }

    fn kill_and_wait(&mut self) {
        _ = self.root.kill();
    }
}
