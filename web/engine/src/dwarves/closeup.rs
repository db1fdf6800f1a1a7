//! A magnified view of the strategy's *gap*, the range in which the final line can still lie. The
//! view spans the gap as it was before the last hat, so that it shows both the half that was kept
//! and the half that was dropped. At the end it shows how the line separates the hats.

use std::f64::consts::PI;

use presolved::dwarves::{Grid, Line, Point, Step, Strategy};
use presolved::internal::dwarves::{Game, Gap};
use serde::Serialize;
use tsify::Tsify;

use crate::page::Place;

/// Each offset is 0 at the view's left end and 1 at its right.
#[derive(Serialize, Tsify)]
pub struct Closeup {
    pivot: Option<Place>,
    ends: [Place; 2],
    /// The number of choices left in the gap. It is a string of decimal digits, since it can be too
    /// large for a JavaScript number.
    choices: String,
    magnification: f64,
    /// The offsets of the gap's ends.
    gap: [f64; 2],
    /// Each dwarf's offset. Once the view is of directions, those on the bottom edge have none.
    dwarves: Vec<Option<f64>>,
    /// The offset of the next dwarf, or else of the final line, which is in the middle.
    next: f64,
}

impl Closeup {
    pub fn new(grid: Grid, game: &Game, strategy: &Strategy, last_gap: Gap) -> Self {
        let gap = Gap::of(strategy);
        let [left, right] = if last_gap.pivot == gap.pivot { last_gap.ends } else { gap.ends };
        let distance = |point: Point| match gap.pivot {
            Some(pivot) => angle(pivot, left, point),
            None => f64::from(point.x()) - f64::from(left.x()),
        };
        let offset = |point: Point| distance(point) / distance(right);
        let is_shown = |point: Point| gap.pivot.is_none() || point.y() > 0;
        let dwarves = game.named().iter().map(|&(it, _)| is_shown(it).then(|| offset(it)));
        let (dwarves, next) = match strategy.step() {
            Step::Name(point) => (dwarves.collect(), offset(point)),
            Step::Draw(line) => (offsets_beside(line, game), 0.5),
        };
        let whole = if gap.pivot.is_some() { PI } else { grid.side().into() };
        Self {
            pivot: gap.pivot.map(Place::from),
            ends: gap.ends.map(Place::from),
            choices: gap.choices.to_string(),
            magnification: whole / distance(right),
            gap: gap.ends.map(offset),
            dwarves,
            next,
        }
    }
}

/// Sets each dwarf on its side of the line, by the order of its distance. The distances run from
/// a billionth of a unit to a billion, so no scale would show them all.
fn offsets_beside(line: Line, game: &Game) -> Vec<Option<f64>> {
    const CLEARANCE: f64 = 0.08;
    let crosses = || game.named().iter().map(|&(point, _)| line.cross(point));
    let offset = |cross: i64| {
        let side = || crosses().filter(|it| it.signum() == cross.signum());
        let nearer = side().filter(|it| it.abs() < cross.abs()).count();
        let distance = CLEARANCE + (0.5 - CLEARANCE) * nearer as f64 / side().count() as f64;
        Some(0.5 - cross.signum() as f64 * distance)
    };
    crosses().map(offset).collect()
}

/// The clockwise angle at a pivot. The products are exact, so the thinnest angle keeps its digits.
fn angle(pivot: Point, from: Point, to: Point) -> f64 {
    let [(a, b), (c, d)] = [from, to].map(|it| {
        (i64::from(it.x()) - i64::from(pivot.x()), i64::from(it.y()) - i64::from(pivot.y()))
    });
    ((b * c - a * d) as f64).atan2((a * c + b * d) as f64)
}
