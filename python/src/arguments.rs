//! Converts Python arguments to the library's types. An argument of the wrong type raises
//! `TypeError`, and one that is out of range raises `ValueError`.

use std::str::FromStr;

use presolved::Size;
use presolved::chomp::{self, Position, Rows};
use presolved::tromino::Cell;
use pyo3::exceptions::{PyMemoryError, PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{
    PyByteArray, PyBytes, PyDict, PyFrozenSet, PyIterator, PyMapping, PySet, PyString,
};

use crate::errors::{self, value_error};

/// Converts any object that Python accepts as an index, such as a NumPy integer. `what` names the
/// argument in the error message.
pub fn number<T>(value: &Bound<'_, PyAny>, what: &str) -> PyResult<T>
where
    T: for<'a, 'py> FromPyObject<'a, 'py, Error = PyErr>,
{
    value.extract().map_err(|error: PyErr| {
        let py = value.py();
        if error.is_instance_of::<PyOverflowError>(py) || error.is_instance_of::<PyValueError>(py) {
            value_error(format_args!("{what} cannot be {value}"))
        } else {
            error
        }
    })
}

/// The `memory_limit` argument. The limit that applies is the memory that is free when `bytes` is
/// called, or the caller's limit if that is lower.
#[derive(Clone, Copy)]
pub struct MemoryLimit(u64);

impl MemoryLimit {
    pub fn new(bytes: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        bytes.map_or(Ok(u64::MAX), |bytes| number(bytes, "memory_limit")).map(Self)
    }

    pub fn bytes(self) -> u64 {
        self.0.min(presolved::free_memory())
    }
}

pub fn parse<T: FromStr<Err: std::fmt::Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(value_error)
}

pub fn size(value: &Bound<'_, PyAny>) -> PyResult<Size> {
    let text = value.cast::<PyString>().map_err(|_| wrong_type(value, "a size, as in '4x7'"))?;
    parse(&text.to_cow()?)
}

pub fn rows(value: &Bound<'_, PyAny>) -> PyResult<Rows> {
    if let Ok(text) = value.cast::<PyString>() {
        return parse(&text.to_cow()?);
    }
    let mut lengths = Vec::new();
    for length in in_order(value, "a size, as in '4x7', or a sequence of row lengths")? {
        // An iterator may never end, so we stop once it has given too many rows.
        if lengths.len() as u64 == Position::MOST_ROWS {
            let rows = value.len().unwrap_or(lengths.len() + 1) as u64;
            return Err(value_error(chomp::Error::TooManyRows { rows, most: Position::MOST_ROWS }));
        }
        lengths.push(number(&length?, "a row's length")?);
    }
    Rows::new(&lengths).map_err(errors::of_chomp)
}

/// Returns the position, or raises `ValueError` if no square is left. It is for functions that need
/// a board to solve.
pub fn board(rows: &Rows) -> PyResult<&Position> {
    rows.position().ok_or_else(|| errors::of_chomp(chomp::Error::GameOver))
}

pub fn cell(value: &Bound<'_, PyAny>) -> PyResult<Cell> {
    let items = in_order(value, "a cell, as (row, column)")?.take(3);
    let [row, column] = &items.collect::<PyResult<Vec<_>>>()?[..] else {
        return Err(value_error(format_args!("expected a cell, as (row, column), found {value}")));
    };
    Cell::new(number(row, "a row")?, number(column, "a column")?).map_err(errors::of_tromino)
}

pub fn cells(value: &Bound<'_, PyAny>) -> PyResult<Vec<Cell>> {
    // Iterating over a mapping would give its keys and ignore its values, which may say that some
    // keys are not cells.
    if value.cast::<PyMapping>().is_ok() {
        return Err(wrong_type(value, "an iterable of cells that is no mapping"));
    }
    let mut cells = Vec::new();
    for item in value.try_iter()? {
        // An iterator may never end, so Ctrl-C must be able to stop this loop.
        value.py().check_signals()?;
        cells.try_reserve(1).map_err(|refused| PyMemoryError::new_err(refused.to_string()))?;
        cells.push(cell(&item?)?);
    }
    Ok(cells)
}

/// Iterates over a sequence. It rejects sets and dictionaries, whose order is not meaningful, and
/// strings and bytes, whose items would be misread as the sequence's elements.
fn in_order<'py>(value: &Bound<'py, PyAny>, expected: &str) -> PyResult<Bound<'py, PyIterator>> {
    let has_no_order = value.is_instance_of::<PySet>()
        || value.is_instance_of::<PyFrozenSet>()
        || value.is_instance_of::<PyDict>();
    let is_text = value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>();
    if has_no_order || is_text {
        return Err(wrong_type(value, expected));
    }
    value.try_iter().map_err(|error| {
        if error.is_instance_of::<PyTypeError>(value.py()) {
            wrong_type(value, expected)
        } else {
            error
        }
    })
}

pub fn wrong_type(value: &Bound<'_, PyAny>, expected: &str) -> PyErr {
    match value.get_type().name() {
        Ok(found) => PyTypeError::new_err(format!("expected {expected}, found {found}")),
        Err(error) => error,
    }
}
