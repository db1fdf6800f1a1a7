//! Watches how much memory a submission's processes have resident.

use std::collections::HashMap;
use std::mem;
use std::time::{Duration, Instant};

use presolved::internal::system::Status;

use crate::cli::os::processes::{Process, all_processes, proportional_bytes};

/// Reading the table of processes takes a millisecond or more, so it is done only this often.
const SCAN_INTERVAL: Duration = Duration::from_millis(100);
/// The least time between two samples. Each turn of a dialogue asks for a sample, and taking one
/// every time would cost as much as the turn itself.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(2);

pub struct MemoryUse {
    root: u32,
    /// The submission's first process, `root`, and its descendants, as of the last scan.
    members: Vec<Process>,
    /// Each member's bytes at the last scan, by process id. A shared page is divided among the
    /// processes that share it.
    shares: HashMap<u32, u64>,
    scanned: Instant,
    sampled: Option<Instant>,
    /// The most bytes that are known to have been resident at one time.
    pub peak: Option<u64>,
    /// The largest stack, in bytes, that was seen in any member's main thread. Only Linux reports
    /// it.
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

    /// Records the peak in bytes that the system `reported` when the process ended, and returns the
    /// peak to show to the user.
    ///
    /// A child inherits the tester's own peak as the starting value of that figure. So the figure
    /// counts against a limit only if it is clearly larger than the tester's peak. Otherwise it is
    /// only an upper bound, which is shown if it is small.
    pub fn finish(&mut self, reported: Option<u64>) -> Option<u64> {
        const MARGIN: u64 = 2 << 20;
        const SMALL: u64 = 32 << 20;
        let own = Status::of("self").bytes("VmHWM").unwrap_or(0);
        self.peak = self.peak.max(reported.filter(|&bytes| bytes > own + MARGIN));
        self.peak.max(reported.filter(|&bytes| bytes < SMALL))
    }

    /// Finds the submission's processes, and adds up their shares of memory. A shared page moves
    /// between shares as processes start and end, so one scan may count it twice. Each process
    /// therefore adds the smaller of its shares in this scan and in the one before.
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
        // Windows keeps the id of a parent that has ended, and a later process may get that id. So
        // a parent must have started no later than its child.
        let is_parent =
            |it: &Process| process.parent == Some(it.id) && it.started <= process.started;
        process.id == self.root || self.members.iter().any(is_parent)
    }
}
