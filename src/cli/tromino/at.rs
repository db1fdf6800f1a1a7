//! `presolved tromino at`: the piece on one cell.

use presolved::text::Writer;
use presolved::tromino::{Board, Cell};

use super::BoardArgs;
use crate::cli::error::Result;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// The cell, as ROW,COLUMN
    cell: Cell,
}

impl Args {
    pub fn run(self, output: &mut Writer<'_>) -> Result {
        // A cell off the board is bad input, whether or not the board can be tiled.
        Board::new(self.board.size, None)?.check(self.cell)?;
        Ok(self.board.tiling()?.piece_at(self.cell)?.write_cells(output)?)
    }
}
