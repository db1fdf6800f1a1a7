//! Runs a method's stages, on the calling thread or as a relay of worker threads.
//!
//! A stage needs only what the one before it hands on, piece by piece and in order. So workers
//! sit in a ring and take the stages in turn, and every baton has one owner at a time. The
//! calling thread hears the workers in the same turn, which puts what they find in order.

pub mod report;

use std::iter::StepBy;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use report::{Halt, Outlet, Report};

/// How often the calling thread reports progress while workers solve.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Each thread adds memory, and a relay of more would mostly wait. WebAssembly has no threads.
pub const MOST_THREADS: usize = if cfg!(target_family = "wasm") { 1 } else { 64 };

/// A worker's stack. Unoptimised code keeps every inlined vector there, and needs about half.
pub const STACK_BYTES: usize = 1 << 20;

/// A way to find the losing positions, in stages.
pub trait Method: Sync {
    /// What one stage hands to the next, which must receive all of it.
    type Baton: Send;

    fn stages(&self) -> u64;
    /// The sum of what the stages pass to [`Report::advance`].
    fn work(&self) -> u64;
    /// Runs the relay's stages, and ends each with [`Report::end_stage`].
    fn run(&self, relay: &Relay<Self::Baton>, report: &mut Report<'_>) -> Result<(), Halt>;
}

/// A worker's place in the ring.
pub struct Relay<T> {
    stages: StepBy<Range<u64>>,
    inbox: Receiver<T>,
    outbox: Sender<T>,
}

impl<T> Relay<T> {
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

    pub fn receive(&self) -> Result<T, Halt> {
        self.inbox.recv().map_err(|_| Halt::Abandoned)
    }

    pub fn hand_on(&self, baton: T) {
        // A worker that has left wants no more batons.
        let _ = self.outbox.send(baton);
    }
}

/// Turns a batch of what a stage found into a piece for the calling thread, if it is worth one.
pub type Pack<'a, T> = dyn Fn(&[u64]) -> Option<T> + Sync + 'a;

/// What the calling thread does during a run.
pub struct Caller<'a, T> {
    /// Takes the pieces, in order.
    pub take: &'a mut dyn FnMut(T) -> Result<(), Halt>,
    /// Hears the share of the work that is done.
    pub watch: &'a mut dyn FnMut(f64) -> Result<(), Halt>,
}

#[derive(Clone, Copy)]
pub struct Crew {
    pub threads: usize,
    /// The pieces that a worker may have waiting before it has to wait too.
    pub backlog: usize,
    /// No losing position is wanted, so none is put in a batch.
    pub only_counts: bool,
}

impl Crew {
    /// Runs a method, and gives the number of losing positions.
    pub fn run<M: Method, T: Send>(
        self,
        method: &M,
        pack: &Pack<'_, T>,
        mut caller: Caller<'_, T>,
    ) -> Result<u64, Halt> {
        (caller.watch)(0.0)?;
        // Where the most is one, this leaves the relay out of the program.
        let threads = method.stages().min(self.threads.min(MOST_THREADS) as u64) as usize;
        let relayed =
            (threads > 1).then(|| Self { threads, ..self }.relay(method, pack, &mut caller));
        relayed.flatten().unwrap_or_else(|| {
            let mut outlet = Direct { pack, caller, work: method.work(), work_done: 0 };
            Relay::ring(method.stages(), 1)
                .map(|relay| self.work(method, &relay, &mut outlet))
                .sum()
        })
    }

