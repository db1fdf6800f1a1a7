//! The command line: a module for each puzzle's commands, over one reader, writer and error.

pub mod chomp;
mod digits;
pub mod dwarves;
mod error;
pub mod input;
pub mod output;
mod quote;
pub mod tromino;

use std::ffi::OsString;

use clap::Parser;

pub use error::{Error, ExitCode, Result};
use output::Output;

/// Instant, checked answers to Chomp, L-tromino tiling and the dwarves' hats
#[derive(Parser)]
#[command(name = "presolved", bin_name = "presolved", version, after_help = EXAMPLES)]
pub enum Command {
    /// Chomp: answer the judge format from the 3x100 table
    Chomp(chomp::Args),
    /// L-trominoes: tile a board of side 2^M in the judge format
    Tromino(tromino::Args),
    /// Dwarves: play the solver's side of the judge's dialogue
    Dwarves(dwarves::Args),
}

const EXAMPLES: &str = "\
Examples:
  echo 1 1 97 64 35 | presolved chomp
  echo 2 1 1 | presolved tromino

Exit codes: 0 done or accepted, 1 the answer is no, 2 bad usage, bad input, a limit or failed I/O.";

impl Command {
    /// Parses the program's name and its arguments.
    pub fn from_arguments(arguments: &[OsString]) -> Result<Self> {
        Self::try_parse_from(arguments).map_err(|error| error.exit())
    }

    pub fn run(self) -> Result<ExitCode> {
        let mut output = Output::stdout();
        let result = match self {
            Self::Chomp(args) => args.run(&mut output),
            Self::Tromino(args) => args.run(&mut output),
            Self::Dwarves(args) => args.run(&mut output),
        };
        // Answers before a fault are still written.
        let flushed = output.flush();
        result.and_then(|code| flushed.map(|()| code))
    }
}
