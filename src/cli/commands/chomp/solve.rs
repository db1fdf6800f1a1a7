//! `presolved chomp solve`: solves a board once, and saves the answers.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use presolved::chomp;

use super::solving;
use crate::cli::error::Result;
use crate::cli::os::files::Destination;
use crate::cli::values;

#[derive(clap::Args)]
pub struct Args {
    /// A size, as in 16x16, or row lengths from the bottom up, as in 97 64 35 8
    #[arg(required = true, allow_negative_numbers = true)]
    position: Vec<String>,
    /// The file to write
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(values::named_file))]
    save: PathBuf,
    /// Save every position's plies and Grundy value too, which takes far more room
    #[arg(long)]
    values: bool,
    #[command(flatten)]
    solving: solving::Args,
}

impl Args {
    pub fn run(self) -> Result {
        let rows = values::rows(&self.position)?;
        let board = rows.position().ok_or(chomp::Error::GameOver)?;
        let file = Destination::open(&self.save, &[])?;
        let solution = self.solving.with_solver(|mut solver| match self.values {
            true => solver.solve_with_values(board),
            false => solver.solve(board),
        })?;
        file.write(|output| Ok(output.write_io(|sink| solution.save(sink))?))
    }
}
