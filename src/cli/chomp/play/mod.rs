//! `presolved chomp play`: a game against perfect play.

pub mod game;
mod layout;
pub mod piped;
mod screen;
mod state;
mod view;

use std::io::{self, IsTerminal};

use presolved::chomp::{Error as ChompError, Position};
use presolved::tables::Entry;

use super::analysis::GAME_OVER_WORDS;
use super::solving;
use crate::cli::input::{Dialect, Input};
use crate::cli::output::Output;
use crate::cli::{Error, Result, values};
use game::{Game, Player};

#[derive(clap::Args)]
pub struct Args {
    /// A size, as in 3x7, or row lengths from the bottom up, as in 97 64 35
    #[arg(default_value = "3x7", allow_negative_numbers = true)]
    position: Vec<String>,
    /// Who bites first [default: asked on a terminal, else you]
    #[arg(long, value_enum, value_name = "PLAYER")]
    first: Option<Player>,
    #[command(flatten)]
    solving: solving::Args,
}

impl Args {
    pub fn run(self, output: &mut Output<'_>) -> Result {
        let lengths = values::row_lengths(&self.position).map_err(Error::failed)?;
        let board = match Position::new(&lengths) {
            Err(ChompError::GameOver) => {
                return writeln!(output, "{GAME_OVER_WORDS}");
            }
            board => board?,
        };
        let solution = match Entry::new(&lengths) {
            Ok(_) => None,
            Err(_) => Some(self.solving.with_solver(|solver| solver.solve(&board))?),
        };
        let mut game = Game::new(board, solution);
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            let last_words = screen::run(game, self.first)?;
            return last_words.map_or(Ok(()), |words| writeln!(output, "{words}"));
        }
        game.start(self.first.unwrap_or(Player::You));
        piped::run(&mut game, &mut Input::stdin(Dialect::Lenient), output)
    }
}
