//! `chomp.ask`, and the analyst that it keeps between calls.

use std::cell::Cell;

use presolved::chomp::{Analyst, Solver, WithValues};
use pyo3::prelude::*;

use super::answer::Answer;
use super::solving::Limits;
use crate::{arguments, errors};

thread_local! {
    /// No thread waits for another's analyst.
    static ANALYST: Cell<Option<Box<Analyst<'static>>>> = const { Cell::new(None) };
}

/// Says who wins a position, and how.
///
/// `rows` is the row lengths, bottom row first, or a size such as "4x7".
///
/// The plies and the Grundy value are worked out where that takes a few milliseconds. With
/// `values`, they are worked out however long it takes.
/// `memory_limit` is in bytes, and by default is what is free.
/// `threads` is by default one for each core.
///
/// Each thread keeps the last board that it solved, so a plain loop of calls is fast.
///
/// Raises `ValueError` if the rows are no position, and `MemoryError` if it does not fit.
#[pyfunction]
#[pyo3(signature = (rows, *, values=false, memory_limit=None, threads=None))]
pub fn ask(
    rows: &Bound<'_, PyAny>,
    values: bool,
    memory_limit: Option<&Bound<'_, PyAny>>,
    threads: Option<&Bound<'_, PyAny>>,
) -> PyResult<Answer> {
    let (py, rows) = (rows.py(), arguments::rows(rows)?);
    let limits = Limits::new(memory_limit, threads)?;
    // A lookup takes less time than releasing the lock, or than measuring the free memory.
    let known = with_analyst(values, |analyst| analyst.look_up(&rows)).map_err(errors::of_chomp)?;
    if let Some(analysis) = known {
        return Ok(Answer(analysis));
    }
    let analysis = limits.run(py, |solver| {
        with_analyst(values, |analyst| {
            analyst.set_solver(solver);
            analyst.analyse(rows)
        })
    });
    analysis.map(Answer)
}

/// The analyst is taken out meanwhile, since a signal handler may call `ask` too.
fn with_analyst<T>(values: bool, work: impl FnOnce(&mut Analyst<'static>) -> T) -> T {
    // Each call that must solve brings a solver of its own.
    let mut analyst = ANALYST.take().unwrap_or_else(|| Box::new(Analyst::new(Solver::new(0))));
    analyst.set_values(if values { WithValues::Always } else { WithValues::IfInstant });
    let result = work(&mut analyst);
    ANALYST.set(Some(analyst));
    result
}
