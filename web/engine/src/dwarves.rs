//! The dwarves' two screens: against the adaptive judge, and against the strategy.

use presolved::dwarves::{Colour, Error, Game, Grid, Line, Point, Separated, Step, Strategy};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::page::{Place, Reply};

/// More lines than this only blur together, so an even sample is drawn.
const MOST_DRAWN_LINES: usize = 700;

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Hat {
    Black,
    White,
}

#[derive(Deserialize, Tsify)]
pub struct Placing {
    side: u32,
    points: usize,
    named: Vec<Place>,
    /// The final line's points, as far as they are chosen.
    line: Vec<Place>,
}

#[derive(Deserialize, Tsify)]
pub struct Judging {
    side: u32,
    hats: Vec<Hat>,
}

#[derive(Serialize, Tsify)]
pub struct Dwarf {
    place: Place,
    hat: Hat,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Field {
    side: u32,
    guarantee: u32,
    dwarves: Vec<Dwarf>,
    /// The strategy's point that waits for a hat.
    next: Option<Place>,
    line_count: usize,
    drawn_lines: Vec<[Place; 2]>,
    ending: Option<FinalLine>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FinalLine {
    line: [Place; 2],
    is_right: bool,
    reason: String,
}

/// The person's points, with the adaptive judge's hats.
#[wasm_bindgen(js_name = placeDwarves)]
pub fn place_dwarves(question: Ts<Placing>) -> Reply<Field> {
    let Placing { side, points, named, line } = question.to_rust()?;
    if named.len() > points || line.len() > if named.len() == points { 2 } else { 0 } {
        return Err(JsError::new(&format!("this game has {points} dwarves and then a line")));
    }
    let grid = Grid::new(side)?;
    let mut game = Game::on(grid);
    for place in named {
        let point = point_at(place)?;
        game.name(point, game.adaptive_colour(point))?;
    }
    let line = match line[..] {
        [from, to] => Some(Line::new(point_at(from)?, point_at(to)?)?),
        _ => None,
    };
    field(grid, &game, line.map(Step::Draw))
}

/// The strategy's points, with the person's hats.
#[wasm_bindgen(js_name = judgeDwarves)]
pub fn judge_dwarves(question: Ts<Judging>) -> Reply<Field> {
    let Judging { side, hats } = question.to_rust()?;
    let grid = Grid::new(side)?;
    let most = Strategy::guarantee(grid);
    let (mut game, mut strategy) = (Game::on(grid), Strategy::new(grid, most)?);
    for &hat in &hats {
        let Step::Name(point) = strategy.step() else {
            return Err(Error::PointCount { points: hats.len() as u32, most }.into());
        };
        let colour = if let Hat::Black = hat { Colour::Black } else { Colour::White };
        game.name(point, colour)?;
        strategy.observe(colour);
    }
    field(grid, &game, Some(strategy.step()))
}

fn field(grid: Grid, game: &Game, step: Option<Step>) -> Reply<Field> {
    let too_large = || JsError::new("that grid has too many lines to show");
    let lines = game.separating_lines().ok_or_else(too_large)?;
    let sample = lines.iter().step_by(lines.len().div_ceil(MOST_DRAWN_LINES).max(1));
    let dwarf = |&(point, colour): &(Point, Colour)| Dwarf {
        place: place_of(point),
        hat: if colour == Colour::Black { Hat::Black } else { Hat::White },
    };
    let field = Field {
        side: grid.side(),
        guarantee: Strategy::guarantee(grid),
        dwarves: game.named().iter().map(dwarf).collect(),
        next: if let Some(Step::Name(point)) = step { Some(place_of(point)) } else { None },
        line_count: lines.len(),
        drawn_lines: sample.map(|line| line.points().map(place_of)).collect(),
        ending: if let Some(Step::Draw(line)) = step { Some(final_line(game, line)) } else { None },
    };
    Ok(field.into_ts()?)
}

fn final_line(game: &Game, line: Line) -> FinalLine {
    let fault = game.check(line).err();
    let praise = || Separated(game.named().len()).to_string();
    FinalLine {
        line: line.points().map(place_of),
        is_right: fault.is_none(),
        reason: fault.map_or_else(praise, |fault| fault.to_string()),
    }
}

fn point_at(place: Place) -> Result<Point, JsError> {
    Ok(Point::new(place.column.try_into()?, place.row.try_into()?)?)
}

fn place_of(point: Point) -> Place {
    Place { column: point.x().into(), row: point.y().into() }
}
