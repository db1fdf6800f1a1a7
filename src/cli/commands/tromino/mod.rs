//! The `tromino` commands.

mod at;
mod check;
mod count;
mod tile;

use std::ffi::OsString;
use std::path::PathBuf;

use presolved::Size;
use presolved::text::Writer;
use presolved::tromino::{self, Cell, Drawing, Region};

use super::contest;
use crate::cli::error::{DONE, ExitCode, Result};
use crate::cli::os::streams;
use crate::cli::values::Format;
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

/// A rectangle or a drawing, less any holes.
#[derive(clap::Args)]
struct RegionArgs {
    /// The board, as ROWSxCOLUMNS
    #[arg(required_unless_present = "region")]
    size: Option<Size>,
    /// In place of SIZE, a drawing with # for each cell and . for none; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    region: Option<PathBuf>,
    /// The drawing's marks that are cells, in place of #; any other mark is then no cell
    #[arg(long, value_name = "MARKS", requires = "region", conflicts_with = "size")]
    cells: Option<String>,
    /// A cell that stays uncovered, as ROW,COLUMN from 1,1 at the top left; may be repeated
    #[arg(long, value_name = "CELL")]
    hole: Vec<Cell>,
}

impl RegionArgs {
    fn read(self) -> Result<Question> {
        let (whole, drawing) = match self.size {
            Some(size) => (Region::new(size, [])?, None),
            None => {
                let mut input = streams::read_input(&self.region.unwrap_or_default())?;
                let drawing = Drawing::read(&mut input, self.cells.as_deref())?;
                (drawing.region().clone(), Some(drawing))
            }
        };
        Ok(Question { region: whole.without(self.hole.clone())?, drawing, holes: self.hole })
    }
}

/// A region, and how it was given.
struct Question {
    region: Region,
    drawing: Option<Drawing>,
    holes: Vec<Cell>,
}

impl Question {
    /// For a region that has no tiling, says how else its drawing may have been meant.
    fn note_hint(&self) {
        if let Some(hint) = self.drawing.as_ref().and_then(|drawing| drawing.hint(&self.holes)) {
            streams::say(format_args!("note: {hint}"));
        }
    }
}
