//! The command line: a module for each puzzle's commands, over one reader, writer and error.

pub mod chomp;
mod digits;
mod drawing;
pub mod dwarves;
mod error;
pub mod input;
pub mod output;
mod quote;
mod signals;
#[cfg(all(target_os = "linux", target_env = "gnu", not(target_feature = "crt-static")))]
mod start_up;
pub mod tromino;
pub mod values;
mod verdict;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::{CommandFactory, Parser, Subcommand};

use error::DONE;
pub use error::{Error, ExitCode, Result};
use output::Output;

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
  presolved dwarves referee -- presolved dwarves

Exit codes:
  0  done, or accepted
  1  the answer is no: a wrong answer, or a board that cannot be tiled
  2  bad usage, bad input, a limit, or a failed read or write"
)]
pub enum Command {
    /// Chomp: answer the judge format, or ask, play, export, study and check
    Chomp(chomp::Args),
    /// L-trominoes: answer the judge format, or tile any rectangle and check tilings
    Tromino(tromino::Args),
    /// Dwarves and hats: play the solver's side of the dialogue, or referee it
    Dwarves(dwarves::Args),
    /// Print a script that completes these commands in a shell
    #[command(after_help = "Example:\n  presolved completions bash > presolved.bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    /// Parses the program's name and its arguments.
    pub fn from_arguments(arguments: &[OsString]) -> std::result::Result<Self, clap::Error> {
        Self::judge_format(arguments).map_or_else(|| Self::try_parse_from(arguments), Ok)
    }

    /// Recognises `PUZZLE [FILE]`. Building clap's tree takes longer than answering a contest's
    /// input, so the judge formats do without it.
    fn judge_format(arguments: &[OsString]) -> Option<Self> {
        fn file<S: Subcommand>(rest: &[OsString]) -> Option<PathBuf> {
            let is_file = |name: &str| {
                !(name.is_empty()
                    || name.starts_with('-')
                    || name == "help"
                    || S::has_subcommand(name))
            };
            match rest {
                [] => Some("-".into()),
                [name] => name.to_str().filter(|name| is_file(name)).map(PathBuf::from),
                _ => None,
            }
        }
        let [_, puzzle, rest @ ..] = arguments else { return None };
        Some(match puzzle.to_str()? {
            "chomp" => {
                Self::Chomp(chomp::Args { file: file::<chomp::Command>(rest)?, command: None })
            }
            "tromino" => Self::Tromino(tromino::Args {
                file: file::<tromino::Command>(rest)?,
                command: None,
            }),
            "dwarves" if rest.is_empty() => Self::Dwarves(dwarves::Args { command: None }),
            _ => return None,
        })
    }

    pub fn run(self) -> Result<ExitCode> {
        let mut output = Output::stdout();
        let result = match self {
            Self::Chomp(args) => args.run(&mut output),
            Self::Tromino(args) => args.run(&mut output),
            Self::Dwarves(args) => args.run(&mut output),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "presolved", &mut script);
                output.write(&script).map(|()| DONE)
            }
        };
        // Answers before a fault are still written.
        let flushed = output.flush();
        result.and_then(|code| flushed.map(|()| code))
    }
}

/// Shows the help or the usage error that parsing ended in.
pub fn report_usage(usage: &clap::Error, arguments: &[OsString]) -> Result<ExitCode> {
    let printed = usage.print().and_then(|()| io::stdout().flush());
    if usage.use_stderr() {
        return Ok(verdict::usage_exit_code(arguments));
    }
    printed.map(|()| DONE).map_err(|cause| Error::writing(output::STDOUT, &cause))
}
