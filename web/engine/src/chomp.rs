//! The functions behind the web page's two Chomp views: a game against the computer, and the
//! explorer, which lists every bite of a position with its result. Both reuse the last solved
//! board. A *bar* is the chocolate bar, and *counting* means finding how many bites each game
//! lasts.

use std::cell::Cell;

use presolved::Cancelled;
use presolved::chomp::{Analyst, Bite, Error, Outcome, Position, Solver};
use presolved::internal::chomp::{Game, Level, Player, Prospect, Replay, Review, prospects};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::page::{MEMORY_LIMIT, Place, Reply, Watcher, check_shown, lack_of_memory};

/// The sizes that an error message suggests when a board is too large: the largest square board
/// that can be solved, and the largest that can be solved with values (the lengths of its games).
const LARGEST_SOLVED: &str = "18x18";
const LARGEST_COUNTED: &str = "14x14";

#[derive(Deserialize, Tsify)]
pub struct Bitten {
    board: String,
    first: First,
    bites: Vec<Place>,
}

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
    /// Whether to find the games' lengths even if that is slow, provided that they fit in memory.
    values: bool,
    bites: Vec<Place>,
}

/// The row lengths of the starting bar and of what is left of it, bottom row first.
#[derive(Serialize, Tsify)]
pub struct Bar {
    whole: Vec<u64>,
    left: Vec<u64>,
}

/// What the rules alone say of a game after some bites.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Situation {
    bar: Bar,
    turns: Vec<Turn>,
    is_over: bool,
    is_your_turn: bool,
}

/// The facts about a game that need the solver.
#[derive(Serialize, Tsify)]
pub struct Match {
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
    /// The index of the last turn on which the person missed a winning bite, if they lost.
    mistake: Option<usize>,
}

