//! `presolved tromino tile`: a whole tiling of any rectangle.

use std::io::{self, IsTerminal};

use super::{BoardArgs, MOST_CELLS, grid, lines, picture};
use crate::cli::output::Output;
use crate::cli::{Error, Result, drawing};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// How to print the tiling
    #[arg(long, value_enum, default_value_t = Format::Cells)]
    format: Format,
    #[command(flatten)]
    picture: drawing::Args,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A line for each piece: the row and column of its three cells
    Cells,
    /// The board as piece numbers, with 0 for the hole
    Grid,
}

impl Args {
    pub fn run(self, output: &mut Output<'_>) -> Result {
        let (tiling, size) = (self.board.tiling()?, self.board.size);
        if size.area() > MOST_CELLS {
            return Err(Error::failed(format_args!(
                "{size} has {} cells, and a listing takes at most {MOST_CELLS}; \
                 `presolved tromino at {size} CELL` finds any one piece",
                size.area()
            )));
        }
        if let Some(path) = self.picture.svg {
            picture::draw(&tiling)?.save(&path)?;
        }
        match self.format {
            Format::Cells => lines::write_tiling(&tiling, output),
            Format::Grid => grid::write(&tiling, io::stdout().is_terminal(), output),
        }
    }
}
