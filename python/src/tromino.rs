//! Decides whether a region can be tiled, and counts its tilings. `presolved/tromino.py` wraps
//! these results in the public Python classes and exceptions.

use std::collections::HashSet;

use presolved::text::{self, Reader};
use presolved::tromino::{self, Cell, Drawing, Error, Piece, Region, RegionTiling, UnknownMark};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyList, PyString, PyType};

use crate::arguments::{self, MemoryLimit};
use crate::errors::{self, value_error};
use crate::interrupt;

/// The memory that one piece takes in a Python list: a pointer to it, a tuple of three cells, three
/// tuples of two coordinates, and six integers.
const PIECE_BYTES: u64 = 8 + 64 + 3 * 64 + 6 * 32;

const NAME_THE_CELLS: &str = "name the marks that are cells with marks=";

/// (row, column)
type Pair = (u64, u64);
type Triple = (Pair, Pair, Pair);

/// Whether a region has a tiling, and if not, why.
#[pyclass(frozen, module = "presolved._native")]
pub struct Decision {
    region: Region,
    decision: tromino::Decision,
}

#[pymethods]
impl Decision {
    #[new]
    fn new(
        region: &Bound<'_, PyAny>,
        holes: &Bound<'_, PyAny>,
        marks: Option<String>,
    ) -> PyResult<Self> {
        let py = region.py();
        let region = read_region(region, arguments::cells(holes)?, marks)?;
        let decided = interrupt::in_background(py, move |check| {
            let decision = region.decide_with_progress(Region::SEARCH_LIMIT, |_| check());
            decision.map(|decision| Self { region, decision })
        })?;
        Ok(decided.expect("only a caller that has left cancels"))
    }

    /// The rows and columns of the region's rectangle.
    #[getter]
    fn size(&self) -> Pair {
        (self.region.size().rows(), self.region.size().columns())
    }

    /// Why there is no tiling, and the cells that this concerns. None if there is a tiling.
    fn obstacle(&self) -> PyResult<Option<(String, Vec<Pair>)>> {
        match self.decision.tiling() {
            Ok(_) => Ok(None),
            Err(Error::Untileable(obstacle)) => {
                let cells = self.decision.obstacle_cells().iter().copied().map(pair);
                Ok(Some((obstacle.to_string(), cells.collect())))
            }
            Err(error) => Err(errors::of_tromino(error)),
        }
    }

    fn piece_count(&self) -> u128 {
        (self.region.size().area() - self.region.holes().count() as u128) / 3
    }

    fn pieces<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let needed = self.piece_count().saturating_mul(PIECE_BYTES.into());
        let needed = needed.try_into().unwrap_or(u64::MAX);
        errors::check_memory("the list of pieces", needed, presolved::free_memory())?;
        let pieces = PyList::empty(py);
        for piece in self.tiling()?.pieces() {
            py.check_signals()?;
            pieces.append(triple(piece))?;
        }
        Ok(pieces)
    }

    fn piece_at(&self, cell: &Bound<'_, PyAny>) -> PyResult<Option<Triple>> {
        Ok(self.tiling()?.piece_at(arguments::cell(cell)?).map(triple))
    }

    /// The picture as SVG, or None if the region is too large to draw.
    fn picture(&self, py: Python<'_>) -> Option<String> {
        py.detach(|| self.decision.picture().ok().map(|picture| picture.to_string()))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.region == other.region
    }

    /// A region always gets the same answer, so only the region is pickled.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Arguments) {
        let holes = self.region.holes().map(pair).collect();
        (py.get_type::<Self>(), (self.region.size().to_string(), holes, None))
    }
}

/// The arguments of [`Decision::new`], which are what a pickle stores.
type Arguments = (String, Vec<Pair>, Option<String>);

impl Decision {
    fn tiling(&self) -> PyResult<&RegionTiling> {
        self.decision.tiling().map_err(errors::of_tromino)
    }
}

#[pyfunction]
pub fn count_tilings<'py>(
    region: &Bound<'py, PyAny>,
    holes: &Bound<'py, PyAny>,
    marks: Option<String>,
    memory_limit: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, limit) = (region.py(), MemoryLimit::new(memory_limit)?);
    let region = read_region(region, arguments::cells(holes)?, marks)?;
    let count =
        interrupt::in_background(py, move |check| region.count(limit.bytes(), |_| check()))?;
    let bytes = PyBytes::new(py, &count.map_err(errors::of_tromino)?.to_le_bytes());
    py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))
}

fn read_region(
    region: &Bound<'_, PyAny>,
    holes: Vec<Cell>,
    marks: Option<String>,
) -> PyResult<Region> {
    let py = region.py();
    let Ok(text) = region.cast::<PyString>() else {
        if marks.is_some() {
            return Err(PyTypeError::new_err("marks= is only for a drawing"));
        }
        let (cells, mut seen) = (arguments::cells(region)?, HashSet::new());
        // Repeated cells are rejected, because a mask (an array of zeros and ones) with two columns
        // would otherwise be mistaken for a list of cells.
        if let Some(cell) = cells.iter().find(|&&cell| !seen.insert(cell)) {
            return Err(value_error(format_args!(
                "the cell {cell} is given twice; a region is a list of (row, column), and not a mask"
            )));
        }
        return py.detach(|| Region::from_cells(&cells, &holes)).map_err(errors::of_tromino);
    };
    let text = text.to_cow()?;
    let is_drawing = marks.is_some() || text.trim().contains(['#', '\n']);
    if !is_drawing {
        return Region::new(arguments::parse(&text)?, holes).map_err(errors::of_tromino);
    }
    // Deciding which characters of the drawing are walls and which are cells may need a long
    // search, so it runs where Ctrl-C can interrupt it.
    let text = text.into_owned();
    interrupt::in_background(py, move |check| {
        let mut input = Reader::input(text.as_bytes(), "drawing");
        let drawing = Drawing::read(&mut input, marks.as_deref()).map_err(advised)?;
        drawing.region_with_progress(&holes, |_| check()).map_err(|error| match error {
            Error::UnclearWalls { .. } => value_error(format_args!("{error}; {NAME_THE_CELLS}")),
            _ => errors::of_tromino(error),
        })
    })?
}

/// Converts the error for a drawing that cannot be read. Where the `marks=` argument might fix the
/// problem, the message suggests it.
fn advised(error: text::Error) -> PyErr {
    let Some(cause) = std::error::Error::source(&error) else { return value_error(error) };
    match (cause.downcast_ref(), cause.downcast_ref()) {
        (Some(UnknownMark { mark, likely_cells: Some(cells), .. }), _) => {
            let meaning = if cells.contains(mark) { "a cell" } else { "no cell" };
            value_error(format_args!(
                "{error}; redraw it, or if it is {meaning}, use marks={cells:?}"
            ))
        }
        (Some(_), _) | (_, Some(Error::NoCell)) => {
            value_error(format_args!("{error}; {NAME_THE_CELLS}"))
        }
        (_, Some(&cause @ Error::OutOfMemory { .. })) => errors::of_tromino(cause),
        _ => value_error(error),
    }
}

fn pair(cell: Cell) -> Pair {
    (cell.row(), cell.column())
}

fn triple(piece: Piece) -> Triple {
    piece.cells().map(pair).into()
}
