//! Runs a method's stages, on the calling thread or in a pipeline of worker threads.
//!
//! A stage needs only the data that the stage before it sends, in order. So workers form a ring
//! and take the stages in turn, and each handoff has one owner at a time. The calling thread
//! collects their results in stage order.

pub mod report;

use std::iter::StepBy;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::progress::Progress;
use report::{Report, Sink, Stop};

/// How often the calling thread reports progress while workers solve.
pub const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Each thread adds memory, and more than this would mostly wait. WebAssembly has no threads.
pub const MOST_THREADS: usize = if cfg!(target_family = "wasm") { 1 } else { 64 };

/// A worker's stack. Unoptimised code keeps every inlined vector there, and needs about half.
pub const STACK_BYTES: usize = 1 << 20;

/// A way to find the losing positions, in stages.
pub trait Method: Sync {
    /// What one stage hands to the next, which must receive all of it.
    type Handoff: Send;

    fn stages(&self) -> u64;
    /// The sum of what the stages pass to [`Report::advance`].
    fn work(&self) -> u64;
    /// Runs this worker's stages, and ends each with [`Report::end_stage`].
    fn run(&self, link: &StageLink<Self::Handoff>, report: &mut Report<'_>) -> Result<(), Stop>;
}

/// A worker's stages, and its channels to the workers before and after it.
pub struct StageLink<T> {
    stages: StepBy<Range<u64>>,
    inbox: Receiver<T>,
    outbox: Sender<T>,
}

impl<T> StageLink<T> {
    fn ring(stages: u64, workers: usize) -> impl Iterator<Item = Self> {
        let (mut outboxes, inboxes): (Vec<_>, Vec<_>) =
            (0..workers).map(|_| mpsc::channel()).unzip();
        outboxes.rotate_left(1);
        (0..).zip(inboxes).zip(outboxes).map(move |((first, inbox), outbox)| Self {
            stages: (first..stages).step_by(workers),
            inbox,
            outbox,
        })
    }

    pub fn stages(&self) -> impl Iterator<Item = u64> + use<T> {
        self.stages.clone()
    }

    pub fn receive(&self) -> Result<T, Stop> {
        self.inbox.recv().map_err(|_| Stop::Abandoned)
    }

    pub fn send(&self, handoff: T) {
        // A worker that has left wants no more handoffs.
        let _ = self.outbox.send(handoff);
    }
}

/// Turns a batch of what a stage found into a piece for the calling thread, if it is worth one.
pub type Pack<'a, T> = dyn Fn(&[u64]) -> Option<T> + Sync + 'a;

/// What the calling thread does during a run.
pub struct Caller<'a, T> {
    /// Takes the pieces, in order.
    pub take: &'a mut dyn FnMut(T) -> Result<(), Stop>,
    pub progress: &'a mut Progress<'a>,
}

#[derive(Clone, Copy)]
pub struct Pipeline {
    pub threads: usize,
    /// The pieces that a worker may have waiting before it has to wait too.
    pub backlog: usize,
}

impl Pipeline {
    /// Runs a method, and gives the number of losing positions. With no `pack`, it only counts.
    pub fn run<M: Method, T: Send>(
        self,
        method: &M,
        pack: Option<&Pack<'_, T>>,
        mut caller: Caller<'_, T>,
    ) -> Result<u64, Stop> {
        (caller.progress)(0.0)?;
        // Where the most is one, this leaves the threads out of the program.
        let threads = method.stages().min(self.threads.min(MOST_THREADS) as u64) as usize;
        let threaded = (threads > 1)
            .then(|| Self { threads, ..self }.run_on_threads(method, pack, &mut caller));
        threaded.flatten().unwrap_or_else(|| {
            let mut sink = Direct { pack, caller, work: method.work(), work_done: 0 };
            StageLink::ring(method.stages(), 1).map(|link| work(method, &link, &mut sink)).sum()
        })
    }

