//! Starts a submission's process, and kills it with every process that it started.
//!
//! On Unix the solution leads a process group. On Linux this program also adopts its orphans, so
//! those that left the group turn up as its own children. On Windows they all share a job object.

use std::io;
use std::process::{Command, ExitStatus};

#[cfg(windows)]
use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

/// Dropping it kills them all.
pub struct ProcessTree {
    #[cfg(not(windows))]
    root: std::process::Child,
    #[cfg(windows)]
    root: Box<dyn ChildWrapper>,
    is_killed: bool,
    /// Children that this program had before, as a shell's `exec` can leave it.
    #[cfg(target_os = "linux")]
    earlier_children: Vec<rustix::process::Pid>,
}

impl ProcessTree {
    /// Takes the command whole, since it holds ends of pipes that only the solution may keep.
    #[cfg(not(windows))]
    pub fn start(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        Ok(Self {
            #[cfg(target_os = "linux")]
            earlier_children: linux::children(),
            root: command.spawn()?,
            is_killed: false,
        })
    }

    #[cfg(windows)]
    pub fn start(command: Command) -> io::Result<Self> {
        Ok(Self { root: CommandWrap::from(command).wrap(JobObject).spawn()?, is_killed: false })
    }

    /// How the solution ended, if it has. Its descendants are then killed.
    pub fn status(&mut self) -> Option<ExitStatus> {
        let status = self.root.try_wait().ok()??;
        self.kill();
        Some(status)
    }

    /// Acts only once, since the group's number may later go to another.
    fn kill(&mut self) {
        if std::mem::replace(&mut self.is_killed, true) {
            return;
        }
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.root),
            rustix::process::Signal::KILL,
        );
        if self.root.kill().is_ok() {
            _ = self.root.wait();
        }
        #[cfg(target_os = "linux")]
        linux::kill_children_except(&self.earlier_children);
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.kill();
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use rustix::process::{
        Pid, Signal, WaitId, WaitIdOptions, WaitOptions, kill_process, waitid, waitpid,
    };
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

    pub fn children() -> Vec<Pid> {
        // This fails at once if there is no child, which spares reading the whole process table.
        let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        if waitid(WaitId::All, only_look).is_err() {
            return Vec::new();
        }
        let mut system = System::new();
        let details = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
        let own = sysinfo::Pid::from_u32(std::process::id());
        let children = system.processes().values().filter(|process| process.parent() == Some(own));
        children.filter_map(|process| Pid::from_raw(process.pid().as_u32() as i32)).collect()
    }

    /// Each death can orphan another generation, so it goes on until a round kills none.
    pub fn kill_children_except(earlier_children: &[Pid]) {
        loop {
            let mut killed = children();
            killed.retain(|&pid| {
                !earlier_children.contains(&pid) && kill_process(pid, Signal::KILL).is_ok()
            });
            killed.retain(|&pid| waitpid(Some(pid), WaitOptions::empty()).is_ok());
            if killed.is_empty() {
                return;
            }
        }
    }
}
