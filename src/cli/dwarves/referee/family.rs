//! Finds and kills every process that a solution started.
//!
//! On Unix the solution leads a process group. On Linux the referee also adopts its orphans, so
//! those that left the group turn up as the referee's own children.

use std::process::{Child, Command};

pub struct Family {
    is_killed: bool,
    /// Children that the referee had before, as a shell's `exec` can leave it.
    #[cfg(target_os = "linux")]
    strangers: Vec<rustix::process::Pid>,
}

impl Family {
    /// Call before the command is spawned.
    pub fn prepare(#[cfg_attr(not(unix), expect(unused_variables))] command: &mut Command) -> Self {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        Self {
            is_killed: false,
            #[cfg(target_os = "linux")]
            strangers: linux::children(),
        }
    }

    /// Acts only once, since the group's number may later go to another.
    pub fn kill(&mut self, child: &mut Child) {
        if std::mem::replace(&mut self.is_killed, true) {
            return;
        }
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(child),
            rustix::process::Signal::KILL,
        );
        if child.kill().is_ok() {
            _ = child.wait();
        }
        #[cfg(target_os = "linux")]
        linux::kill_children_except(&self.strangers);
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
    pub fn kill_children_except(strangers: &[Pid]) {
        loop {
            let mut killed = children();
            killed.retain(|&pid| {
                !strangers.contains(&pid) && kill_process(pid, Signal::KILL).is_ok()
            });
            killed.retain(|&pid| waitpid(Some(pid), WaitOptions::empty()).is_ok());
            if killed.is_empty() {
                return;
            }
        }
    }
}
