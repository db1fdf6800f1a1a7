//! Watches how much memory a submission's processes have resident.

use std::time::{Duration, Instant};

use presolved::internal::system::Status;

use crate::cli::os::processes::{Process, all_processes, proportional_bytes};

/// Reading the table of processes takes a millisecond or more, so it is done only this often.
const SCAN_INTERVAL: Duration = Duration::from_millis(100);
/// Each turn of a dialogue asks for a sample, which would otherwise cost as much as the turn.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(2);

pub struct MemoryUse {
    root: u32,
    /// The root and its descendants as of the last scan.
    members: Vec<Process>,
    scanned: Instant,
    sampled: Option<Instant>,
    /// The most bytes that were surely resident at once.
    pub peak: Option<u64>,
    /// The largest stack that a main thread was seen with. Only Linux tells.
    pub stack: Option<u64>,
}

impl MemoryUse {
    pub fn new(root: u32) -> Self {
        let (members, scanned) = (Vec::new(), Instant::now());
        Self { root, members, scanned, sampled: None, peak: None, stack: None }
    }

    pub fn sample(&mut self) {
        if self.sampled.is_some_and(|it| it.elapsed() < SAMPLE_INTERVAL) {
            return;
        }
        self.sampled = Some(Instant::now());
        if self.scanned.elapsed() >= SCAN_INTERVAL {
            self.scan();
        }
        // Linux also keeps each process's own peak, which shows what happened between samples.
        let descendants = self.members.iter().map(|it| it.id).filter(|&id| id != self.root);
        for status in descendants.chain([self.root]).map(Status::of) {
            self.peak = self.peak.max(status.bytes("VmHWM"));
            self.stack = self.stack.max(status.bytes("VmStk"));
        }
    }

    /// Takes in the system's figure for a process that has ended, and gives the peak to show.
    ///
    /// That figure starts from this program's own peak. So it counts against a limit only if it is
    /// clearly larger, and is otherwise an upper bound, which is worth showing while it is small.
    pub fn finish(&mut self, reported: Option<u64>) -> Option<u64> {
        const MARGIN: u64 = 2 << 20;
        const SMALL: u64 = 32 << 20;
        let own = Status::of("self").bytes("VmHWM").unwrap_or(0);
        self.peak = self.peak.max(reported.filter(|&bytes| bytes > own + MARGIN));
        self.peak.max(reported.filter(|&bytes| bytes < SMALL))
    }

    fn scan(&mut self) {
        let (mut others, mut resident) = (all_processes(), 0);
        self.members.clear();
        while let Some(index) = others.iter().position(|it| self.is_member(it)) {
            let member = others.swap_remove(index);
            // Processes that fork share pages, which must count once.
            resident += proportional_bytes(member.id).unwrap_or(member.resident);
            self.members.push(member);
        }
        self.peak = self.peak.max(Some(resident).filter(|&bytes| bytes > 0));
        self.scanned = Instant::now();
    }

    fn is_member(&self, process: &Process) -> bool {
        #[cfg(unix)]
        if process.parent == Some(std::process::id()) {
            return super::orphans::is_orphan_of(process.id, self.root);
        }
        // Windows goes on naming a parent that has ended, whose number a later process may get.
        let is_parent =
            |it: &Process| process.parent == Some(it.id) && it.started <= process.started;
        process.id == self.root || self.members.iter().any(is_parent)
    }
}
