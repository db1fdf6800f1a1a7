//! A board's tiling, its number of tilings, and its pictures.

use presolved::Size;
use presolved::tromino::{Cell, Error, Induction, Piece, Region};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::page::{MEMORY_LIMIT, Place, Reply, Watcher, check_shown, lack_of_memory};

/// A count of this much work takes a few tenths of a second, and is made unasked.
const CHEAP_WORK: u64 = 500_000_000;
/// The steps of a search for a tiling, which take a few seconds at worst.
const SEARCH_LIMIT: u64 = 2_000_000;

#[derive(Deserialize, Tsify)]
pub struct Holed {
    size: String,
    holes: Vec<Place>,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Counting {
    board: Holed,
    /// Whether to count even if that takes a while.
    is_patient: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Floor {
    size: String,
    rows: u64,
    columns: u64,
    holes: Vec<Place>,
    tiles: Vec<Tile>,
    /// Why there are no tiles.
    failure: Option<String>,
    is_undecided: bool,
    /// What happens at each level of the induction, from 0 up. Empty if there is no induction.
    steps: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct Tile {
    cells: [Place; 3],
    /// From 0 to 8. Neighbours differ.
    colour: u8,
    level: Option<u32>,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Tilings {
    Counted { digits: String },
    Slow,
    TooLarge { reason: String },
}

#[wasm_bindgen]
pub fn tile(question: Ts<Holed>) -> Reply<Floor> {
    floor(question.to_rust()?)
}

/// Like `tile`, for a board that must have an induction.
#[wasm_bindgen]
pub fn prove(question: Ts<Holed>) -> Reply<Floor> {
    let board = question.to_rust()?;
    induction(&board.region()?)?;
    floor(board)
}

fn floor(board: Holed) -> Reply<Floor> {
    let region = board.region()?;
    let induction = induction(&region).ok();
    let tile = |(piece, colour): (Piece, u8)| Tile {
        colour,
        cells: piece.cells().map(|cell| Place { column: cell.column(), row: cell.row() }),
        level: induction.and_then(|induction| induction.level(piece)),
    };
    let (tiles, failure) = match region.tile_within(SEARCH_LIMIT) {
        Ok(tiling) => (tiling.coloured_pieces()?.map(tile).collect(), None),
        Err(failure) => (Vec::new(), Some(failure)),
    };
    let explain = |it: Induction| (0..=it.levels()).map(move |level| it.explain(level).to_string());
    let floor = Floor {
        size: region.size().to_string(),
        rows: region.size().rows(),
        columns: region.size().columns(),
        holes: board.holes,
        tiles,
        failure: failure.map(|failure| failure.to_string()),
        is_undecided: !matches!(failure, None | Some(Error::Untileable(_))),
        steps: induction.into_iter().flat_map(explain).collect(),
    };
    Ok(floor.into_ts()?)
}

#[wasm_bindgen(js_name = countTilings)]
pub fn count_tilings(question: Ts<Counting>, watcher: Watcher) -> Reply<Tilings> {
    let Counting { board, is_patient } = question.to_rust()?;
    let counter = board.region()?.counter()?;
    let tilings = if counter.memory() > MEMORY_LIMIT {
        Tilings::TooLarge { reason: lack_of_memory("counting them", counter.memory()) }
    } else if counter.work() > CHEAP_WORK && !is_patient {
        Tilings::Slow
    } else {
        let count = counter.count_with_progress(|share| watcher.tell(share))?;
        Tilings::Counted { digits: count.to_string() }
    };
    Ok(tilings.into_ts()?)
}

#[wasm_bindgen(js_name = drawTiling)]
pub fn draw_tiling(question: Ts<Holed>) -> Result<String, JsError> {
    Ok(question.to_rust()?.region()?.tile_within(SEARCH_LIMIT)?.picture()?.to_string())
}

#[wasm_bindgen(js_name = drawSteps)]
pub fn draw_steps(question: Ts<Holed>) -> Result<String, JsError> {
    Ok(induction(&question.to_rust()?.region()?)?.picture()?.to_string())
}

fn induction(region: &Region) -> Result<Induction, Error> {
    Induction::new(region.board().ok_or(Error::NoInduction)?)
}

impl Holed {
    fn region(&self) -> Result<Region, JsError> {
        let size: Size = self.size.parse()?;
        check_shown(size)?;
        let holes = self.holes.iter().map(|hole| Cell::new(hole.row, hole.column));
        Ok(Region::new(size, holes.collect::<Result<Vec<_>, _>>()?)?)
    }
}
