//! The `tromino` commands.

mod at;
pub mod check;
mod grid;
pub mod judge;
mod lines;
mod picture;
mod tile;

use std::path::PathBuf;

use presolved::Size;
use presolved::tromino::{Board, Cell, Tiling};

use super::error::DONE;
use super::input::{Dialect, Input};
use super::output::Output;
use super::{ExitCode, Result, values, verdict};

/// The most cells in a board that is listed or checked.
const MOST_CELLS: u128 = 1 << 32;

#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "\
With no command, it reads M (0 to 16) and the hole's row and column, and tiles the board of side
2^M. Each line is a piece: the row and column of its three cells.

Example:
  echo 2 1 1 | presolved tromino"
)]
pub struct Args {
    /// The judge's input, or - for standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Tile any rectangle, with one hole or none
    #[command(after_help = "Example:\n  presolved tromino tile 7x7 --hole 4,4 --format grid")]
    Tile(tile::Args),
    /// Print the one piece that covers a cell, on a board of any size
    #[command(after_help = "Example:\n  presolved tromino at 1000000000000x3000000000000 777,5000")]
    At(at::Args),
    /// Judge a tiling
    #[command(mut_args = verdict::require_files, after_help = "\
INPUT is the judge's, or a SIZE in place of M with the hole optional.

Example:
  presolved tromino samples/tromino.in | presolved tromino check samples/tromino.in -")]
    Check(verdict::Args),
}

impl Args {
    pub fn run(self, output: &mut Output<'_>) -> Result<ExitCode> {
        match self.command {
            None => judge::run(&mut Input::open(&self.file, Dialect::Lenient)?, output)?,
            Some(Command::Tile(args)) => args.run(output)?,
            Some(Command::At(args)) => args.run(output)?,
            Some(Command::Check(args)) => return args.check(check::run, output),
        }
        Ok(DONE)
    }
}

#[derive(clap::Args)]
struct BoardArgs {
    /// The board, as ROWSxCOLUMNS
    #[arg(value_parser = values::size)]
    size: Size,
    /// The cell that stays uncovered, as ROW,COLUMN from 1,1 at the top left
    #[arg(long, value_name = "CELL", value_parser = values::cell)]
    hole: Option<Cell>,
}

impl BoardArgs {
    fn tiling(&self) -> Result<Tiling> {
        Ok(Tiling::new(Board::new(self.size, self.hole)?)?)
    }
}