    /// Runs a method on as many of the threads as the system grants. `None` if it grants none.
    fn run_on_threads<M: Method, T: Send>(
        self,
        method: &M,
        pack: Option<&Pack<'_, T>>,
        caller: &mut Caller<'_, T>,
    ) -> Option<Result<u64, Stop>> {
        let shared = &Shared::default();
        thread::scope(|scope| {
            let spawn = |_| {
                // A place in the ring is known only once all the threads have started.
                let (link_sender, link_receiver) = mpsc::channel();
                let (pieces, queue) = mpsc::sync_channel(self.backlog);
                let worker = move || {
                    let link = link_receiver.recv().map_err(|_| Stop::Abandoned)?;
                    work(method, &link, &mut Queued { pack, pieces, shared })
                };
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                builder
                    .spawn_scoped(scope, worker)
                    .ok()
                    .map(|worker| (link_sender, (queue, worker)))
            };
            let (link_senders, (queues, workers)): (Vec<_>, (Vec<_>, Vec<_>)) =
                (0..self.threads).map_while(spawn).unzip();
            if workers.is_empty() {
                return None;
            }
            for (link, link_sender) in
                StageLink::ring(method.stages(), workers.len()).zip(link_senders)
            {
                let _ = link_sender.send(link);
            }
            let mut stop = collect_results(method, queues, shared, caller).err();
            shared.is_stopped.store(stop.is_some(), Relaxed);
            let mut count = 0;
            for worker in workers {
                match worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                    Ok(found) => count += found,
                    Err(cause) => stop = stop.max(Some(cause)),
                }
            }
            Some(stop.map_or(Ok(count), Err))
        })
    }
}

fn work<M: Method>(
    method: &M,
    link: &StageLink<M::Handoff>,
    sink: &mut dyn Sink,
) -> Result<u64, Stop> {
    let mut report = Report::new(sink);
    method.run(link, &mut report).map(|()| report.count)
}

/// Takes each stage's pieces in turn, from the queue of its worker.
fn collect_results<T>(
    method: &impl Method,
    queues: Vec<Receiver<Option<T>>>,
    shared: &Shared,
    caller: &mut Caller<'_, T>,
) -> Result<(), Stop> {
    let (work, mut reported) = (method.work(), Instant::now());
    for (_, queue) in (0..method.stages()).zip(queues.iter().cycle()) {
        loop {
            if reported.elapsed() >= PROGRESS_INTERVAL {
                reported = Instant::now();
                (caller.progress)(share(shared.work_done.load(Relaxed), work))?;
            }
            match queue.recv_timeout(PROGRESS_INTERVAL) {
                Ok(Some(piece)) => (caller.take)(piece)?,
                Ok(None) => break,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Stop::Abandoned),
            }
        }
    }
    Ok(())
}

fn share(done: u64, work: u64) -> f64 {
    (done as f64 / work as f64).min(1.0)
}

/// The sink of the calling thread when it works alone. It reads no clock, since WebAssembly
/// has none.
struct Direct<'a, 'c, T> {
    pack: Option<&'a Pack<'a, T>>,
    caller: Caller<'c, T>,
    work: u64,
    work_done: u64,
}

impl<T> Sink for Direct<'_, '_, T> {
    fn only_counts(&self) -> bool {
        self.pack.is_none()
    }

    fn batch(&mut self, found: &[u64]) -> Result<(), Stop> {
        self.pack.and_then(|pack| pack(found)).map_or(Ok(()), &mut self.caller.take)
    }

    fn advance(&mut self, work: u64) -> Result<(), Stop> {
        self.work_done += work;
        Ok((self.caller.progress)(share(self.work_done, self.work))?)
    }
}

#[derive(Default)]
struct Shared {
    work_done: AtomicU64,
    is_stopped: AtomicBool,
}

/// The sink of a worker thread. `None` in the queue ends a stage.
struct Queued<'a, T> {
    pack: Option<&'a Pack<'a, T>>,
    pieces: SyncSender<Option<T>>,
    shared: &'a Shared,
}

impl<T> Sink for Queued<'_, T> {
    fn only_counts(&self) -> bool {
        self.pack.is_none()
    }

    fn batch(&mut self, found: &[u64]) -> Result<(), Stop> {
        let Some(piece) = self.pack.and_then(|pack| pack(found)) else { return Ok(()) };
        self.pieces.send(Some(piece)).map_err(|_| Stop::Abandoned)
    }

    fn end_stage(&mut self) -> Result<(), Stop> {
        self.pieces.send(None).map_err(|_| Stop::Abandoned)
    }

    fn advance(&mut self, work: u64) -> Result<(), Stop> {
        self.shared.work_done.fetch_add(work, Relaxed);
        if self.shared.is_stopped.load(Relaxed) { Err(Stop::Abandoned) } else { Ok(()) }
    }
}
