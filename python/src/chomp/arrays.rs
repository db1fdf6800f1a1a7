//! Hands numbers to NumPy without copying them. NumPy is imported only when this is used.

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::errors;

/// The memory of an array. NumPy keeps this alive for as long as it uses the address, and only NumPy
/// reads or writes the numbers from now on.
#[pyclass(frozen, module = "presolved._native")]
struct Buffer {
    _numbers: Vec<u64>,
    address: usize,
    shape: Vec<usize>,
}

#[pymethods]
impl Buffer {
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (interface, is_read_only) = (PyDict::new(py), false);
        interface.set_item("version", 3)?;
        interface
            .set_item("typestr", if cfg!(target_endian = "little") { "<i8" } else { ">i8" })?;
        interface.set_item("shape", PyTuple::new(py, &self.shape)?)?;
        interface.set_item("data", (self.address, is_read_only))?;
        Ok(interface)
    }
}

/// Wraps the numbers in a NumPy `int64` array. If `width` is given, the array has two dimensions,
/// with `width` numbers in each row. Every length and value of a board that can be solved fits in
/// `int64`.
pub fn to_numpy(
    py: Python<'_>,
    mut numbers: Vec<u64>,
    width: Option<usize>,
) -> PyResult<Bound<'_, PyAny>> {
    numbers.shrink_to_fit();
    let shape = width.map_or(vec![numbers.len()], |width| vec![numbers.len() / width, width]);
    let address = numbers.as_mut_ptr().expose_provenance();
    py.import("numpy")?.call_method1("asarray", (Buffer { _numbers: numbers, address, shape },))
}

/// Reserves room for `more` numbers. It raises `MemoryError` if the whole vector would then take
/// more than `limit` bytes, or if the allocation fails.
pub fn reserve(numbers: &mut Vec<u64>, more: usize, limit: u64) -> PyResult<()> {
    let bytes = (numbers.len() as u64 + more as u64).saturating_mul(size_of::<u64>() as u64);
    errors::check_memory("the array", bytes, limit)?;
    numbers.try_reserve(more).map_err(|refused| PyMemoryError::new_err(refused.to_string()))
}
