//! A game of dwarves as the page draws it.

use presolved::dwarves::{Colour, Error, Grid, Line, Point, Separated, Strategy};
use presolved::internal::dwarves::Game;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::page::Place;

/// More lines than this only blur together, so an even sample is drawn.
const MOST_DRAWN_LINES: usize = 700;

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Hat {
    Black,
    White,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Dwarf {
    place: Place,
    hat: Hat,
    /// Whether the explanation of a loss names this dwarf.
    is_marked: bool,
}

#[derive(Serialize, Tsify)]
pub struct Field {
    side: u32,
    guarantee: u32,
    dwarves: Vec<Dwarf>,
    /// The lines that would win now, on a grid that is small enough to list them.
    lines: Option<Lines>,
    ending: Option<FinalLine>,
}

#[derive(Serialize, Tsify)]
pub struct Lines {
    count: usize,
    drawn: Vec<[Place; 2]>,
    hint: Option<[Place; 2]>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FinalLine {
    line: [Place; 2],
    is_right: bool,
    reason: String,
}

impl Field {
    pub fn new(grid: Grid, game: &Game, line: Option<Line>) -> Self {
        let dwarf = |&(point, colour): &(Point, Colour)| Dwarf {
            place: point.into(),
            hat: if colour == Colour::Black { Hat::Black } else { Hat::White },
            is_marked: false,
        };
        let fault = line.and_then(|line| game.check(line).err());
        let praise = || Separated(game.named().len()).to_string();
        let mut field = Self {
            side: grid.side(),
            guarantee: Strategy::guarantee(grid),
            dwarves: game.named().iter().map(dwarf).collect(),
            lines: game.separating_lines().map(|lines| Lines::new(&lines)),
            ending: line.map(|line| FinalLine {
                line: places(&line),
                is_right: fault.is_none(),
                reason: fault.map_or_else(praise, |fault| fault.to_string()),
            }),
        };
        match fault {
            Some(fault) => field.mark_named(fault),
            None => field.mark(&game.trap().unwrap_or_default()),
        }
        field
    }

    /// Marks the dwarves that an error names.
    pub fn mark_named(&mut self, error: Error) {
        let named = match error {
            Error::Touches { point } | Error::Repeated { point } => [point; 2],
            Error::Mixes { black, white } => [black, white],
            Error::Splits { points, .. } => points,
            _ => return,
        };
        self.mark(&named);
    }

    fn mark(&mut self, points: &[Point]) {
        for dwarf in &mut self.dwarves {
            dwarf.is_marked = points.iter().any(|&point| dwarf.place == point.into());
        }
    }
}

impl Lines {
    fn new(lines: &[Line]) -> Self {
        let sample = lines.iter().step_by(lines.len().div_ceil(MOST_DRAWN_LINES).max(1));
        let hint = lines.get(lines.len() / 2).map(places);
        Self { count: lines.len(), drawn: sample.map(places).collect(), hint }
    }
}

fn places(line: &Line) -> [Place; 2] {
    line.points().map(Place::from)
}

impl From<Hat> for Colour {
    fn from(hat: Hat) -> Self {
        if let Hat::Black = hat { Self::Black } else { Self::White }
    }
}

impl From<Point> for Place {
    fn from(point: Point) -> Self {
        Self { column: point.x().into(), row: point.y().into() }
    }
}
