//! `chomp.losing`. The solver calls a visitor, so it runs on a thread that feeds the iterator.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::JoinHandle;
use std::time::Instant;
use std::{mem, panic};

use presolved::Cancelled;
use presolved::chomp::{Error, Position};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::solving::Limits;
use crate::{arguments, errors, interrupt};

/// The row lengths in a full batch: enough that waking a thread costs little beside the tuples.
const BATCH_LENGTHS: usize = 1 << 14;

/// The row lengths of some positions, one position after another.
type Batch = Vec<u64>;

/// The iterator that `losing` returns. Dropping it stops the solver.
#[pyclass(module = "presolved.chomp")]
pub struct Losing {
    /// The mutex only makes the class `Sync`, as Python requires.
    receiver: Mutex<Receiver<Result<Batch, Error>>>,
    thread: Option<JoinHandle<()>>,
    batch: std::vec::IntoIter<u64>,
    rows: usize,
}

/// Iterates over the losing positions that fit in a board: a size such as "3x300", or row lengths.
///
/// Each is a tuple with a length for every row of the board, and comes after all that fit inside
/// it. They are found as they are needed. `memory_limit` and `threads` are as for `ask`.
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
    let (sender, receiver) = mpsc::sync_channel(1);
    let thread = interrupt::spawn(move || list(&board, rows, limits, &sender))?;
    let mut losing = Losing {
        receiver: receiver.into(),
        thread: Some(thread),
        batch: Batch::new().into_iter(),
        rows,
    };
    // A board that does not fit is refused here, and not at the first item.
    losing.receive(py)?;
    Ok(losing)
}

#[pymethods]
impl Losing {
    fn __iter__(losing: PyRef<'_, Self>) -> PyRef<'_, Self> {
        losing
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        while self.batch.len() == 0 {
            // `list(...)` runs no Python between items, so nothing else would see a signal.
            py.check_signals()?;
            if !self.receive(py)? {
                return Ok(None);
            }
        }
        PyTuple::new(py, self.batch.by_ref().take(self.rows)).map(Some)
    }
}

impl Losing {
    /// Waits for the next batch, and says whether there was one.
    fn receive(&mut self, py: Python<'_>) -> PyResult<bool> {
        let receiver = self.receiver.get_mut().expect("the mutex is never locked");
        let Some(batch) = interrupt::receive(py, receiver)? else {
            // A panic must not pass for the end of the list.
            if let Some(Err(cause)) = self.thread.take().map(JoinHandle::join) {
                panic::resume_unwind(cause);
            }
            return Ok(false);
        };
        self.batch = batch.map_err(errors::of_chomp)?.into_iter();
        Ok(true)
    }
}

/// Sends a batch when it is full, and at intervals even if it is empty. A send fails once the
/// iterator is dropped, which ends the work.
fn list(board: &Position, rows: usize, limits: Limits, sender: &SyncSender<Result<Batch, Error>>) {
    let batch = RefCell::new(Batch::new());
    let send = || sender.send(Ok(mem::take(&mut batch.borrow_mut()))).map_err(|_| Cancelled);
    let mut last_sent = Instant::now();
    let mut solver = limits.solver().on_progress(|_| {
        if last_sent.elapsed() >= interrupt::INTERVAL {
            send()?;
            last_sent = Instant::now();
        }
        Ok(())
    });
    let listed = solver.for_each_losing(board, |lengths| {
        let padded = (0..rows).map(|row| lengths.get(row).copied().unwrap_or(0));
        batch.borrow_mut().extend(padded);
        let is_full = batch.borrow().len() >= BATCH_LENGTHS;
        if is_full && send().is_err() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    _ = sender.send(listed.map(|()| batch.take()));
}
