//! The Python class `chomp.Answer`. Its fields are converted to Python objects only when they are
//! read.

use std::hash::{DefaultHasher, Hash, Hasher};

use presolved::chomp::{Analysis, Bite, Period, Rows, Source};
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::errors;

/// (column, row)
type Pair = (u64, u64);

/// (start, leads)
type PeriodPair = (u64, Vec<u64>);

/// The pickled form of an answer: the rows, the winning bites, the length of the game for each
/// winning bite, the best bite, the plies, the Grundy value and the period.
type State = (
    Vec<u64>,
    Vec<Pair>,
    Vec<Option<u64>>,
    Option<Pair>,
    Option<u64>,
    Option<u64>,
    Option<PeriodPair>,
);

/// Who wins a position, and how. `print` gives it in words, and a notebook draws it.
///
/// A bite is (column, row), counted from 1 at the poisoned square.
#[pyclass(frozen, module = "presolved.chomp")]
pub struct Answer(pub Analysis);

#[pymethods]
impl Answer {
    /// The row lengths that were asked about, bottom row first.
    #[getter]
    fn rows<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.rows.lengths().collect::<Vec<_>>())
    }

    /// "win" or "loss" for the player to move, or "over" if no square is left.
    #[getter]
    fn outcome(&self) -> &'static str {
        self.0.outcome_word()
    }

    /// Every winning bite, by rising row.
    #[getter]
    fn winning_bites(&self) -> Vec<Pair> {
        self.0.winning_bites.iter().copied().map(pair).collect()
    }

    /// The quickest win or the longest defence. Without `plies`, the first winning bite, if any.
    #[getter]
    fn best_bite(&self) -> Option<Pair> {
        self.0.best_bite.map(pair)
    }

    /// The number of bites until only the poisoned square is left, or None if that was not worked
    /// out.
    #[getter]
    fn plies(&self) -> Option<u64> {
        self.0.plies
    }

    /// The Grundy value, or None if it was not worked out.
    #[getter]
    fn grundy(&self) -> Option<u64> {
        self.0.grundy
    }

    /// (start, leads) if a period of two long rows gave the answer, and otherwise None.
    ///
    /// Under these top rows, and from a middle row of `start` on, the losing position's bottom row is
    /// longer than its middle by each of `leads` in turn. If there is none, no more positions lose.
    #[getter]
    fn period(&self) -> Option<PeriodPair> {
        self.0.period.clone().map(|period| (period.start, period.leads))
    }

    fn __repr__(answer: &Bound<'_, Self>) -> PyResult<String> {
        let fields = ["rows", "outcome", "winning_bites", "best_bite", "plies", "grundy"];
        let fields = fields.map(|name| Ok(format!("{name}={}", answer.getattr(name)?.repr()?)));
        Ok(format!("Answer({})", fields.into_iter().collect::<PyResult<Vec<_>>>()?.join(", ")))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    /// The picture as SVG, or None if the bar is too tall to draw.
    fn _repr_svg_(&self) -> Option<String> {
        self.0.picture().ok().map(|picture| picture.to_string())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.state() == other.state()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.state().hash(&mut hasher);
        hasher.finish()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (State,))> {
        Ok((py.get_type::<Self>().getattr("_restore")?, (self.state(),)))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, state: State) -> PyResult<Self> {
        let (rows, winning_bites, win_plies, best_bite, plies, grundy, period) = state;
        let bite = |(column, row)| Bite::new(column, row).map_err(errors::of_chomp);
        let rows = Rows::new(&rows).map_err(errors::of_chomp)?;
        let winning_bites = winning_bites.into_iter().map(bite).collect::<PyResult<_>>()?;
        let mut analysis = Analysis::without_values(rows, winning_bites, Source::File);
        analysis.win_plies = win_plies;
        analysis.best_bite = best_bite.map(bite).transpose()?;
        analysis.plies = plies;
        analysis.grundy = grundy;
        analysis.period = period.map(|(start, leads)| Period { start, leads });
        Ok(Self(analysis))
    }
}

impl Answer {
    fn state(&self) -> State {
        let Analysis { rows, win_plies, plies, grundy, .. } = &self.0;
        let rows = rows.lengths().collect();
        (
            rows,
            self.winning_bites(),
            win_plies.clone(),
            self.best_bite(),
            *plies,
            *grundy,
            self.period(),
        )
    }
}

fn pair(bite: Bite) -> Pair {
    (bite.column(), bite.row())
}
