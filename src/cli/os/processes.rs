//! What the system tells of running processes.

use std::fmt::Display;
use std::fs;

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

/// Linux's account of a process. It is empty on other systems.
pub struct Status(String);

impl Status {
    /// A process is named by its number, or as `self`.
    pub fn of(process: impl Display) -> Self {
        Self::read(format!("/proc/{process}/status"))
    }

    pub fn field(&self, name: &str) -> Option<&str> {
        self.0.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':')).map(str::trim)
    }

    pub fn bytes(&self, name: &str) -> Option<u64> {
        self.field(name)?.strip_suffix(" kB")?.parse().ok().map(|kibibytes: u64| kibibytes << 10)
    }

    fn read(path: String) -> Self {
        Self(fs::read_to_string(path).unwrap_or_default())
    }
}

/// A process's resident memory, with each shared page divided among those that share it.
pub fn proportional_bytes(process: u32) -> Option<u64> {
    Status::read(format!("/proc/{process}/smaps_rollup")).bytes("Pss")
}
