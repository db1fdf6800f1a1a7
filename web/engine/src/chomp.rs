//! A game of Chomp, and the explorer. They share one solved board.

use std::cell::Cell;

use presolved::Cancelled;
use presolved::chomp::{Analyst, Bite, Error, Outcome, Position, Solver};
use presolved::internal::chomp::{Game, Level, Player, Prospect, Review};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::page::{MEMORY_LIMIT, Place, Reply, Watcher, check_shown, lack_of_memory};

#[derive(Deserialize, Tsify)]
pub struct Playing {
    board: String,
    level: Strength,
    first: First,
    seed: u64,
    /// Both players' bites.
    bites: Vec<Place>,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Strength {
    Easy,
    Medium,
    Perfect,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum First {
    You,
    Computer,
}

#[derive(Deserialize, Tsify)]
pub struct Exploring {
    board: String,
    /// Whether to find the games' lengths even if that takes a while.
    values: bool,
    bites: Vec<Place>,
}

/// Row lengths, bottom row first.
#[derive(Serialize, Tsify)]
pub struct Bar {
    whole: Vec<u64>,
    left: Vec<u64>,
}

/// A game after the bites that were given.
#[derive(Serialize, Tsify)]
pub struct Match {
    bar: Bar,
    turns: Vec<Turn>,
    /// The computer's next bite, if it is its turn.
    reply: Option<Place>,
    hint: Option<Hint>,
    ending: Option<Ending>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Turn {
    place: Place,
    is_yours: bool,
    words: String,
}

#[derive(Serialize, Tsify)]
pub struct Hint {
    place: Place,
    words: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Ending {
    is_won: bool,
    words: String,
    review: Option<String>,
    /// The index of the turn that threw the game away.
    mistake: Option<usize>,
}

#[derive(Serialize, Tsify)]
pub struct Exploration {
    bar: Bar,
    summary: String,
    grundy: Option<u64>,
    /// Every bite, best first. The first is the hint that a game would give.
    moves: Vec<Move>,
}

#[derive(Serialize, Tsify)]
pub struct Move {
    place: Place,
    name: String,
    wins: bool,
    plies: Option<u64>,
    result: String,
}

/// The game on the last board, and whether its analyst insists on values.
struct Solved {
    game: Game<'static>,
    has_values: bool,
}

thread_local! {
    static SOLVED: Cell<Option<Solved>> = const { Cell::new(None) };
}

/// The usual name of a board that the page can show.
#[wasm_bindgen(js_name = nameBar)]
pub fn name_bar(board: &str) -> Result<String, JsError> {
    let board = read_board(board)?;
    let is_whole = Position::rectangle(board.size())? == board;
    Ok(if is_whole { board.size().to_string() } else { board.to_string() })
}

#[wasm_bindgen]
pub fn play(question: Ts<Playing>, watcher: Watcher) -> Reply<Match> {
    let Playing { board, level, first, seed, bites } = question.to_rust()?;
    let bites = bites_at(&bites)?;
    let level = match level {
        Strength::Easy => Level::Easy,
        Strength::Medium => Level::Medium,
        Strength::Perfect => Level::Perfect,
    };
    with_game(&board, false, watcher, |game| {
        game.set_level(level, seed);
        game.resume(if let First::You = first { Player::You } else { Player::Computer }, &bites)?;
        let reply = game.turns().get(bites.len());
        let turns = game.turns()[..bites.len()].iter().map(|turn| Turn {
            place: turn.bite.into(),
            is_yours: turn.player == Player::You,
            words: turn.to_string(),
        });
        let mut shown = Match {
            bar: Bar::new(game.board(), reply.map_or(game.position(), |reply| &reply.before)),
            turns: turns.collect(),
            reply: reply.map(|reply| reply.bite.into()),
            hint: None,
            ending: None,
        };
        if shown.reply.is_none() {
            shown.hint =
                game.hint()?.map(|it| Hint { place: it.bite.into(), words: it.to_string() });
            shown.ending = ending(game)?;
        }
        Ok(shown)
    })
}

#[wasm_bindgen]
pub fn explore(question: Ts<Exploring>, watcher: Watcher) -> Reply<Exploration> {
    let Exploring { board, values, bites } = question.to_rust()?;
    let bites = bites_at(&bites)?;
    with_game(&board, values, watcher, |game| {
        // The person is to move after the bites, so the computer adds none.
        game.resume(if bites.len() % 2 == 0 { Player::You } else { Player::Computer }, &bites)?;
        let (position, best) = (game.position().clone(), game.hint()?.map(|hint| hint.bite));
        let analysis = game.analyst().analyse(position.clone().into())?;
        let mut prospects: Vec<Prospect> =
            game.analyst().prospects(&position)?.collect::<Result<_, _>>()?;
        // Quick wins come first, and quick losses last.
        prospects.sort_by_key(|it| {
            let (loses, plies) = (it.outcome == Outcome::Loss, it.plies.unwrap_or(u64::MAX));
            (Some(it.bite) != best, loses, if loses { !plies } else { plies })
        });
        let moves = prospects.iter().map(|prospect| Move {
            place: prospect.bite.into(),
            name: prospect.bite.to_string(),
            wins: prospect.outcome == Outcome::Win,
            plies: prospect.plies,
            result: prospect.to_string(),
        });
        Ok(Exploration {
            bar: Bar::new(game.board(), &position),
            summary: analysis.summary(),
            grundy: analysis.grundy,
            moves: moves.collect(),
        })
    })
}

/// Lends out the game on a board, which is solved only if it differs from the last.
fn with_game<T: Tsify + Serialize>(
    board: &str,
    needs_values: bool,
    watcher: Watcher,
    act: impl FnOnce(&mut Game<'static>) -> Result<T, Error>,
) -> Reply<T> {
    let board = read_board(board)?;
    let serves = |it: &Solved| it.game.board() == &board && (it.has_values || !needs_values);
    let mut solved = match SOLVED.take().filter(serves) {
        Some(solved) => solved,
        None => {
            let analyst = Analyst::new(solver(watcher));
            let analyst = if needs_values { analyst.with_values() } else { analyst };
            Solved { game: Game::new(board, analyst).map_err(refusal)?, has_values: needs_values }
        }
    };
    let result = act(&mut solved.game);
    SOLVED.set(Some(solved));
    Ok(result.map_err(refusal)?.into_ts()?)
}

/// A link writes each space as a plus, and people copy that form.
fn read_board(text: &str) -> Result<Position, JsError> {
    let board: Position = text.replace('+', " ").parse()?;
    check_shown(board.size()).map(|()| board)
}

fn refusal(error: Error) -> JsError {
    match error {
        Error::MemoryLimit { needed, .. } => JsError::new(&lack_of_memory("this board", needed)),
        error => error.into(),
    }
}

fn solver(watcher: Watcher) -> Solver<'static> {
    Solver::new(MEMORY_LIMIT)
        .on_progress(move |share| watcher.tell(share).continue_value().ok_or(Cancelled))
}

fn ending(game: &mut Game<'_>) -> Result<Option<Ending>, Error> {
    let review = game.review()?;
    Ok(game.ending().map(|ending| Ending {
        is_won: ending.winner == Player::You,
        words: ending.to_string(),
        review: review.map(|review| review.to_string()),
        mistake: if let Some(Review::Mistake { turn, .. }) = review { Some(turn) } else { None },
    }))
}

fn bites_at(places: &[Place]) -> Result<Vec<Bite>, Error> {
    places.iter().map(|place| Bite::new(place.column, place.row)).collect()
}

impl Bar {
    pub fn new(whole: &Position, left: &Position) -> Self {
        Self { whole: whole.lengths().to_vec(), left: left.lengths().to_vec() }
    }
}

impl From<Bite> for Place {
    fn from(bite: Bite) -> Self {
        Self { column: bite.column(), row: bite.row() }
    }
}
