//! The `tromino` commands.

mod at;
mod check;
mod count;
mod region;
mod tile;

use std::ffi::OsString;
use std::path::PathBuf;

use presolved::text::Writer;
use presolved::tromino::{self};

use super::contest;
use crate::cli::error::{DONE, ExitCode, Result};
use crate::cli::os::streams;
use crate::cli::{protocol, usage};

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
    /// Tile any rectangle, with any holes, or any region that is drawn as text
    #[command(after_help = "Example:\n  presolved tromino tile 7x7 --hole 4,4 --format grid")]
    Tile(tile::Args),
    /// Count the tilings of a rectangle or a region
    #[command(after_help = "Example:\n  presolved tromino count 8x8 --hole 1,1")]
    Count(count::Args),
    /// Print the one piece that covers a cell, on a board of any size
    #[command(after_help = "Example:\n  presolved tromino at 1000000000000x3000000000000 777,5000")]
    At(at::Args),
    /// Judge a tiling
    #[command(mut_args = protocol::require_files, after_help = "\
INPUT is the judge's, or a SIZE and then any holes, or a drawing of a region.

Example:
  presolved tromino samples/tromino.in | presolved tromino check samples/tromino.in -")]
    Check(check::Args),
    #[command(flatten)]
    Contest(contest::Command<tromino::TrominoContest>),
}

impl Args {
    pub fn judge_format(words: &[OsString]) -> Option<Self> {
        usage::lone_file::<Command>(words).map(|file| Self { file, command: None })
    }

    pub fn run(self, output: &mut Writer<'_>) -> Result<ExitCode> {
        match self.command {
            None => tromino::answer(&mut streams::read_input(&self.file)?, output)?,
            Some(Command::Tile(args)) => args.run(output)?,
            Some(Command::Count(args)) => args.run(output)?,
            Some(Command::At(args)) => args.run(output)?,
            Some(Command::Contest(command)) => return command.run(output),
            Some(Command::Check(args)) => return args.run(output),
        }
        Ok(DONE)
    }
}
