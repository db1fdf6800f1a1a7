//! Lists the running processes, with their parents and their memory.

use std::fs;

use presolved::internal::system::Status;
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

pub struct Process {
    pub id: u32,
    pub parent: Option<u32>,
    /// When the process started, in seconds since 1970, or 0 if the system does not say.
    pub started: u64,
    pub resident: u64,
    is_suspended: bool,
}

impl Process {
    /// Whether a child seems to share this process's memory, which must then not be counted twice.
    /// A child does that between `vfork` and `exec`, while its parent is suspended.
    pub fn lends_memory_to(&self, child: &Self) -> bool {
        child.parent == Some(self.id) && self.is_suspended && child.resident == self.resident
    }
}

pub fn all_processes() -> Vec<Process> {
    let mut system = System::new();
    let details = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
    let process = |it: &sysinfo::Process| Process {
        id: it.pid().as_u32(),
        parent: it.parent().map(Pid::as_u32),
        started: it.start_time(),
        resident: it.memory(),
        is_suspended: it.status() == ProcessStatus::UninterruptibleDiskSleep,
    };
    system.processes().values().map(process).collect()
}

/// A process's proportional set size (PSS) in bytes. That is its resident memory, with each shared
/// page divided among the processes that share it.
pub fn proportional_bytes(process: u32) -> Option<u64> {
    // `/proc/PID/smaps_rollup` describes the first thread, which may have ended before the others.
    // So each thread's file is tried.
    let mut threads = fs::read_dir(format!("/proc/{process}/task")).ok()?.flatten();
    threads.find_map(|thread| Status::read(thread.path().join("smaps_rollup")).bytes("Pss"))
}
