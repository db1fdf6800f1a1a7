//! `chomp.ask`, and the analysts that it keeps between calls.

use std::cell::Cell;

use presolved::chomp::{Analysis, Analyst, Error, Rows, Solver};
use pyo3::prelude::*;

use super::answer::Answer;
use super::solving::Limits;
use crate::{arguments, errors};

thread_local! {
    /// One for calls without `values`, and one for calls with it. No thread waits for another's.
    static ANALYSTS: [Cell<Option<Box<Analyst<'static>>>>; 2] = const { [const { Cell::new(None) }; 2] };
}

/// Says who wins a position, and how.
///
/// `rows` is the row lengths, bottom row first, or a size such as "4x7".
///
/// The plies and the Grundy value are worked out where that is quick. With `values`, they are
/// worked out however long it takes. `memory_limit` is in bytes, and by default is what is free.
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
    let first_try = limits.run(py, |solver| match analyse(&rows, values, solver) {
        Err(error) if error.is_lack_of_memory() => Ok(None),
        analysis => analysis.map(Some),
    })?;
    if let Some(analysis) = first_try {
        return Ok(Answer(analysis));
    }
    // The boards that were kept may hold the memory that is lacking.
    ANALYSTS.with(|analysts| analysts.iter().for_each(|analyst| analyst.set(None)));
    limits.run(py, |solver| analyse(&rows, values, solver)).map(Answer)
}

fn analyse(rows: &Rows, values: bool, solver: Solver<'static>) -> Result<Analysis, Error> {
    with_analyst(values, |analyst| {
        analyst.set_solver(solver);
        analyst.analyse(rows.clone())
    })
}

/// The analyst is taken out meanwhile, since a signal handler may call `ask` too.
fn with_analyst<T>(values: bool, work: impl FnOnce(&mut Analyst<'static>) -> T) -> T {
    ANALYSTS.with(|analysts| {
        let slot = &analysts[usize::from(values)];
        let mut analyst = slot.take().unwrap_or_else(|| {
            // Each call that must solve brings a solver of its own.
            let analyst = Analyst::new(Solver::new(0));
            Box::new(if values { analyst.with_values() } else { analyst })
        });
        let result = work(&mut analyst);
        slot.set(Some(analyst));
        result
    })
}
