//! `chomp.Table`: a board that was solved here, or loaded from a file.

use std::fs::File;
use std::io::{self, BufWriter, Cursor, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use presolved::OutputFile;
use presolved::chomp::{Analysis, Error, Position, Solution, TableFile};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::sync::MutexExt;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyType};

use super::answer::Answer;
use super::arrays;
use super::solving::Limits;
use crate::interrupt::{self, HeldSignals, Signals};
use crate::{arguments, errors};

/// While `arrays` fills its columns, it reserves memory and checks for signals once per this many
/// rows.
const ROWS_AT_A_TIME: usize = 1 << 12;

/// The answers to every position that fits in a board, from `solve` or `load`.
#[pyclass(frozen, module = "presolved.chomp")]
pub struct Table {
    content: Content,
    /// The board as it was given to `solve` or, for a loaded table, as the file stores it.
    board: Position,
    /// Text for `repr` that says which board or file the table came from.
    origin: String,
}

enum Content {
    Solved(Solution),
    /// A saved table. The mutex is locked only while the GIL is held, so a fork never copies it in
    /// the locked state. Long operations, which release the GIL, open their own `TableFile` from
    /// the `Storage` instead.
    Loaded(Mutex<TableFile>, Storage),
}

enum Storage {
    File(File),
    Bytes(PyBackedBytes),
}

impl Storage {
    fn open(&self, py: Python<'_>) -> PyResult<TableFile> {
        match self {
            Self::File(file) => TableFile::open(file.try_clone()?),
            Self::Bytes(bytes) => TableFile::open(Cursor::new(bytes.clone_ref(py))),
        }
        .map_err(errors::of_chomp)
    }
}

/// A table that a long operation can use without taking a lock.
enum Borrowed<'a> {
    Solved(&'a Solution),
    Loaded(TableFile),
}

/// The pickled form of a table: its bytes in the saved format, its `origin`, and its board's row
/// lengths.
type State<'py> = (Bound<'py, PyBytes>, String, Vec<u64>);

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
    Ok(Table { content: Content::Solved(solution), board: position.clone(), origin })
}

/// Opens a table that `Table.save` or `presolved chomp solve` wrote.
///
/// The file stays open, and a lookup reads only the pages that it needs. Raises `OSError` if it
/// cannot be read, and `ValueError` if it is no table or is damaged.
#[pyfunction]
pub fn load(py: Python<'_>, path: PathBuf) -> PyResult<Table> {
    let file = py.detach(|| File::open(&path)).map_err(|it| errors::of_file(py, it, &path))?;
    let origin = format!("from {}", path.as_os_str().into_pyobject(py)?.repr()?);
    Table::open(py, Storage::File(file), origin, None)
}

