//! `presolved tromino at`: the piece on one cell.

use presolved::tromino::{Board, Cell};

use super::{BoardArgs, lines};
use crate::cli::output::Output;
use crate::cli::{Result, values};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// The cell, as ROW,COLUMN
    #[arg(value_parser = values::cell)]
    cell: Cell,
}

impl Args {
    pub fn run(self, output: &mut Output<'_>) -> Result {
        // A cell off the board is bad input, whether or not the board can be tiled.
        Board::new(self.board.size, None)?.check(self.cell)?;
        lines::write_piece(self.board.tiling()?.piece_at(self.cell)?, output)
    }
}
