//! The Python function `dwarves.play`, which plays one game against a Python callback.

use presolved::dwarves::{Colour, Grid, Point, Step, Strategy};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments;
use crate::errors::value_error;

/// (x, y)
type Pair = (u32, u32);

/// Plays one game of this many points, from 1 to 87, and returns (points, line).
///
/// `colour` is called with each point (x, y) in turn, and returns "black" or "white". `points`
/// lists them in that order. `line` is two points, and the line through them separates the colours.
#[pyfunction]
pub fn play(
    points: &Bound<'_, PyAny>,
    colour: &Bound<'_, PyAny>,
) -> PyResult<(Vec<Pair>, (Pair, Pair))> {
    let (py, points) = (points.py(), arguments::number(points, "the number of points")?);
    let mut strategy = Strategy::new(Grid::CONTEST, points).map_err(value_error)?;
    let mut named = Vec::new();
    loop {
        match strategy.step() {
            Step::Name(point) => {
                let colour = read_colour(&colour.call1((pair(point),))?, point)?;
                named.push(pair(point));
                py.detach(|| strategy.observe(colour));
                py.check_signals()?;
            }
            Step::Draw(line) => return Ok((named, line.points().map(pair).into())),
        }
    }
}

fn read_colour(value: &Bound<'_, PyAny>, point: Point) -> PyResult<Colour> {
    let expected = format!("'black' or 'white' for {point}");
    let text = value.cast::<PyString>().map_err(|_| arguments::wrong_type(value, &expected))?;
    let word = text.to_cow()?;
    match [Colour::Black, Colour::White].into_iter().find(|colour| colour.to_string() == word) {
        Some(colour) => Ok(colour),
        None => Err(value_error(format_args!("expected {expected}, found {}", value.repr()?))),
    }
}

fn pair(point: Point) -> Pair {
    (point.x(), point.y())
}
