//! Runs a sequence of stages, each of which depends only on the messages that the previous stage
//! sends it.
//!
//! A stage can start before the previous one ends. So the threads take the stages in rotation, each
//! with a channel to the next thread, and the calling thread collects their results in stage order.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use rayon::ThreadPool;

use super::PROGRESS_INTERVAL;
use crate::chomp::solver::method::Resources;
use crate::chomp::solver::output::{BATCH_BYTES, Output, Stop};

/// The number of result batches that a thread may always queue for the calling thread, so that it
/// need not block after each batch.
pub const LEAST_BACKLOG: u64 = 8;

/// Work that is done in stages.
pub trait Stages: Sync {
    /// What a thread needs to run a stage, and can use again for its later stages.
    type Workspace;
    /// What a stage sends to the next stage, which must receive every message.
    type Message: Send;

    fn count(&self) -> usize;
    fn new_workspace(&self) -> Result<Self::Workspace, Stop>;
    fn run_stage(
        &self,
        stage: usize,
        workspace: &mut Self::Workspace,
        link: &Link<Self::Message>,
        output: &mut Output<'_>,
    ) -> Result<(), Stop>;
}

/// A stage's channels from the stage before it, and to the one after it.
pub struct Link<T> {
    inbox: Receiver<T>,
    outbox: Sender<T>,
}

impl<T> Link<T> {
    /// A link for each thread. The last thread sends to the first.
    fn ring(threads: usize) -> impl Iterator<Item = Self> {
        let (mut outboxes, inboxes): (Vec<_>, Vec<_>) =
            (0..threads).map(|_| mpsc::channel()).unzip();
        outboxes.rotate_left(1);
        inboxes.into_iter().zip(outboxes).map(|(inbox, outbox)| Self { inbox, outbox })
    }

    pub fn receive(&self) -> Result<T, Stop> {
        self.inbox.recv().map_err(|_| Stop::Abandoned)
    }

    pub fn send(&self, message: T) {
        // Sending fails only if the receiving thread has exited, and then it needs no more
        // messages.
        _ = self.outbox.send(message);
    }
}

/// Runs every stage. The output gets their losing positions in stage order.
pub fn run(
    stages: &impl Stages,
    resources: &Resources,
    output: &mut Output<'_>,
) -> Result<(), Stop> {
    if let Some(pool) = &resources.pool {
        // Results are collected in stage order, so a thread keeps pace with the previous one only
        // if it can queue a whole stage's batches. One stage's batches take less than a quarter of
        // the planned memory, so the queues are allowed at most that much extra.
        let spare_bytes =
            (resources.memory_limit - resources.planned_bytes).min(resources.planned_bytes / 4);
        let backlog = LEAST_BACKLOG + spare_bytes / pool.current_num_threads() as u64 / BATCH_BYTES;
        return run_on(pool, backlog as usize, stages, output);
    }
    let (outbox, inbox) = mpsc::channel();
    let (link, mut workspace) = (Link { inbox, outbox }, stages.new_workspace()?);
    (0..stages.count()).try_for_each(|stage| {
        stages.run_stage(stage, &mut workspace, &link, output)?;
        output.end_batch()
    })
}

/// What a thread queues for the calling thread.
enum Queued {
    Batch(Vec<u64>),
    EndOfStage,
}

fn run_on<S: Stages>(
    pool: &ThreadPool,
    backlog: usize,
    stages: &S,
    output: &mut Output<'_>,
) -> Result<(), Stop> {
    let (threads, select) = (pool.current_num_threads(), output.select);
    let (unreported_work, is_stopped) = (AtomicU64::new(0), AtomicBool::new(false));

    // Runs one thread's stages, and gives its number of losing positions.
    let work = |first_stage: usize, link: Link<S::Message>, queue: SyncSender<Queued>| {
        let send = |queued| queue.send(queued).map_err(|_| Stop::Abandoned);
        let mut on_batch = |batch| send(Queued::Batch(batch));
        let mut on_work = |work| {
            unreported_work.fetch_add(work, Relaxed);
            if is_stopped.load(Relaxed) { Err(Stop::Abandoned) } else { Ok(()) }
        };
        let mut output = Output::new(select, &mut on_batch, &mut on_work);
        let mut workspace = stages.new_workspace()?;
        for stage in (first_stage..stages.count()).step_by(threads) {
            stages.run_stage(stage, &mut workspace, &link, &mut output)?;
            output.end_batch()?;
            send(Queued::EndOfStage)?;
        }
        Ok(output.count)
    };

    let (senders, queues): (Vec<_>, Vec<_>) =
        (0..threads).map(|_| mpsc::sync_channel(backlog)).unzip();
    let channels = Mutex::new(Link::ring(threads).zip(senders).enumerate());
    let (result_sender, results) = mpsc::channel::<Result<u64, Stop>>();
    let collected = pool.in_place_scope(|scope| {
        // The stages wait for one another, so each sequence of them needs its own thread. A
        // broadcast guarantees that, since it runs the closure once on every thread of the pool.
        scope.spawn_broadcast(|_, _| {
            let own = channels.lock().unwrap_or_else(PoisonError::into_inner).next();
            let (first_stage, (link, queue)) = own.expect("there are channels for each thread");
            _ = result_sender.send(work(first_stage, link, queue));
        });
        let collected = collect(stages.count(), queues, &unreported_work, output);
        is_stopped.store(collected.is_err(), Relaxed);
        collected
    });

    let mut stop = collected.err();
    for result in results.try_iter() {
        match result {
            Ok(count) => output.count += count,
            Err(cause) => stop = stop.max(Some(cause)),
        }
    }
    stop.map_or(Ok(()), Err)
}

/// Passes on each stage's batches in turn, from the queue of its thread.
fn collect(
    stages: usize,
    queues: Vec<Receiver<Queued>>,
    unreported_work: &AtomicU64,
    output: &mut Output<'_>,
) -> Result<(), Stop> {
    let mut reported = Instant::now();
    for queue in queues.iter().cycle().take(stages) {
        loop {
            if reported.elapsed() >= PROGRESS_INTERVAL {
                reported = Instant::now();
                output.report_work(unreported_work.swap(0, Relaxed))?;
            }
            match queue.recv_timeout(PROGRESS_INTERVAL) {
                Ok(Queued::Batch(batch)) => output.pass_on(batch)?,
                Ok(Queued::EndOfStage) => break,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Stop::Abandoned),
            }
        }
    }
    Ok(())
}
