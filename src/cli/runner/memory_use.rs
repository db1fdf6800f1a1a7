//! Watches how much memory a submission's processes have resident.

use std::collections::HashMap;
use std::mem;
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
    /// Each one's share of the memory then, by its id.
    shares: HashMap<u32, u64>,
    scanned: Instant,
    sampled: Option<Instant>,
    /// The most bytes that were surely resident at once.
    pub peak: Option<u64>,
    /// The largest stack that a main thread was seen with. Only Linux tells.
    pub stack: Option<u64>,
}

impl MemoryUse {
    pub fn new(root: u32) -> Self {
        let (members, shares, scanned) = (Vec::new(), HashMap::new(), Instant::now());
        Self { root, members, shares, scanned, sampled: None, peak: None, stack: None }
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

    /// Adds up the members' shares. A common page moves between shares as processes come and go,
    /// and one scan may count it twice. So a share counts only as far as the scan before saw it too.
    fn scan(&mut self) {
        let (mut others, earlier_shares) = (all_processes(), mem::take(&mut self.shares));
        self.members.clear();
        while let Some(index) = others.iter().position(|it| self.is_member(it)) {
            let member = others.swap_remove(index);
            if !self.members.iter().any(|parent| parent.lends_memory_to(&member)) {
                let share = proportional_bytes(member.id).unwrap_or(member.resident);
                self.shares.insert(member.id, share);
            }
            self.members.push(member);
        }
        let lasting =
            self.shares.iter().filter_map(|(id, now)| Some(earlier_shares.get(id)?.min(now)));
        let largest = self.shares.values().copied().max();
        self.peak = self.peak.max(largest.max(Some(lasting.sum())).filter(|&bytes| bytes > 0));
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
