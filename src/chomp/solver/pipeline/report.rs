//! Collects what a worker finds: the losing positions, in batches, and its progress.

use crate::memory::OutOfMemory;
use crate::progress::Cancelled;

/// The numbers in a full batch. It is a multiple of 256, and of every row count up to three.
/// At 48 KiB it stays in cache, and is worth waking the calling thread for.
pub const BATCH: usize = 3 << 11;

/// Progress is passed on after this many steps, which is some hundredths of a second at most.
/// A losing position is one step, since the time that each takes varies little between boards.
const STEPS_BETWEEN_REPORTS: u64 = 1 << 18;
/// A call of [`Report::advance`] counts too, so that progress shows where no position loses.
const STEPS_IN_ADVANCE: u64 = 16;

/// Why a run ends early. When threads end for different reasons, the greatest is the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stop {
    /// Another thread has stopped.
    Abandoned,
    /// The system refused memory.
    OutOfMemory,
    /// The losing positions took more memory than was expected, and than the limit allows.
    MemoryLimit,
    /// The caller has all the positions that it wants.
    Enough,
    /// The caller has cancelled.
    Cancelled,
}

impl From<OutOfMemory> for Stop {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

impl From<Cancelled> for Stop {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// Where a worker's reports go.
pub trait Sink {
    /// Whether it wants no positions, so that none is put in a batch.
    fn only_counts(&self) -> bool {
        false
    }

    fn batch(&mut self, found: &[u64]) -> Result<(), Stop>;

    fn end_stage(&mut self) -> Result<(), Stop> {
        Ok(())
    }

    fn advance(&mut self, _work: u64) -> Result<(), Stop> {
        Ok(())
    }
}

/// Gathers a worker's reports, so that its sink is seldom called.
pub struct Report<'a> {
    /// The losing positions that this worker has found, whether it passed them on or not.
    pub count: u64,
    pub only_counts: bool,
    batch: Vec<u64>,
    unreported_work: u64,
    advances: u64,
    reported_steps: u64,
    sink: &'a mut dyn Sink,
}

impl<'a> Report<'a> {
    pub fn new(sink: &'a mut dyn Sink) -> Self {
        let (batch, only_counts) = (Vec::new(), sink.only_counts());
        Self {
            count: 0,
            only_counts,
            batch,
            unreported_work: 0,
            advances: 0,
            reported_steps: 0,
            sink,
        }
    }

    /// Passes on numbers that name losing positions. They go on whenever a batch is full.
    #[inline]
    pub fn found(&mut self, mut numbers: impl ExactSizeIterator<Item = u64>) -> Result<(), Stop> {
        if self.only_counts {
            return Ok(());
        }
        while self.batch.len() + numbers.len() >= BATCH {
            self.batch.extend(numbers.by_ref().take(BATCH - self.batch.len()));
            self.end_batch()?;
        }
        self.batch.extend(numbers);
        Ok(())
    }

    /// Notes work that is done. Fails if the run is to end.
    #[inline]
    pub fn advance(&mut self, work: u64) -> Result<(), Stop> {
        self.unreported_work += work;
        self.advances += 1;
        let steps = self.count + STEPS_IN_ADVANCE * self.advances;
        if steps - self.reported_steps < STEPS_BETWEEN_REPORTS {
            return Ok(());
        }
        self.reported_steps = steps;
        self.sink.advance(std::mem::take(&mut self.unreported_work))
    }

    pub fn end_batch(&mut self) -> Result<(), Stop> {
        if !self.batch.is_empty() {
            self.sink.batch(&self.batch)?;
            self.batch.clear();
        }
        Ok(())
    }

    pub fn end_stage(&mut self) -> Result<(), Stop> {
        self.end_batch()?;
        self.sink.end_stage()
    }
}
