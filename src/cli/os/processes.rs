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
pub fn process_status(process: impl Display, name: &str) -> Option<String> {
    field(&format!("/proc/{process}/status"), name)
}

pub fn status_bytes(process: impl Display, name: &str) -> Option<u64> {
    bytes(&process_status(process, name)?)
}

/// A process's resident memory, with each shared page divided among those that share it.
pub fn proportional_bytes(process: u32) -> Option<u64> {
    bytes(&field(&format!("/proc/{process}/smaps_rollup"), "Pss")?)
}

fn field(path: &str, name: &str) -> Option<String> {
    let text = fs::read_to_string(path).ok()?;
    let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))?;
    Some(value.trim().to_owned())
}

fn bytes(value: &str) -> Option<u64> {
    value.strip_suffix(" kB")?.parse().ok().map(|kibibytes: u64| kibibytes << 10)
}
