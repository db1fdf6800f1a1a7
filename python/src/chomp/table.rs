//! `chomp.Table`: a board that was solved here, or loaded from a file.

use std::fs::File;
use std::io::{self, BufWriter, Cursor, Write};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use presolved::OutputFile;
use presolved::chomp::{Solution, TableFile};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::sync::MutexExt;
use pyo3::types::{PyBytes, PyType};

use super::answer::Answer;
use super::solving::Limits;
use crate::interrupt::{self, HeldSignals, Signals};
use crate::{arguments, errors};

/// The answers to every position that fits in a board, from `solve` or `load`.
#[pyclass(frozen, module = "presolved.chomp")]
pub struct Table {
    content: Content,
    /// The call that made it, for `repr`.
    origin: String,
}

enum Content {
    Solved(Solution),
    Loaded(Mutex<TableFile>),
}

/// What is pickled: the bytes of a saved table, and the origin.
type State<'py> = (Bound<'py, PyBytes>, String);

/// Solves every position that fits in a board: a size such as "6x13", or row lengths.
///
/// With `values`, the table has plies and Grundy values too, which take far more memory.
/// `memory_limit` and `threads` are as for `ask`.
#[pyfunction]
#[pyo3(signature = (board, *, values=false, memory_limit=None, threads=None))]
pub fn solve(
    board: &Bound<'_, PyAny>,
    values: bool,
    memory_limit: Option<&Bound<'_, PyAny>>,
    threads: Option<&Bound<'_, PyAny>>,
) -> PyResult<Table> {
    let rows = arguments::rows(board)?;
    let position = arguments::board(&rows)?;
    let solution = Limits::new(memory_limit, threads)?.run(board.py(), |mut solver| {
        if values { solver.solve_with_values(position) } else { solver.solve(position) }
    })?;
    let origin = format!("of {}{}", board.repr()?, if values { ", with values" } else { "" });
    Ok(Table { content: Content::Solved(solution), origin })
}

/// Opens a table that `Table.save` or `presolved chomp solve` wrote.
///
/// The file stays open, and a lookup reads only the pages that it needs. Raises `OSError` if it
/// cannot be read, and `ValueError` if it is no table or is damaged.
#[pyfunction]
pub fn load(py: Python<'_>, path: PathBuf) -> PyResult<Table> {
    let file = py.detach(|| File::open(&path)).map_err(|it| errors::of_file(py, it, &path))?;
    let table = py.detach(|| TableFile::open(file)).map_err(errors::of_chomp)?;
    let origin = format!("from {}", path.as_os_str().into_pyobject(py)?.repr()?);
    Ok(Table { content: Content::Loaded(Mutex::new(table)), origin })
}

#[pymethods]
impl Table {
    /// Looks up a position. Raises `ValueError` if it fits the board in neither orientation.
    fn ask(&self, rows: &Bound<'_, PyAny>) -> PyResult<Answer> {
        let (py, rows) = (rows.py(), arguments::rows(rows)?);
        let analysis = match &self.content {
            Content::Solved(solution) => solution.analyse(rows),
            Content::Loaded(file) => lock(py, file).analyse(rows),
        };
        analysis.map(Answer).map_err(errors::of_chomp)
    }

    /// Writes the table, for `load` or for `presolved chomp ask --table`.
    ///
    /// The file is whole or left as it was, and keeps its owner, permissions and links.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let failed = |error| errors::of_file(py, error, &path);
        let file = py.detach(|| OutputFile::open(&path)).map_err(failed)?;
        // Writing to a pipe may never end, so a signal must still stop that.
        let held = (!file.is_stream()).then(|| HeldSignals::new(py)).transpose()?;
        let written = interrupt::cancellable(py, |signals| {
            file.write(|file| {
                let mut output = BufWriter::new(UntilSignal { file, signals: &signals });
                self.write(&mut output).and_then(|()| output.flush())
            })
        });
        held.map(HeldSignals::release).transpose()?;
        written?.flatten().map_err(failed)
    }

    fn __repr__(&self) -> String {
        format!("<presolved.chomp.Table {}>", self.origin)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, State<'py>)> {
        let bytes = PyBytes::new_with_writer(py, 0, |output| Ok(self.write(output)?))?;
        Ok((py.get_type::<Self>().getattr("_restore")?, (bytes, self.origin.clone())))
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        bytes: PyBackedBytes,
        origin: String,
    ) -> PyResult<Self> {
        let table = TableFile::open(Cursor::new(bytes)).map_err(errors::of_chomp)?;
        Ok(Self { content: Content::Loaded(Mutex::new(table)), origin })
    }
}

impl Table {
    fn write(&self, output: impl Write) -> io::Result<()> {
        match &self.content {
            Content::Solved(solution) => solution.save(output),
            Content::Loaded(file) => Python::attach(|py| lock(py, file)).save(output),
        }
    }
}

/// Waits without the interpreter's lock, which a thread that is saving needs for its signals.
/// A panic cannot spoil a table, which keeps only pages that it has checked.
fn lock<'a>(py: Python<'_>, file: &'a Mutex<TableFile>) -> MutexGuard<'a, TableFile> {
    file.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
}

struct UntilSignal<'a> {
    file: &'a File,
    signals: &'a Signals,
}

impl Write for UntilSignal<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.signals.check().map_err(|_| io::Error::other("a signal came"))?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