#[derive(Serialize, Tsify)]
pub struct Exploration {
    summary: String,
    grundy: Option<u64>,
    /// Every bite, best first. The first is the hint that a game would give.
    moves: Vec<Move>,
    /// A message that says that counting needs too much memory, if it does and some moves therefore
    /// have no `plies`.
    uncountable: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Move {
    place: Place,
    name: String,
    wins: bool,
    plies: Option<u64>,
    result: String,
}

/// The most recently created `Game`, whose analyst holds a solved board. `with_game` keeps it in
/// `SOLVED`, so that later calls need not solve that board again. `has_values` is true if the
/// analyst was required to compute game lengths and Grundy values.
struct Solved {
    game: Game<'static>,
    has_values: bool,
}

thread_local! {
    static SOLVED: Cell<Option<Solved>> = const { Cell::new(None) };
}

/// Returns a board's standard name: its size if it is a rectangle, or else its row lengths. Fails
/// if the text is not a board or the board is too large for the page to show.
#[wasm_bindgen(js_name = nameBar)]
pub fn name_bar(board: &str) -> Result<String, JsError> {
    let board = read_board(board)?;
    let is_whole = Position::rectangle(board.size())? == board;
    Ok(if is_whole { board.size().to_string() } else { board.to_string() })
}

#[wasm_bindgen]
pub fn situation(question: Ts<Bitten>) -> Reply<Situation> {
    let Bitten { board, first, bites } = question.to_rust()?;
    let board = read_board(&board)?;
    let Replay { turns, position, next } = Replay::new(&board, first.into(), &bites_at(&bites)?)?;
    let turns = turns.iter().map(|turn| Turn {
        place: turn.bite.into(),
        is_yours: turn.player == Player::You,
        words: turn.to_string(),
    });
    let is_over = position.bites().next().is_none();
    let is_your_turn = !is_over && next == Player::You;
    let bar = Bar::new(&board, &position);
    Ok(Situation { bar, turns: turns.collect(), is_over, is_your_turn }.into_ts()?)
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
    let board = read_board(&board)?;
    with_game(&board, false, watcher, |game| {
        game.set_level(level, seed);
        game.resume(first.into(), &bites)?;
        let reply = game.turns().get(bites.len()).map(|reply| reply.bite.into());
        let mut shown = Match { reply, hint: None, ending: None };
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
    let (board, bites) = (read_board(&board)?, bites_at(&bites)?);
    let position = Replay::new(&board, Player::You, &bites)?.position;
    let lacking = memory_for_values(&position).filter(|&needed| needed > MEMORY_LIMIT);
    // We count the games from `position` and not from `board`, since the smaller position may fit
    // in memory when the whole board does not.
    let counts = values && lacking.is_none();
    with_game(if counts { &position } else { &board }, counts, watcher, |game| {
        let analysis = game.analyst().analyse(position.clone().into())?;
        let best = if counts {
            analysis.best_bite
        } else {
            // We choose the first player so that the person is to move after `bites`. Otherwise
            // `resume` would add a bite by the computer.
            game.resume(if bites.len() % 2 == 0 { Player::You } else { Player::Computer }, &bites)?;
            game.hint()?.map(|hint| hint.bite)
        };
        let mut prospects: Vec<Prospect> =
            prospects(game.analyst(), &position)?.collect::<Result<_, _>>()?;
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
        let lacking = lacking.filter(|_| prospects.iter().any(|it| it.plies.is_none()));
        Ok(Exploration {
            summary: analysis.summary(),
            grundy: analysis.grundy,
            moves: moves.collect(),
            uncountable: lacking
                .map(|it| lack_of_memory("counting the bites", it, LARGEST_COUNTED)),
        })
    })
}

/// The bytes needed to count the lengths of a position's games, or `None` if a megabyte is enough.
/// A solver that is given too little memory reports this figure before it starts any work.
fn memory_for_values(position: &Position) -> Option<u64> {
    match Solver::new(1 << 20).on_progress(|_| Err(Cancelled)).solve_with_values(position) {
        Err(Error::MemoryLimit { needed, .. }) => Some(needed),
        _ => None,
    }
}

/// Calls `act` with a game on a solved board. The last game is reused if it is on the same board.
/// When values are needed, it is reused if it has them for any board that contains this one.
fn with_game<T: Tsify + Serialize>(
    board: &Position,
    needs_values: bool,
    watcher: Watcher,
    act: impl FnOnce(&mut Game<'static>) -> Result<T, Error>,
) -> Reply<T> {
    let serves = |Solved { game, has_values }: &Solved| {
        let mut rows = board.lengths().iter().zip(1..);
        match needs_values {
            true => *has_values && rows.all(|(&length, row)| game.board().has_square(length, row)),
            false => game.board() == board,
        }
    };
    let mut solved = match SOLVED.take().filter(serves) {
        Some(solved) => solved,
        None => {
            let analyst = Analyst::new(solver(watcher));
            let analyst = if needs_values { analyst.with_values() } else { analyst };
            let game = Game::new(board.clone(), analyst).map_err(refusal)?;
            Solved { game, has_values: needs_values }
        }
    };
    let result = act(&mut solved.game);
    SOLVED.set(Some(solved));
    Ok(result.map_err(refusal)?.into_ts()?)
}

/// Parses a board. A plus counts as a space, because a link writes spaces that way and people copy
/// that form.
fn read_board(text: &str) -> Result<Position, JsError> {
    let board: Position = text.replace('+', " ").parse()?;
    check_shown(board.size(), "3x3333").map(|()| board)
}

fn refusal(error: Error) -> JsError {
    match error {
        // `NoPeriod` means that the search for a repeating pattern gave up and the ordinary solver
        // lacked memory. The page does not explain that search, so both errors report a lack of
        // memory.
        Error::MemoryLimit { needed, .. } | Error::NoPeriod { needed, .. } => {
            JsError::new(&lack_of_memory("this board", needed, LARGEST_SOLVED))
        }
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

impl From<First> for Player {
    fn from(first: First) -> Self {
        if let First::You = first { Self::You } else { Self::Computer }
    }
}

impl From<Bite> for Place {
    fn from(bite: Bite) -> Self {
        Self { column: bite.column(), row: bite.row() }
    }
}
