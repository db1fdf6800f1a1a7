//! Watches how much memory a submission's processes have resident.

use std::time::{Duration, Instant};

use crate::cli::os::processes::{Process, all_processes, status_bytes};

/// Reading the table of processes takes a millisecond or more, so it is done only this often.
const SCAN_INTERVAL: Duration = Duration::from_millis(100);

pub struct Usage {
    root: u32,
    /// The root and its descendants, as of the last scan.
    members: Vec<u32>,
    scanned: Instant,
    /// The most bytes that were seen resident at once.
    pub peak: Option<u64>,
    /// The largest stack that was seen, where the system tells.
    pub stack: u64,
}

impl Usage {
    pub fn new(root: u32) -> Self {
        Self { root, members: vec![root], scanned: Instant::now(), peak: None, stack: 0 }
    }

    pub fn sample(&mut self) {
        if self.scanned.elapsed() >= SCAN_INTERVAL {
            self.scan();
        }
        // Linux also keeps each process's own peak, which shows what happened between samples.
        let largest = |field| self.members.iter().filter_map(|id| status_bytes(id, field)).max();
        self.peak = self.peak.max(largest("VmHWM"));
        self.stack = self.stack.max(largest("VmStk").unwrap_or(0));
    }

    /// Takes in the system's figure for a process that has ended. That starts from this program's
    /// own peak, so it says nothing unless it is larger.
    pub fn add_reported(&mut self, peak: Option<u64>) {
        self.peak =
            self.peak.max(peak.filter(|&peak| peak > status_bytes("self", "VmHWM").unwrap_or(0)));
    }

    fn scan(&mut self) {
        let (mut others, mut resident) = (all_processes(), 0);
        self.members.clear();
        while let Some(index) = others.iter().position(|it| self.is_member(it)) {
            let member = others.swap_remove(index);
            resident += member.resident;
            self.members.push(member.id);
        }
        self.peak = self.peak.max(Some(resident).filter(|&bytes| bytes > 0));
        self.scanned = Instant::now();
    }

    fn is_member(&self, process: &Process) -> bool {
        #[cfg(unix)]
        if process.parent == Some(std::process::id()) {
            return super::orphans::is_orphan_of(process.id, self.root);
        }
        process.id == self.root || process.parent.is_some_and(|it| self.members.contains(&it))
    }
}
