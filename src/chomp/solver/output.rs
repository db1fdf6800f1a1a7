//! Where a method puts the losing positions that it finds, and reports its progress. A *method* is
//! one of the algorithms in `method.rs`. It writes each position either as its row lengths or as
//! its *rank*, which is its index in lexicographic order.

use super::filter::Select;
use crate::memory::OutOfMemory;
use crate::progress::Cancelled;

/// How many `u64`s a full batch holds. It is a multiple of 1, 2 and 3, so a position written as up
/// to three row lengths is never split between batches. At 48 KiB, a batch stays in cache and is
/// large enough to be worth waking the calling thread for.
pub const BATCH: usize = 3 << 11;
pub const BATCH_BYTES: u64 = (BATCH * size_of::<u64>()) as u64;

/// Progress is reported after this many steps, which take a few hundredths of a second at most.
/// Finding a losing position counts as one step, since that time varies little between boards.
const STEPS_BETWEEN_REPORTS: u64 = 1 << 18;
/// The steps that a call of [`Output::advance`] counts as, so that progress is still reported while
/// no losing position is being found.
const STEPS_IN_ADVANCE: u64 = 16;

/// Why a method ends early. When threads end for different reasons, the variant that is declared
/// last is reported as the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stop {
    /// Another thread has stopped.
    Abandoned,
    /// The system refused memory.
    OutOfMemory,
    /// The losing positions took more memory than was estimated, and the limit is now exceeded.
    MemoryLimit { used_bytes: u64 },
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

/// Buffers losing positions and progress, so that its two callbacks are seldom called.
///
/// A method is given one whose callbacks run on the calling thread. Work on another thread writes
/// to an `Output` of its own, whose callbacks send the results back.
pub struct Output<'a> {
    /// The number of losing positions found so far, wanted or not. The method must update it.
    pub count: u64,
    /// Picks the wanted positions from a batch. It is `None` if the caller wants only the count.
    pub select: Option<&'a Select<'a>>,
    on_batch: &'a mut dyn FnMut(Vec<u64>) -> Result<(), Stop>,
    on_work: &'a mut dyn FnMut(u64) -> Result<(), Stop>,
    batch: Vec<u64>,
    unreported_work: u64,
    advanced_steps: u64,
    reported_steps: u64,
}

impl<'a> Output<'a> {
    /// `on_batch` gets the wanted positions, and `on_work` the work done since its last call.
    pub fn new(
        select: Option<&'a Select<'a>>,
        on_batch: &'a mut dyn FnMut(Vec<u64>) -> Result<(), Stop>,
        on_work: &'a mut dyn FnMut(u64) -> Result<(), Stop>,
    ) -> Self {
        Self {
            count: 0,
            select,
            on_batch,
            on_work,
            batch: Vec::new(),
            unreported_work: 0,
            advanced_steps: 0,
            reported_steps: 0,
        }
    }

    /// Adds losing positions, as ranks or as row lengths. Each batch is passed on when it fills.
    #[inline]
    pub fn found(&mut self, mut numbers: impl ExactSizeIterator<Item = u64>) -> Result<(), Stop> {
        if self.select.is_none() {
            return Ok(());
        }
        while self.batch.len() + numbers.len() >= BATCH {
            self.batch.extend(numbers.by_ref().take(BATCH - self.batch.len()));
            self.end_batch()?;
        }
        self.batch.extend(numbers);
        Ok(())
    }

    /// Passes on the wanted positions of the batch so far. A batch of ranks must end before the
    /// bottom row's length changes.
    pub fn end_batch(&mut self) -> Result<(), Stop> {
        let Some(select) = self.select.filter(|_| !self.batch.is_empty()) else { return Ok(()) };
        let wanted = select(&self.batch);
        self.batch.clear();
        if wanted.is_empty() { Ok(()) } else { self.pass_on(wanted) }
    }

    /// Passes on positions that are already selected.
    pub fn pass_on(&mut self, wanted: Vec<u64>) -> Result<(), Stop> {
        (self.on_batch)(wanted)
    }

    /// Records finished work, and reports the total from time to time. An error means that the
    /// method must stop.
    #[inline]
    pub fn advance(&mut self, work: u64) -> Result<(), Stop> {
        self.advance_by(work, STEPS_IN_ADVANCE)
    }

    /// Like [`Self::advance`], for work that took about as long as this many steps.
    #[inline]
    pub fn advance_by(&mut self, work: u64, steps: u64) -> Result<(), Stop> {
        self.unreported_work += work;
        self.advanced_steps += steps;
        let steps = self.count + self.advanced_steps;
        if steps - self.reported_steps < STEPS_BETWEEN_REPORTS {
            return Ok(());
        }
        self.reported_steps = steps;
        let work = std::mem::take(&mut self.unreported_work);
        self.report_work(work)
    }

    /// Reports work immediately. An error means that the method must stop.
    pub fn report_work(&mut self, work: u64) -> Result<(), Stop> {
        (self.on_work)(work)
    }
}
