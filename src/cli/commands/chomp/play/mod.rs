//! `presolved chomp play`: a game against the computer.

mod layout;
mod screen;
mod state;
mod typing;
mod view;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::Path;

use presolved::internal::chomp::{Game, Level, Player};
use presolved::text::Writer;

use super::analysing;
use crate::cli::error::Result;
use crate::cli::os::streams;
use crate::cli::values;
use state::State;

#[derive(Clone, Copy, clap::ValueEnum)]
enum First {
    You,
    Computer,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Strength {
    /// Three bites in four are random
    Easy,
    /// One bite in four is random
    Medium,
    /// It never misses a win
    Perfect,
}

/// A seed that is picked at random is below this, so that it is short enough to type again.
const DRAWN_SEEDS: u64 = 100_000;

#[derive(clap::Args)]
pub struct Args {
    /// A size, as in 3x7, or row lengths from the bottom up, as in 97 64 35
    #[arg(default_value = "3x7", allow_negative_numbers = true)]
    position: Vec<String>,
    /// Who bites first [default: asked on a terminal, else you]
    #[arg(long, value_enum, value_name = "PLAYER")]
    first: Option<First>,
    /// How well the computer plays
    #[arg(long, value_enum, default_value = "perfect")]
    level: Strength,
    /// The seed for the random bites [default: a new one on a terminal, else 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    analysing: analysing::Args,
}

impl Args {
    pub fn run(self, output: &mut Writer<'_>) -> Result {
        let rows = values::rows(&self.position)?;
        let (mut analyst, refusals) = self.analysing.analyst()?;
        let Some(board) = rows.position().cloned() else {
            return Ok(writeln!(output, "{}", analyst.analyse(rows)?)?);
        };
        // The board is a copy of these rows, and a position with many rows takes megabytes.
        drop(rows);
        let mut game = Game::new(board, analyst).map_err(|error| refusals.word(error))?;
        let first = self.first.map(|first| match first {
            First::You => Player::You,
            First::Computer => Player::Computer,
        });
        let level = match self.level {
            Strength::Easy => Level::Easy,
            Strength::Medium => Level::Medium,
            Strength::Perfect => Level::Perfect,
        };
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % DRAWN_SEEDS);
            let mut state = State::new(game, level, seed, first);
            screen::run(&mut state)?;
            return Ok(state
                .last_words()
                .iter()
                .try_for_each(|line| writeln!(output, "{line}"))?);
        }
        game.set_level(level, self.seed.unwrap_or(0));
        game.start(first.unwrap_or(Player::You)).map_err(|error| refusals.word(error))?;
        Ok(game.converse(&mut streams::read_input(Path::new("-"))?, output)?)
    }
}
