//! The arguments that give a region, for `tile` and `count`.

use std::path::PathBuf;

use presolved::Size;
use presolved::tromino::{self, Cell, Drawing, Region, UnknownMark};

use crate::cli::error::{self, Error, Result};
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
    /// The drawing's marks that are cells, in place of #; one other mark may stand for no cell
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
        let drawing = drawing.map_err(|error| {
            let advice = error::cause(&error).and_then(|&cause| self.advice(cause));
            Error::advised(error, advice_for_mark).with_advice(advice)
        })?;
        drawing
            .region(&self.hole)
            .map_err(|error| Error::from(error).with_advice(self.advice(error)))
    }

    /// Suggests a `--cells` flag that may fix an error in reading the drawing.
    fn advice(&self, error: tromino::Error) -> Option<String> {
        match error {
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

fn advice_for_mark(UnknownMark { mark, likely_cells, .. }: &UnknownMark) -> Option<String> {
    Some(match likely_cells {
        Some(cells) if cells.contains(mark) => {
            format!("redraw it, or if it is a cell, use {}", flag(cells))
        }
        Some(cells) => format!("if it is no cell, use {}", flag(cells)),
        None => "take it out, redraw it, or name the marks that are cells with --cells".into(),
    })
}

fn flag(cells: impl ToString) -> String {
    match cells.to_string() {
        // A separate value that starts with a hyphen would be parsed as a flag, so it is joined
        // with `=`.
        cells if cells.starts_with('-') => {
            shell::command_line(&[format!("--cells={cells}").into()])
        }
        cells => shell::command_line(&["--cells".into(), cells.into()]),
    }
}
