//! The arguments that give a region, for `tile` and `count`.

use std::path::PathBuf;

use presolved::Size;
use presolved::tromino::{Cell, Drawing, Region};

use crate::cli::error::{Result, say};
use crate::cli::os::streams;

/// A rectangle or a drawing, less any holes.
#[derive(clap::Args)]
pub struct RegionArgs {
    /// The board, as ROWSxCOLUMNS
    #[arg(required_unless_present = "region")]
    size: Option<Size>,
    /// In place of SIZE, a drawing with # for each cell and . for none; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    pub region: Option<PathBuf>,
    /// The drawing's marks that are cells, in place of #; any other mark is then no cell
    #[arg(long, value_name = "MARKS", requires = "region", conflicts_with = "size")]
    cells: Option<String>,
    /// A cell that stays uncovered, as ROW,COLUMN from 1,1 at the top left; may be repeated
    #[arg(long, value_name = "CELL")]
    hole: Vec<Cell>,
}

impl RegionArgs {
    pub fn read(self) -> Result<Question> {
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
pub struct Question {
    pub region: Region,
    drawing: Option<Drawing>,
    holes: Vec<Cell>,
}

impl Question {
    /// For a region that has no tiling, says how else its drawing may have been meant.
    pub fn note_hint(&self) {
        if let Some(hint) = self.drawing.as_ref().and_then(|drawing| drawing.hint(&self.holes)) {
            say(format_args!("note: {hint}"));
        }
    }
}