#[pymethods]
impl Table {
    /// Looks up a position. Raises `ValueError` if it fits the board in neither orientation.
    fn ask(&self, rows: &Bound<'_, PyAny>) -> PyResult<Answer> {
        let (py, rows) = (rows.py(), arguments::rows(rows)?);
        let analysis = match &self.content {
            Content::Solved(solution) => solution.analyse(rows),
            // A poisoned mutex is safe to use, because the table caches only pages that it has
            // verified.
            Content::Loaded(file, _) => {
                file.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner).analyse(rows)
            }
        };
        analysis.map(Answer).map_err(errors::of_chomp)
    }

    /// Every position's answer, as a dictionary of NumPy arrays that `pandas.DataFrame` takes.
    ///
    /// They are the columns of the CSV export but `outcome`, with 0 for no bite. Raises `ValueError`
    /// if the table was solved without values. A file holds a tall board on its side, so a table that
    /// was loaded from one gives the arrays of the transposed board.
    fn arrays<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        // We import NumPy first, so that if it is missing the call fails before doing the work.
        py.import("numpy")?;
        let (table, names) = (self.borrow(py)?, Analysis::column_names(self.board.lengths().len()));
        let (mut columns, mut numbers) = (vec![Vec::new(); names.len()], Vec::new());
        let limit = presolved::free_memory() / names.len() as u64;
        let filled = &mut columns;
        interrupt::cancellable(py, move |signals| {
            let mut reserved = Ok(());
            let visited = table.for_each_analysis(&self.board, |analysis| {
                if filled[0].len().is_multiple_of(ROWS_AT_A_TIME) {
                    reserved = filled
                        .iter_mut()
                        .try_for_each(|it| arrays::reserve(it, ROWS_AT_A_TIME, limit));
                    if reserved.is_err() || signals.check().is_err() {
                        return ControlFlow::Break(());
                    }
                }
                analysis.columns(&mut numbers);
                filled.iter_mut().zip(&numbers).for_each(|(column, &number)| column.push(number));
                ControlFlow::Continue(())
            });
            reserved.and(visited.map_err(errors::of_chomp))
        })??;
        let arrays = columns.into_iter().map(|column| arrays::to_numpy(py, column, None));
        names.into_iter().zip(arrays.collect::<PyResult<Vec<_>>>()?).into_py_dict(py)
    }

    /// Writes the table, for `load` or for `presolved chomp ask --table`.
    ///
    /// The file is whole or left as it was, and keeps its owner, permissions and links.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let failed = |error| errors::of_file(py, error, &path);
        let file = py.detach(|| OutputFile::open(&path)).map_err(failed)?;
        let table = self.borrow(py)?;
        // SIGTERM and SIGHUP are deferred while a file is written. They are not deferred for a
        // stream such as a pipe, since writing to it may block for ever.
        let held = (!file.is_stream()).then(|| HeldSignals::new(py)).transpose()?;
        let written = interrupt::cancellable(py, move |signals| {
            file.write(|file| {
                let mut output = BufWriter::new(UntilSignal { file, signals: &signals });
                table.save(&mut output).and_then(|()| output.flush())
            })
        });
        held.map(HeldSignals::release).transpose()?;
        written?.flatten().map_err(failed)
    }

    fn __repr__(&self) -> String {
        format!("<presolved.chomp.Table {}>", self.origin)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, State<'py>)> {
        let table = self.borrow(py)?;
        let bytes = PyBytes::new_with_writer(py, 0, |output| Ok(table.save(output)?))?;
        let state = (bytes, self.origin.clone(), self.board.lengths().into());
        Ok((py.get_type::<Self>().getattr("_restore")?, state))
    }

    /// A pickle from 0.4.0 has no board.
    #[classmethod]
    #[pyo3(signature = (bytes, origin, board=None))]
    fn _restore(
        class: &Bound<'_, PyType>,
        bytes: PyBackedBytes,
        origin: String,
        board: Option<Vec<u64>>,
    ) -> PyResult<Self> {
        Self::open(class.py(), Storage::Bytes(bytes), origin, board)
    }
}

impl Table {
    fn open(
        py: Python<'_>,
        storage: Storage,
        origin: String,
        board: Option<Vec<u64>>,
    ) -> PyResult<Self> {
        let table = storage.open(py)?;
        let board = board
            .map_or_else(|| table.board(), |it| Position::new(&it))
            .map_err(errors::of_chomp)?;
        Ok(Self { content: Content::Loaded(Mutex::new(table), storage), board, origin })
    }

    fn borrow(&self, py: Python<'_>) -> PyResult<Borrowed<'_>> {
        Ok(match &self.content {
            Content::Solved(solution) => Borrowed::Solved(solution),
            Content::Loaded(_, storage) => Borrowed::Loaded(storage.open(py)?),
        })
    }
}

impl Borrowed<'_> {
    fn save(&self, output: impl Write) -> io::Result<()> {
        match self {
            Self::Solved(solution) => solution.save(output),
            Self::Loaded(file) => file.save(output),
        }
    }

    fn for_each_analysis(
        &self,
        board: &Position,
        visit: impl FnMut(&Analysis) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        match self {
            Self::Solved(solution) => solution.for_each_analysis(board, visit),
            Self::Loaded(file) => file.for_each_analysis(board, visit),
        }
    }
}

/// A writer that fails once a Python signal handler has raised an exception.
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
