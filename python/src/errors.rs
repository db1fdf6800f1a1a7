//! Converts each of the library's errors to the right class of Python exception, and keeps the
//! library's message.

use std::fmt::Display;
use std::io;
use std::path::Path;

use presolved::chomp::{self, TableFault};
use presolved::tromino;
use pyo3::exceptions::{PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(presolved.tromino, Undecided);

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn of_chomp(error: chomp::Error) -> PyErr {
    match error {
        _ if error.is_lack_of_memory() => PyMemoryError::new_err(error.to_string()),
        chomp::Error::SavedTable(TableFault::Unreadable(kind)) => {
            io::Error::new(kind, error.to_string()).into()
        }
        chomp::Error::NoValues => value_error(format_args!("{error}; solve it with values=True")),
        _ => value_error(error),
    }
}

pub fn of_tromino(error: tromino::Error) -> PyErr {
    match error {
        tromino::Error::OutOfMemory { .. } | tromino::Error::MemoryLimit { .. } => {
            PyMemoryError::new_err(error.to_string())
        }
        tromino::Error::Undecided { .. } => Undecided::new_err(error.to_string()),
        _ => value_error(error),
    }
}

/// Raises `MemoryError` if `needed` bytes exceed `limit`. `work` says in the message what needs
/// them.
pub fn check_memory(work: &str, needed: u64, limit: u64) -> PyResult<()> {
    if needed <= limit {
        return Ok(());
    }
    Err(PyMemoryError::new_err(format!(
        "{work} needs at least {needed} bytes of memory, and the limit is {limit}"
    )))
}

/// Converts an error from a file operation. On Unix, an error from the system becomes an `OSError`
/// with `errno` and `filename` set, as Python's own file functions raise.
pub fn of_file(py: Python<'_>, error: io::Error, path: &Path) -> PyErr {
    if let Some(fault) = error.get_ref().and_then(|cause| cause.downcast_ref::<TableFault>()) {
        return of_chomp((*fault).into());
    }
    let Some(code) = error.raw_os_error().filter(|_| cfg!(unix)) else { return error.into() };
    match py.import("os").and_then(|os| os.call_method1("strerror", (code,))) {
        Ok(text) => PyOSError::new_err((code, text.unbind(), path.as_os_str().to_owned())),
        Err(error) => error,
    }
}
