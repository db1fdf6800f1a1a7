//! `presolved tromino at`: the piece on one cell.

use presolved::Size;
use presolved::internal::tromino::write_piece;
use presolved::text::Writer;
use presolved::tromino::{Board, Cell, Tiling};

use crate::cli::error::Result;

#[derive(clap::Args)]
pub struct Args {
    /// The board, as ROWSxCOLUMNS
    size: Size,
    /// The one cell that stays uncovered, as ROW,COLUMN from 1,1 at the top left
    #[arg(long, value_name = "CELL")]
    hole: Option<Cell>,
    /// The cell, as ROW,COLUMN
    cell: Cell,
}

impl Args {
    pub fn run(self, output: &mut Writer<'_>) -> Result {
        // A cell off the board is bad input, whether or not the board can be tiled.
        // Making a board with the cell as its hole checks that the cell is on the board.
        Board::new(self.size, Some(self.cell))?;
        let tiling = Tiling::new(Board::new(self.size, self.hole)?)?;
        Ok(write_piece(tiling.piece_at(self.cell)?, output)?)
    }
}
