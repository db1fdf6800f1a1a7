//! The dwarves' two screens: against the judge, and against the strategy.

mod closeup;
mod field;

use std::cell::Cell;

use presolved::dwarves::{Colour, Error, Grid, Hats, Line, Point, Step, Strategy};
use presolved::internal::dwarves::{Game, Gap, PickColour};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::page::{Place, Reply};
use closeup::Closeup;
pub use field::Field;
use field::Hat;

#[derive(Deserialize, Tsify)]
pub struct Placing {
    side: u32,
    points: usize,
    /// Whether the judge goes by the lines that the page counts, or by the referee's measure.
    strict: bool,
    named: Vec<Place>,
    /// The final line's points, as far as they are chosen.
    line: Vec<Place>,
}

#[derive(Deserialize, Tsify)]
pub struct Judging {
    side: u32,
    /// The most dwarves. A small grid takes fewer.
    points: u32,
    hats: Vec<Hat>,
}

#[derive(Serialize, Tsify)]
pub struct Round {
    field: Field,
    points: u32,
    /// The strategy's point that waits for a hat.
    next: Option<Place>,
    closeup: Closeup,
}

/// A game against the strategy.
struct Played {
    grid: Grid,
    points: u32,
    game: Game,
    strategy: Strategy,
    /// The gap before the last hat.
    last_gap: Gap,
}

thread_local! {
    /// The last game, which is kept because the longest games take too long to replay for each hat.
    static PLAYED: Cell<Option<Played>> = const { Cell::new(None) };
}

/// The person's points, with the judge's hats. Any that were picked after a loss are left out.
#[wasm_bindgen(js_name = placeDwarves)]
pub fn place_dwarves(question: Ts<Placing>) -> Reply<Field> {
    let Placing { side, points, strict, named, line } = question.to_rust()?;
    if named.len() > points || line.len() > if named.len() == points { 2 } else { 0 } {
        return Err(JsError::new(&format!("this game has {points} dwarves and then a line")));
    }
    let grid = Grid::new(side)?;
    let mut game = Game::new(grid);
    let hats = if strict { Hats::FewestLines } else { Hats::Adaptive { seed: 0 } };
    for place in named {
        let point = point_at(place)?;
        game.name(point, hats.pick(&game, point))?;
        if game.separating_lines().is_some_and(|lines| lines.is_empty()) {
            return Ok(Field::new(grid, &game, None).into_ts()?);
        }
    }
    let line = match line[..] {
        [from, to] => Some(Line::new(point_at(from)?, point_at(to)?)?),
        _ => None,
    };
    Ok(Field::new(grid, &game, line).into_ts()?)
}

/// The strategy's points, with the person's hats.
#[wasm_bindgen(js_name = judgeDwarves)]
pub fn judge_dwarves(question: Ts<Judging>) -> Reply<Round> {
    let Judging { side, points, hats } = question.to_rust()?;
    let grid = Grid::new(side)?;
    let points = points.min(Strategy::guarantee(grid));
    if hats.len() > points as usize {
        return Err(JsError::new(&format!("this game has {points} hats, not {}", hats.len())));
    }
    let colours: Vec<Colour> = hats.into_iter().map(Colour::from).collect();
    let mut played = match PLAYED.take().filter(|it| it.leads_to(grid, points, &colours)) {
        Some(played) => played,
        None => Played::new(grid, points)?,
    };
    colours[played.game.named().len()..].iter().try_for_each(|&colour| played.give(colour))?;
    let round = played.round();
    PLAYED.set(Some(played));
    Ok(round.into_ts()?)
}

impl Played {
    fn new(grid: Grid, points: u32) -> Result<Self, Error> {
        let strategy = Strategy::new(grid, points)?;
        Ok(Self { grid, points, game: Game::new(grid), last_gap: Gap::of(&strategy), strategy })
    }

    fn leads_to(&self, grid: Grid, points: u32, colours: &[Colour]) -> bool {
        let given: Vec<Colour> = self.game.named().iter().map(|&(_, colour)| colour).collect();
        (self.grid, self.points) == (grid, points) && colours.starts_with(&given)
    }

    fn give(&mut self, colour: Colour) -> Result<(), Error> {
        if let Step::Name(point) = self.strategy.step() {
            self.game.name(point, colour)?;
            self.last_gap = Gap::of(&self.strategy);
            self.strategy.observe(colour);
        }
        Ok(())
    }

    fn round(&self) -> Round {
        let (next, line) = match self.strategy.step() {
            Step::Name(point) => (Some(point.into()), None),
            Step::Draw(line) => (None, Some(line)),
        };
        Round {
            field: Field::new(self.grid, &self.game, line),
            points: self.points,
            next,
            closeup: Closeup::new(self.grid, &self.game, &self.strategy, self.last_gap),
        }
    }
}

fn point_at(place: Place) -> Result<Point, JsError> {
    Ok(Point::new(place.column.try_into()?, place.row.try_into()?)?)
}
