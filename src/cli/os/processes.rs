//! What the system tells of running processes.

use std::fmt::Display;
use std::fs;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

pub struct Process {
    pub id: u32,
    pub parent: Option<u32>,
    pub resident: u64,
}

pub fn all_processes() -> Vec<Process> {
    let mut system = System::new();
    let details = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
    let process = |it: &sysinfo::Process| Process {
        id: it.pid().as_u32(),
        parent: it.parent().map(Pid::as_u32),
        resident: it.memory(),
    };
    system.processes().values().map(process).collect()
}

/// A field of Linux's account of a process, which is named by its number or as `self`.
pub fn process_status(process: impl Display, field: &str) -> Option<String> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let value = status.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'))?;
    Some(value.trim().to_owned())
}

pub fn status_bytes(process: impl Display, field: &str) -> Option<u64> {
    let kibibytes: u64 = process_status(process, field)?.strip_suffix(" kB")?.parse().ok()?;
    Some(kibibytes << 10)
}
