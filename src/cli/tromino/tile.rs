//! `presolved tromino tile`: a whole tiling of any rectangle.

use std::io::{self, IsTerminal};

use presolved::text::Writer;
use presolved::tromino::MOST_LISTED_CELLS;

use super::BoardArgs;
use crate::cli::drawing;
use crate::cli::error::{Error, Result};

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
    pub fn run(self, output: &mut Writer<'_>) -> Result {
        let (tiling, size) = (self.board.tiling()?, self.board.size);
        if size.area() > MOST_LISTED_CELLS {
            return Err(Error::failed(format_args!(
                "{size} has {} cells, and a listing takes at most {MOST_LISTED_CELLS}; \
                 `presolved tromino at {size} CELL` finds any one piece",
                size.area()
            )));
        }
        if let Some(file) = self.picture.open()? {
            file.write_line(tiling.picture()?)?;
        }
        Ok(match self.format {
            Format::Cells => tiling.write_cells(output),
            Format::Grid => tiling.write_grid(io::stdout().is_terminal(), output),
        }?)
    }
}
