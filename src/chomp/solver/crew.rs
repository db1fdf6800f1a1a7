//! Runs a method's stages on several threads, as a relay.
//!
//! A stage needs only what the one before it hands on, piece by piece and in order. So threads
//! take stages in turn and follow one another, and every piece has one owner at a time.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::interest::Interest;

/// How many row lengths travel to the calling thread together.
const BATCH: usize = 1 << 13;
const BATCHES_IN_FLIGHT: usize = 8;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// The memory that a worker's reports can take.
pub const REPORT_BYTES: u64 = ((BATCHES_IN_FLIGHT + 2) * 2 * BATCH * size_of::<u64>()) as u64;

/// The run ends early: the visitor has had enough, or the system refused memory.
pub struct Halt;

pub type Visitor<'a> = dyn FnMut(&[u64]) -> ControlFlow<()> + 'a;

/// A way to find the losing positions, in stages.
pub trait Method: Sync {
    /// What one stage hands to the next.
    type Baton: Send;

    /// The number of lengths in each reported position.
    fn rows(&self) -> usize;
    /// The sum of what the stages pass to [`Report::advance`].
    fn work(&self) -> u64;
    fn stages(&self) -> u64;
    fn stack_bytes(&self) -> usize;
    /// Runs stages until none is left.
    fn run(&self, relay: &Relay<Self::Baton>, report: &mut Report<'_>) -> Result<(), Halt>;
}

pub struct Relay<T> {
    stages: u64,
    /// The first stage that is not taken, and its inbox.
    next: Mutex<(u64, Receiver<T>)>,
}

pub struct Stage<T> {
    pub index: u64,
    inbox: Receiver<T>,
    outbox: Sender<T>,
}

impl<T> Relay<T> {
    pub fn take(&self) -> Option<Stage<T>> {
        let mut next = self.next.lock().ok()?;
        let (outbox, receiver) = mpsc::channel();
        let index = Some(next.0).filter(|&index| index < self.stages)?;
        let (_, inbox) = std::mem::replace(&mut *next, (index + 1, receiver));
        Some(Stage { index, inbox, outbox })
    }
}

impl<T> Stage<T> {
    pub fn receive(&self) -> Result<T, Halt> {
        self.inbox.recv().map_err(|_| Halt)
    }

    pub fn hand_on(&self, baton: T) -> Result<(), Halt> {
        self.outbox.send(baton).map_err(|_| Halt)
    }
}

#[derive(Default)]
struct Shared {
    work_done: AtomicU64,
    halted: AtomicBool,
}

/// A worker's line to the calling thread.
pub struct Report<'a> {
    pub interest: Interest<'a>,
    /// The losing positions that this worker has found, wanted or not.
    pub count: u64,
    batch: Vec<u64>,
    batches: SyncSender<Vec<u64>>,
    shared: &'a Shared,
}

impl Report<'_> {
    /// Passes on a wanted position.
    #[inline]
    pub fn losing(&mut self, rows: &[u64]) -> Result<(), Halt> {
        self.batch.extend_from_slice(rows);
        if self.batch.len() >= BATCH { self.flush() } else { Ok(()) }
    }

    pub fn advance(&self, work: u64) {
        self.shared.work_done.fetch_add(work, Relaxed);
    }

    pub fn check_halt(&self) -> Result<(), Halt> {
        if self.shared.halted.load(Relaxed) { Err(Halt) } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), Halt> {
        let next = Vec::with_capacity(self.batch.len());
        self.batches.send(std::mem::replace(&mut self.batch, next)).map_err(|_| Halt)
    }
}

/// Runs a method, with `progress` and `visit` on this thread. Gives the number of losing
/// positions, which means nothing if the visitor broke. Fails if the system refused memory.
pub fn run<M: Method>(
    method: &M,
    threads: usize,
    interest: Interest<'_>,
    progress: &mut dyn FnMut(f64),
    visit: &mut Visitor<'_>,
) -> Result<u64, Halt> {
    let relay = &Relay { stages: method.stages(), next: Mutex::new((0, mpsc::channel().1)) };
    let shared = &Shared::default();
    let work = move |batches| {
        let mut report = Report { interest, count: 0, batch: Vec::new(), batches, shared };
        let result = method.run(relay, &mut report).and_then(|()| report.flush());
        shared.halted.fetch_or(result.is_err(), Relaxed);
        result.map(|()| report.count)
    };
    thread::scope(|scope| {
        let (sender, batches) = mpsc::sync_channel(BATCHES_IN_FLIGHT);
        let spawn = |sender| {
            let builder = thread::Builder::new().stack_size(method.stack_bytes());
            builder.spawn_scoped(scope, move || work(sender)).ok()
        };
        // Any number of workers finishes the job, so a refused thread matters only if all are.
        let workers: Vec<_> = std::iter::repeat_n(sender, threads).filter_map(spawn).collect();
        let total = method.work() as f64;
        let mut tick = || progress((shared.work_done.load(Relaxed) as f64 / total).min(1.0));
        if listen(batches, method.rows(), &mut tick, visit).is_break() {
            shared.halted.store(true, Relaxed);
            return Ok(0);
        }
        let counts = workers
            .into_iter()
            .map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        let count = counts.reduce(|sum, count| Ok(sum? + count?)).ok_or(Halt)??;
        progress(1.0);
        Ok(count)
    })
}

/// Visits the positions that come in until every worker is done.
fn listen(
    batches: Receiver<Vec<u64>>,
    rows: usize,
    tick: &mut dyn FnMut(),
    visit: &mut Visitor<'_>,
) -> ControlFlow<()> {
    let mut ticked = Instant::now();
    loop {
        match batches.recv_timeout(PROGRESS_INTERVAL) {
            Ok(batch) => batch.chunks_exact(rows).try_for_each(&mut *visit)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return ControlFlow::Continue(()),
        }
        if ticked.elapsed() >= PROGRESS_INTERVAL {
            ticked = Instant::now();
            tick();
        }
    }
}
