//! The Python function `chomp.losing`. The solver reports positions through a callback, so it runs
//! on a thread of its own and sends them to the Python iterator through a channel.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::Instant;
use std::{mem, panic, vec};

use presolved::Cancelled;
use presolved::chomp::{Error, Position};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{IntoPyDict, PyCFunction, PyTuple};

use super::arrays;
use super::solving::Limits;
use crate::arguments::{self, MemoryLimit};
use crate::{errors, interrupt};

/// The number of row lengths in a full batch. It is large enough that waking a thread costs little
/// compared with building the batch's Python tuples.
const BATCH_LENGTHS: usize = 1 << 14;

/// The row lengths of some positions, one position after another.
type Batch = Vec<u64>;

/// The iterator that `losing` returns. Dropping it stops the solver.
#[pyclass(frozen, module = "presolved.chomp")]
pub struct Losing {
    /// The mutex lets several Python threads share the iterator.
    feed: Mutex<Option<Feed>>,
    rows: usize,
    memory_limit: MemoryLimit,
    /// The value of `FORKS` in the process that has the solver's thread.
    forks: u64,
}

struct Feed {
    receiver: Receiver<Result<Batch, Error>>,
    /// The solver's thread, or `None` once it has ended.
    thread: Option<JoinHandle<()>>,
    batch: vec::IntoIter<u64>,
}

/// The number of forks between the original process and this one. The iterator checks for a fork at
/// every item, and reading this is far quicker than asking the system for the process id.
static FORKS: AtomicU64 = AtomicU64::new(0);

/// Iterates over the losing positions that fit in a board: a size such as "3x300", or row lengths.
///
/// Each is a tuple with a length for every row of the board, and comes after all that fit inside
/// it. They are found as they are needed, and `numpy.asarray` takes them all.
/// `memory_limit` and `threads` are as for `ask`.
#[pyfunction]
#[pyo3(signature = (board, *, memory_limit=None, threads=None))]
pub fn losing(
    board: &Bound<'_, PyAny>,
    memory_limit: Option<&Bound<'_, PyAny>>,
    threads: Option<&Bound<'_, PyAny>>,
) -> PyResult<Losing> {
    let (py, rows) = (board.py(), arguments::rows(board)?);
    let (board, rows) = (arguments::board(&rows)?.clone(), rows.lengths().count());
    let limits = Limits::new(memory_limit, threads)?;
    let (sender, receiver) = mpsc::sync_channel(4);
    let thread = interrupt::spawn(move || list(&board, rows, limits, &sender))?;
    let mut feed = Feed { receiver, thread: Some(thread), batch: Batch::new().into_iter() };
    // We wait for the solver's first message, so that a board that does not fit in memory raises
    // its error from this call, and not from the first `next`.
    while !feed.receive(py)? {
        py.check_signals()?;
    }
    Ok(Losing {
        feed: Some(feed).into(),
        rows,
        memory_limit: limits.memory,
        forks: count_forks(py)?,
    })
}

/// Returns `FORKS`. The first call registers the hook that increments it in each child process.
fn count_forks(py: Python<'_>) -> PyResult<u64> {
    static IS_COUNTING: AtomicBool = AtomicBool::new(false);
    if cfg!(unix) && !IS_COUNTING.swap(true, Relaxed) {
        let count = PyCFunction::new_closure(py, None, None, |_, _| FORKS.fetch_add(1, Relaxed))?;
        let when = [("after_in_child", count)].into_py_dict(py)?;
        py.import("os")?.call_method("register_at_fork", (), Some(&when))?;
    }
    Ok(FORKS.load(Relaxed))
}

