//! Runs the solver within the caller's limits.

use std::num::NonZeroUsize;

use presolved::chomp::{Error, Solver};
use pyo3::prelude::*;

use crate::arguments::{self, MemoryLimit};
use crate::{errors, interrupt};

/// The arguments `memory_limit` and `threads`.
#[derive(Clone, Copy)]
pub struct Limits {
    pub memory: MemoryLimit,
    threads: Option<NonZeroUsize>,
}

impl Limits {
    pub fn new(
        memory_limit: Option<&Bound<'_, PyAny>>,
        threads: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let threads = threads.map(|threads| arguments::number(threads, "threads")).transpose()?;
        Ok(Self { memory: MemoryLimit::new(memory_limit)?, threads })
    }

    pub fn solver<'a>(self) -> Solver<'a> {
        let solver = Solver::new(self.memory.bytes());
        match self.threads {
            Some(threads) => solver.threads(threads),
            None => solver,
        }
    }

    /// Calls `work` with a solver that Ctrl-C can stop. The GIL is released while the work runs.
    pub fn run<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce(Solver<'static>) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        interrupt::cancellable(py, |signals| {
            work(self.solver().on_progress(move |_| signals.check()))
        })?
        .map_err(errors::of_chomp)
    }
}

/// The number of losing positions that fit in a board: a size such as "3x300", or row lengths.
///
/// `memory_limit` and `threads` are as for `ask`.
#[pyfunction]
#[pyo3(signature = (board, *, memory_limit=None, threads=None))]
pub fn count_losing(
    board: &Bound<'_, PyAny>,
    memory_limit: Option<&Bound<'_, PyAny>>,
    threads: Option<&Bound<'_, PyAny>>,
) -> PyResult<u64> {
    let rows = arguments::rows(board)?;
    let position = arguments::board(&rows)?;
    Limits::new(memory_limit, threads)?.run(board.py(), |mut it| it.count_losing(position))
}

/// Every winning first bite of every rectangle that fits in a size, such as "10x14".
///
/// Each is (rows, columns, column, row): the rectangle, and then the bite.
/// `memory_limit` and `threads` are as for `ask`.
#[pyfunction]
#[pyo3(signature = (size, *, memory_limit=None, threads=None))]
pub fn openings(
    size: &Bound<'_, PyAny>,
    memory_limit: Option<&Bound<'_, PyAny>>,
    threads: Option<&Bound<'_, PyAny>>,
) -> PyResult<Vec<(u64, u64, u64, u64)>> {
    let (py, size) = (size.py(), arguments::size(size)?);
    let openings = Limits::new(memory_limit, threads)?.run(py, |mut it| it.openings(size))?;
    let bites = openings.bites.into_iter();
    Ok(bites.map(|(size, bite)| (size.rows(), size.columns(), bite.column(), bite.row())).collect())
}
