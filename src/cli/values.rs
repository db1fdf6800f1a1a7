//! Parses the arguments that the library does not: seconds, formats and file names.

use std::path::PathBuf;
use std::time::Duration;

use presolved::chomp::Rows;
use presolved::tromino;

use super::error::{Error, Result};
use super::os::streams::is_stdin;

/// The result of parsing an argument. Its error message says what was expected.
type Parsed<T> = std::result::Result<T, String>;

/// Parses a Chomp position, which may span several arguments.
pub fn rows(arguments: &[String]) -> Result<Rows> {
    // An empty argument, as from an unset variable, would shift the rows after it.
    if arguments.windows(2).any(|pair| pair[0].trim().is_empty() && !pair[1].trim().is_empty()) {
        return Err(Error::failed("an argument before the last number is empty"));
    }
    arguments.join(" ").parse().map_err(Error::failed)
}

pub fn seconds(text: &str) -> Parsed<Duration> {
    const DAY: f64 = 86_400.0;
    let seconds = text.parse().ok().filter(|seconds| (0.001..=DAY).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| format!("expected seconds, from 0.001 to {DAY}"))
}

/// Checks the name of a file to write. `-` is refused, because standard output carries the
/// command's answer.
pub fn named_file(path: PathBuf) -> Parsed<PathBuf> {
    if is_stdin(&path) { Err("expected the name of a file".into()) } else { Ok(path) }
}

/// How a contestant wrote a tiling.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// A line for each piece: the row and column of its three cells
    Cells,
    /// The board as piece numbers, with 0 for a hole
    Grid,
}

impl From<Format> for tromino::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Cells => Self::Cells,
            Format::Grid => Self::Grid,
        }
    }
}
