//! A board's tiling, its number of tilings, and its pictures.

use presolved::internal::tromino::{Induction, coloured_pieces};
use presolved::tromino::{Cell, Counter, Error, Piece, Region};
use presolved::{Cancelled, Size};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::page::{MEMORY_LIMIT, Place, Reply, Watcher, check_shown, lack_of_memory};

/// Counting tilings with this much work takes a few tenths of a second, so the page does it without
/// being asked.
const CHEAP_WORK: u64 = 500_000_000;
/// The steps of a search for a tiling, which take a few seconds at worst.
const SEARCH_LIMIT: u64 = 2_000_000;

#[derive(Deserialize, Tsify)]
pub struct Holed {
    size: String,
    holes: Vec<Place>,
}

/// A board, or a part of one, as the page draws it.
#[derive(Serialize, Tsify)]
pub struct Floor {
    /// The numbers of the first and the last row that are shown.
    pub rows: [u64; 2],
    pub columns: [u64; 2],
    pub holes: Vec<Place>,
    pub tiles: Vec<Tile>,
    /// The cells that a fault or an obstacle concerns.
    pub marked: Vec<Place>,
}

#[derive(Serialize, Tsify)]
pub struct Measures {
    /// The size's usual name.
    name: String,
    rows: u64,
    columns: u64,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Tiling {
    size: String,
    floor: Floor,
    /// Why there are no tiles.
    failure: Option<String>,
    is_undecided: bool,
    count: Cost,
    /// What happens at each level of the induction, from 0 up. Empty if there is no induction.
    steps: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct Tile {
    cells: [Place; 3],
    /// The number of the piece's colour, from 0 to 8. Neighbouring pieces have different colours.
    colour: u8,
    level: Option<u32>,
}

/// What it would take to count a board's tilings.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Cost {
    /// Nothing: the search has proved that there are none.
    Zero,
    Quick,
    Slow,
    TooLarge {
        reason: String,
    },
}

/// Reads a size that the page can show.
#[wasm_bindgen]
pub fn measure(size: &str) -> Reply<Measures> {
    let size = read_size(size)?;
    Ok(Measures { name: size.to_string(), rows: size.rows(), columns: size.columns() }.into_ts()?)
}

#[wasm_bindgen]
pub fn tile(question: Ts<Holed>) -> Reply<Tiling> {
    tiling(question.to_rust()?)
}

#[wasm_bindgen(js_name = hasProof)]
pub fn has_proof(question: Ts<Holed>) -> Result<bool, JsError> {
    Ok(question.to_rust()?.region().is_ok_and(|region| Induction::new(&region).is_ok()))
}

/// Like `tile`, for a board that must have an induction.
#[wasm_bindgen]
pub fn prove(question: Ts<Holed>) -> Reply<Tiling> {
    let board = question.to_rust()?;
    Induction::new(&board.region()?)?;
    tiling(board)
}

fn tiling(board: Holed) -> Reply<Tiling> {
    let region = board.region()?;
    let (decision, induction) = (region.decide(SEARCH_LIMIT), Induction::new(&region).ok());
    let tile = |(piece, colour)| Tile::new(piece, colour, induction.and_then(|it| it.level(piece)));
    let (tiles, failure) = match decision.tiling() {
        Ok(tiling) => (coloured_pieces(tiling)?.map(tile).collect(), None),
        Err(failure) => (Vec::new(), Some(failure)),
    };
    let is_untileable = matches!(failure, Some(Error::Untileable(_)));
    let explain = |it: Induction| (0..=it.levels()).map(move |level| it.explain(level).to_string());
    let floor = Floor {
        rows: [1, region.size().rows()],
        columns: [1, region.size().columns()],
        holes: board.holes,
        tiles,
        marked: decision.obstacle_cells().iter().copied().map(Place::from).collect(),
    };
    let tiling = Tiling {
        size: region.size().to_string(),
        floor,
        failure: failure.map(|failure| failure.to_string()),
        is_undecided: failure.is_some() && !is_untileable,
        count: if is_untileable { Cost::Zero } else { cost(&decision.counter()?) },
        steps: induction.into_iter().flat_map(explain).collect(),
    };
    Ok(tiling.into_ts()?)
}

fn cost(counter: &Counter) -> Cost {
    if counter.memory() > MEMORY_LIMIT {
        Cost::TooLarge { reason: lack_of_memory("counting them", counter.memory(), "18x18") }
    } else if counter.work() > CHEAP_WORK {
        Cost::Slow
    } else {
        Cost::Quick
    }
}

/// The number of tilings, in decimal digits. The caller must first check that its `Cost` allows it.
#[wasm_bindgen(js_name = countTilings)]
pub fn count_tilings(question: Ts<Holed>, watcher: Watcher) -> Result<String, JsError> {
    let counter = question.to_rust()?.region()?.decide(SEARCH_LIMIT).counter()?;
    Ok(counter.count(|share| watcher.tell(share).continue_value().ok_or(Cancelled))?.to_string())
}

/// An SVG picture of the tiling, or of the reason that there is none.
#[wasm_bindgen(js_name = drawTiling)]
pub fn draw_tiling(question: Ts<Holed>) -> Result<String, JsError> {
    Ok(question.to_rust()?.region()?.decide(SEARCH_LIMIT).picture()?.to_string())
}

#[wasm_bindgen(js_name = drawSteps)]
pub fn draw_steps(question: Ts<Holed>) -> Result<String, JsError> {
    Ok(Induction::new(&question.to_rust()?.region()?)?.picture()?.to_string())
}

fn read_size(text: &str) -> Result<Size, JsError> {
    let size = text.parse()?;
    check_shown(size, "100x100").map(|()| size)
}

impl Holed {
    fn region(&self) -> Result<Region, JsError> {
        let size = read_size(&self.size)?;
        let holes = self.holes.iter().map(|hole| Cell::new(hole.row, hole.column));
        Ok(Region::new(size, holes.collect::<Result<Vec<_>, _>>()?)?)
    }
}

impl Tile {
    pub fn new(piece: Piece, colour: u8, level: Option<u32>) -> Self {
        Self { cells: piece.cells().map(Place::from), colour, level }
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self { column: cell.column(), row: cell.row() }
    }
}
