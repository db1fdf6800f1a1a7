//! The `tromino` commands.

mod at;
mod tile;

use std::path::PathBuf;

use presolved::Size;
use presolved::text::Writer;
use presolved::tromino::{self, Board, Cell, Tiling};

use super::error::{DONE, ExitCode, Result};
use super::{streams, verdict};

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
    file: PathBuf,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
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
    pub fn run(self, output: &mut Writer<'_>) -> Result<ExitCode> {
        match self.command {
            None => tromino::answer(&mut streams::read_input(&self.file)?, output)?,
            Some(Command::Tile(args)) => args.run(output)?,
            Some(Command::At(args)) => args.run(output)?,
            Some(Command::Check(args)) => return args.check(tromino::check, output),
        }
        Ok(DONE)
    }
}

#[derive(clap::Args)]
struct BoardArgs {
    /// The board, as ROWSxCOLUMNS
    size: Size,
    /// The cell that stays uncovered, as ROW,COLUMN from 1,1 at the top left
    #[arg(long, value_name = "CELL")]
    hole: Option<Cell>,
}

impl BoardArgs {
    fn tiling(&self) -> Result<Tiling> {
        Ok(Tiling::new(Board::new(self.size, self.hole)?)?)
    }
}
