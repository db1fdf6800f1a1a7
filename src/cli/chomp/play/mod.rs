//! `presolved chomp play`: a game against perfect play.

mod layout;
mod screen;
mod state;
mod view;

use std::io::{self, IsTerminal};
use std::path::Path;

use presolved::chomp::{Analyst, Game, Player};
use presolved::text::Writer;

use super::solving;
use crate::cli::error::Result;
use crate::cli::{streams, values};

#[derive(Clone, Copy, clap::ValueEnum)]
enum First {
    You,
    Computer,
}

#[derive(clap::Args)]
pub struct Args {
    /// A size, as in 3x7, or row lengths from the bottom up, as in 97 64 35
    #[arg(default_value = "3x7", allow_negative_numbers = true)]
    position: Vec<String>,
    /// Who bites first [default: asked on a terminal, else you]
    #[arg(long, value_enum, value_name = "PLAYER")]
    first: Option<First>,
    #[command(flatten)]
    solving: solving::Args,
}

impl Args {
    pub fn run(self, output: &mut Writer<'_>) -> Result {
        let rows = values::rows(&self.position)?;
        let Some(board) = rows.position().cloned() else {
            let over = self.solving.with_solver(|solver| Analyst::new(solver).analyse(rows))?;
            return Ok(writeln!(output, "{over}")?);
        };
        let mut game = self.solving.with_solver(|solver| Game::new(board, Analyst::new(solver)))?;
        let first = self.first.map(|first| match first {
            First::You => Player::You,
            First::Computer => Player::Computer,
        });
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            let ending = screen::run(game, first)?;
            return Ok(ending.map_or(Ok(()), |ending| writeln!(output, "{ending}"))?);
        }
        game.start(first.unwrap_or(Player::You))?;
        Ok(game.converse(&mut streams::read_input(Path::new("-"))?, output)?)
    }
}
