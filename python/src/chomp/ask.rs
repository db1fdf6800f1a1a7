//! `chomp.ask`, and the analyst that it keeps between calls.

use std::cell::Cell;

use presolved::chomp::{Analyst, Solver, WithValues};
use pyo3::prelude::*;

use super::answer::Answer;
use super::solving::Limits;
use crate::{arguments, errors};

thread_local! {
    /// Each thread has its own analyst, so that no thread has to wait for another.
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
    // We try a lookup first, because it takes less time than releasing the GIL or measuring the
    // free memory, which solving needs.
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

/// Runs `work` with this thread's analyst. The analyst is moved out of `ANALYST` for the duration,
/// because a signal handler may call `ask` again in the middle of the work.
fn with_analyst<T>(values: bool, work: impl FnOnce(&mut Analyst<'static>) -> T) -> T {
    // This solver is a placeholder. A call that needs to solve sets its own first.
    let mut analyst = ANALYST.take().unwrap_or_else(|| Box::new(Analyst::new(Solver::new(0))));
    analyst.set_values(if values { WithValues::Always } else { WithValues::IfInstant });
    let result = work(&mut analyst);
    ANALYST.set(Some(analyst));
    result
}
