//! The command line: arguments, files, processes and the terminal. The library knows the puzzles.

mod commands;
mod error;
mod os;
mod protocol;
mod puzzle;
mod runner;
pub mod usage;
mod values;

use std::ffi::OsString;

use clap::{CommandFactory, Parser};

use commands::{chomp, dwarves, tromino};
pub use error::Error;
use error::{DONE, ExitCode, Result};
use os::streams;

/// Instant, checked answers to Chomp, L-tromino tiling and the dwarves' hats
#[derive(Parser)]
#[command(
    name = "presolved",
    bin_name = "presolved",
    version,
    after_help = "\
Examples:
  presolved chomp ask 97 64 35
  presolved tromino tile 7x7 --hole 4,4 --format grid
  presolved dwarves test -- presolved dwarves

Exit codes:
  0  done, or accepted
  1  the answer is no: a wrong answer, or a board that cannot be tiled
  2  bad usage, bad input, a limit, or a failed read or write"
)]
pub enum Command {
    /// Chomp: answer the judge format, or ask, play, study, export and test solutions
    Chomp(chomp::Args),
    /// L-trominoes: answer the judge format, or tile, count and test solutions
    Tromino(tromino::Args),
    /// Dwarves and hats: play the solver's side of the dialogue, or referee and test solutions
    Dwarves(dwarves::Args),
    /// Print a script that completes these commands in a shell
    #[command(after_help = "Example:\n  presolved completions bash > presolved.bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    /// Recognises the arguments `PUZZLE [FILE]`, which answer a contest's input, without using
    /// clap. Building clap's parser takes longer than answering such an input.
    pub fn judge_format(arguments: &[OsString]) -> Option<Self> {
        let [_, puzzle, words @ ..] = arguments else { return None };
        match puzzle.to_str()? {
            "chomp" => chomp::Args::judge_format(words).map(Self::Chomp),
            "tromino" => tromino::Args::judge_format(words).map(Self::Tromino),
            "dwarves" if words.is_empty() => Some(Self::Dwarves(dwarves::Args::default())),
            _ => None,
        }
    }

    pub fn run(self) -> Result<ExitCode> {
        let mut output = streams::stdout();
        let result = match self {
            Self::Chomp(args) => args.run(&mut output),
            Self::Tromino(args) => args.run(&mut output),
            Self::Dwarves(args) => args.run(&mut output),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "presolved", &mut script);
                output.write(&script).map(|()| DONE).map_err(Error::from)
            }
        };
        // The output is flushed even after an error, so that the answers before it are not lost.
        let flushed = output.flush();
        result.and_then(|code| Ok(flushed.map(|()| code)?))
    }
}
