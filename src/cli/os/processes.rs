//! What the system tells of running processes.

use presolved::internal::system::Status;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

pub struct Process {
    pub id: u32,
    pub parent: Option<u32>,
    /// In seconds since 1970, or 0 if the system does not tell.
    pub started: u64,
    pub resident: u64,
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
    };
    system.processes().values().map(process).collect()
}

/// A process's resident memory, with each shared page divided among those that share it.
pub fn proportional_bytes(process: u32) -> Option<u64> {
    Status::read(format!("/proc/{process}/smaps_rollup")).bytes("Pss")
}