    /// Runs a method on as many of the threads as the system grants. `None` if it grants none.
    fn relay<M: Method, T: Send>(
        self,
        method: &M,
        pack: &Pack<'_, T>,
        caller: &mut Caller<'_, T>,
    ) -> Option<Result<u64, Halt>> {
        let shared = &Shared::default();
        thread::scope(|scope| {
            let spawn = |_| {
                // A place in the ring is known only once all the threads have started.
                let (seat, seated) = mpsc::channel();
                let (pieces, line) = mpsc::sync_channel(self.backlog);
                let worker = move || {
                    let relay = seated.recv().map_err(|_| Halt::Abandoned)?;
                    self.work(method, &relay, &mut Queued { pack, pieces, shared })
                };
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                builder.spawn_scoped(scope, worker).ok().map(|worker| (seat, (line, worker)))
            };
            let (seats, (lines, workers)): (Vec<_>, (Vec<_>, Vec<_>)) =
                (0..self.threads).map_while(spawn).unzip();
            if workers.is_empty() {
                return None;
            }
            for (relay, seat) in Relay::ring(method.stages(), workers.len()).zip(seats) {
                let _ = seat.send(relay);
            }
            let mut halt = listen(method, lines, shared, caller).err();
            shared.is_halted.store(halt.is_some(), Relaxed);
            let mut count = 0;
            for worker in workers {
                match worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                    Ok(found) => count += found,
                    Err(cause) => halt = halt.max(Some(cause)),
                }
            }
            Some(halt.map_or(Ok(count), Err))
        })
    }

    fn work<M: Method>(
        self,
        method: &M,
        relay: &Relay<M::Baton>,
        outlet: &mut dyn Outlet,
    ) -> Result<u64, Halt> {
        let mut report = Report::new(outlet, self.only_counts);
        method.run(relay, &mut report).map(|()| report.count)
    }
}

/// Takes each stage's pieces in turn, from the line of its worker.
fn listen<T>(
    method: &impl Method,
    lines: Vec<Receiver<Option<T>>>,
    shared: &Shared,
    caller: &mut Caller<'_, T>,
) -> Result<(), Halt> {
    let (work, mut watched) = (method.work(), Instant::now());
    for (_, line) in (0..method.stages()).zip(lines.iter().cycle()) {
        loop {
            if watched.elapsed() >= PROGRESS_INTERVAL {
                watched = Instant::now();
                (caller.watch)(share(shared.work_done.load(Relaxed), work))?;
            }
            match line.recv_timeout(PROGRESS_INTERVAL) {
                Ok(Some(piece)) => (caller.take)(piece)?,
                Ok(None) => break,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Halt::Abandoned),
            }
        }
    }
    Ok(())
}

fn share(done: u64, work: u64) -> f64 {
    (done as f64 / work as f64).min(1.0)
}

/// The outlet of the calling thread when it works alone. It reads no clock, since WebAssembly
/// has none.
struct Direct<'a, 'c, T> {
    pack: &'a Pack<'a, T>,
    caller: Caller<'c, T>,
    work: u64,
    work_done: u64,
}

impl<T> Outlet for Direct<'_, '_, T> {
    fn batch(&mut self, found: &[u64]) -> Result<(), Halt> {
        (self.pack)(found).map_or(Ok(()), &mut self.caller.take)
    }

    fn end_stage(&mut self) -> Result<(), Halt> {
        Ok(())
    }

    fn advance(&mut self, work: u64) -> Result<(), Halt> {
        self.work_done += work;
        (self.caller.watch)(share(self.work_done, self.work))
    }
}

#[derive(Default)]
struct Shared {
    work_done: AtomicU64,
    is_halted: AtomicBool,
}

/// The outlet of a worker thread. `None` in the queue ends a stage.
struct Queued<'a, T> {
    pack: &'a Pack<'a, T>,
    pieces: SyncSender<Option<T>>,
    shared: &'a Shared,
}

impl<T> Outlet for Queued<'_, T> {
    fn batch(&mut self, found: &[u64]) -> Result<(), Halt> {
        let Some(piece) = (self.pack)(found) else { return Ok(()) };
        self.pieces.send(Some(piece)).map_err(|_| Halt::Abandoned)
    }

    fn end_stage(&mut self) -> Result<(), Halt> {
        self.pieces.send(None).map_err(|_| Halt::Abandoned)
    }

    fn advance(&mut self, work: u64) -> Result<(), Halt> {
        self.shared.work_done.fetch_add(work, Relaxed);
        if self.shared.is_halted.load(Relaxed) { Err(Halt::Abandoned) } else { Ok(()) }
    }
}
