//! The arguments that give a region, for `tile` and `count`.

use std::path::PathBuf;

use presolved::Size;
use presolved::tromino::{self, Cell, Drawing, Region};

use crate::cli::error::{Error, Result};
use crate::cli::os::{shell, streams};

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
    pub fn read(self) -> Result<Region> {
        let Some(path) = &self.region else {
            return Ok(Region::new(self.size.expect("clap requires one of the two"), self.hole)?);
        };
        let drawing = Drawing::read(&mut streams::read_input(path)?, self.cells.as_deref());
        let drawing =
            drawing.map_err(|error| Error::advised(error, |&cause| self.advice(cause)))?;
        drawing
            .region(&self.hole)
            .map_err(|error| Error::from(error).with_advice(self.advice(error)))
    }

    /// The `--cells` that may mend a drawing.
    fn advice(&self, error: tromino::Error) -> Option<String> {
        let flag = |mark: char| shell::command_line(&["--cells".into(), mark.to_string().into()]);
        match error {
            tromino::Error::UnknownMark { mark, .. } => {
                Some(format!("take it out, or name the marks that are cells, as in {}", flag(mark)))
            }
            tromino::Error::NoCell => Some(match &self.cells {
                None => format!("it has no #; if each . is a cell, add {}", flag('.')),
                Some(_) => "it has none of the marks that --cells names".into(),
            }),
            tromino::Error::UnclearWalls { floor } => {
                Some(format!("say which, with {} or {}", flag('#'), flag(floor)))
            }
            _ => None,
        }
    }
}
