//! Runs tasks that depend on one another. Of the tasks that are ready, the one with the lowest
//! number runs first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::{Scope, ThreadPool};

use super::PROGRESS_INTERVAL;
use crate::chomp::solver::output::Stop;

/// Tasks that are numbered so that each waits only for earlier ones.
pub trait Tasks: Sync {
    /// What a thread needs to run a task, and can use again for later tasks.
    type Workspace: Send;

    fn count(&self) -> usize;
    /// The highest-numbered unfinished task that `task` depends on, or `None` if `task` is ready.
    fn blocker(&self, task: usize) -> Option<usize>;
    fn new_workspace(&self) -> Result<Self::Workspace, Stop>;
    fn run_task(&self, task: usize, workspace: &mut Self::Workspace) -> Result<(), Stop>;
}

/// Runs every task, on the pool or else on the calling thread. The calling thread calls `poll`
/// after each task, and at least once in a `PROGRESS_INTERVAL`.
pub fn run(
    tasks: &impl Tasks,
    pool: Option<&ThreadPool>,
    mut poll: impl FnMut() -> Result<(), Stop>,
) -> Result<(), Stop> {
    if let Some(pool) = pool {
        return run_on(pool, tasks, poll);
    }
    let mut workspace = tasks.new_workspace()?;
    (0..tasks.count())
        .try_for_each(|task| tasks.run_task(task, &mut workspace).and_then(|()| poll()))
}

fn run_on<T: Tasks>(
    pool: &ThreadPool,
    tasks: &T,
    mut poll: impl FnMut() -> Result<(), Stop>,
) -> Result<(), Stop> {
    let queues = Queues {
        ready: BinaryHeap::new(),
        waiting: vec![Vec::new(); tasks.count()],
        idle: Vec::new(),
    };
    let schedule =
        Schedule { tasks, queues: Mutex::new(queues), is_stopped: AtomicBool::new(false) };
    let (sender, results) = mpsc::channel();
    pool.in_place_scope(|scope| {
        schedule.enqueue(0..tasks.count(), scope, sender);
        // Each spawned task has a sender, so the channel closes when the last has ended.
        let polled = std::iter::from_fn(|| match results.recv_timeout(PROGRESS_INTERVAL) {
            Ok(result) => Some(result),
            Err(RecvTimeoutError::Timeout) => Some(Ok(())),
            Err(RecvTimeoutError::Disconnected) => None,
        })
        .try_for_each(|result| result.and_then(|()| poll()));
        schedule.is_stopped.store(true, Relaxed);
        polled
    })
}

struct Schedule<'a, T: Tasks> {
    tasks: &'a T,
    queues: Mutex<Queues<T::Workspace>>,
    is_stopped: AtomicBool,
}

struct Queues<W> {
    ready: BinaryHeap<Reverse<usize>>,
    /// For each task, the tasks that it blocks. They are checked again when it finishes.
    waiting: Vec<Vec<usize>>,
    /// The workspaces that no running task is using.
    idle: Vec<W>,
}

type Results = Sender<Result<(), Stop>>;

impl<T: Tasks> Schedule<'_, T> {
    fn queues(&self) -> MutexGuard<'_, Queues<T::Workspace>> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Spawns each of `tasks` that is ready, and adds each of the others to its blocker's waiting
    /// list. A finished blocker takes that list under the lock that is held here during the check,
    /// so no task can be left waiting for one that has already finished.
    fn enqueue<'s>(
        &'s self,
        tasks: impl IntoIterator<Item = usize>,
        scope: &Scope<'s>,
        results: Results,
    ) {
        for task in tasks {
            let mut queues = self.queues();
            match self.tasks.blocker(task) {
                Some(blocker) => queues.waiting[blocker].push(task),
                None => {
                    queues.ready.push(Reverse(task));
                    let results = results.clone();
                    scope.spawn(move |scope| self.run_earliest(scope, results));
                }
            }
        }
    }

    fn run_earliest<'s>(&'s self, scope: &Scope<'s>, results: Results) {
        let mut queues = self.queues();
        let Some(Reverse(task)) = queues.ready.pop().filter(|_| !self.is_stopped.load(Relaxed))
        else {
            return;
        };
        let idle = queues.idle.pop();
        drop(queues);
        let result =
            idle.map_or_else(|| self.tasks.new_workspace(), Ok).and_then(|mut workspace| {
                self.tasks.run_task(task, &mut workspace)?;
                let mut queues = self.queues();
                queues.idle.push(workspace);
                Ok(std::mem::take(&mut queues.waiting[task]))
            });
        _ = results.send(result.as_ref().map(drop).map_err(|&stop| stop));
        self.enqueue(result.unwrap_or_default(), scope, results);
    }
}