#[pymethods]
impl Losing {
    fn __iter__(losing: PyRef<'_, Self>) -> PyRef<'_, Self> {
        losing
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        self.take(py, |batch| PyTuple::new(py, batch.take(self.rows)))
    }

    /// `numpy.asarray` calls this. It takes all the positions that are left, one in each row.
    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Bound<'py, PyAny>>,
        #[expect(
            unused_variables,
            reason = "the array is new, whether or not a copy is asked for"
        )]
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (mut lengths, limit) = (Vec::new(), self.memory_limit.bytes());
        let mut append = |batch: &mut vec::IntoIter<u64>| {
            arrays::reserve(&mut lengths, batch.len(), limit)?;
            lengths.extend_from_slice(mem::take(batch).as_slice());
            Ok(())
        };
        while self.take(py, &mut append)?.is_some() {}
        let array = arrays::to_numpy(py, lengths, Some(self.rows))?;
        py.import("numpy")?.call_method1("asarray", (array, dtype))
    }
}

impl Losing {
    /// Waits until the current batch has positions, and calls `take` on it. Returns `None` when
    /// there are no more positions.
    fn take<T>(
        &self,
        py: Python<'_>,
        take: impl FnOnce(&mut vec::IntoIter<u64>) -> PyResult<T>,
    ) -> PyResult<Option<T>> {
        if self.is_forked() {
            return Err(PyRuntimeError::new_err(
                "this iterator's solver runs in the parent process; call chomp.losing again after the fork",
            ));
        }
        loop {
            let mut turn = self.feed.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner);
            match turn.as_mut() {
                Some(feed) if feed.batch.len() > 0 => return take(&mut feed.batch).map(Some),
                Some(feed) if feed.thread.is_some() => feed.receive(py)?,
                _ => return Ok(None),
            };
            // `list(...)` runs no Python code between items, so signals are handled only if we
            // check here. We unlock the mutex first, because a signal handler may use this iterator
            // too.
            drop(turn);
            py.check_signals()?;
        }
    }

    fn is_forked(&self) -> bool {
        self.forks != FORKS.load(Relaxed)
    }
}

impl Drop for Losing {
    fn drop(&mut self) {
        // A fork does not copy the solver's thread, which may have held the channel's lock at that
        // moment. Dropping the channel could then block for ever, so we leak it.
        if self.is_forked() {
            mem::forget(self.feed.get_mut().map(Option::take));
        }
    }
}

impl Feed {
    /// Waits a short while for the next batch or the end of the list, and says whether either came.
    fn receive(&mut self, py: Python<'_>) -> PyResult<bool> {
        let receiver = &mut self.receiver;
        match py.detach(move || receiver.recv_timeout(interrupt::INTERVAL)) {
            Ok(batch) => self.batch = batch.map_err(errors::of_chomp)?.into_iter(),
            Err(RecvTimeoutError::Timeout) => return Ok(false),
            // If the solver's thread panicked, we pass the panic on. Otherwise an incomplete list
            // would look complete.
            Err(RecvTimeoutError::Disconnected) => {
                if let Some(Err(cause)) = self.thread.take().map(JoinHandle::join) {
                    panic::resume_unwind(cause);
                }
            }
        }
        Ok(true)
    }
}

/// Runs the solver and sends the losing positions in batches. A batch is sent when it is full, and
/// also at intervals, even if it is empty. Once the iterator has been dropped, the next send fails,
/// which stops the solver.
fn list(board: &Position, rows: usize, limits: Limits, sender: &SyncSender<Result<Batch, Error>>) {
    let batch = RefCell::new(Batch::new());
    let send = || {
        let full = batch.replace(Batch::with_capacity(BATCH_LENGTHS + rows));
        sender.send(Ok(full)).map_err(|_| Cancelled)
    };
    let mut last_sent = Instant::now();
    let mut solver = limits.solver().on_progress(|_| {
        if last_sent.elapsed() >= interrupt::INTERVAL {
            send()?;
            last_sent = Instant::now();
        }
        Ok(())
    });
    let listed = solver.for_each_losing(board, |lengths| {
        let is_full = {
            let mut batch = batch.borrow_mut();
            batch.extend((0..rows).map(|row| lengths.get(row).copied().unwrap_or(0)));
            batch.len() >= BATCH_LENGTHS
        };
        if is_full && send().is_err() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    _ = sender.send(listed.map(|()| batch.take()));
}
