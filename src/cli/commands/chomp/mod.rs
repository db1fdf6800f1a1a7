//! The `chomp` commands.

mod analysing;
mod ask;
mod export;
mod losing;
mod openings;
mod play;
mod solve;
mod solving;

use std::ffi::OsString;
use std::path::PathBuf;

use presolved::internal::chomp::LongRow;
use presolved::text::Writer;
use presolved::{Contest, chomp};

use super::contest;
use crate::cli::error::{DONE, Error, ExitCode, Result};
use crate::cli::os::streams;
use crate::cli::puzzle::Max;
use crate::cli::{protocol, usage};

#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "\
With no command, it reads a count, then that many data sets `K p q r` with 100 >= p >= q >= r >= 0,
and prints `K L` or `K W column row` for each.

Example:
  echo 1 1 97 64 35 | presolved chomp"
)]
pub struct Args {
    /// The judge's input, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Say who wins a position, and how
    #[command(
        after_help = "Examples:\n  presolved chomp ask 97 64 35\n  presolved chomp ask 8x10 --json\n  printf '4x7\\n5 4 2\\n' | presolved chomp ask --batch -"
    )]
    Ask(ask::Args),
    /// Solve a board once, and save the answers for --table
    #[command(after_help = "\
Example:
  presolved chomp solve 12x14 --save 12x14.chomp
  presolved chomp ask 14 9 9 5 2 --table 12x14.chomp")]
    Solve(solve::Args),
    /// Play against the computer
    #[command(after_help = "\
On a terminal the game is full screen. When input is piped, each line is `column row`, `hint`,
`undo` or `quit`.

Examples:
  echo 2 2 | presolved chomp play 3x3
  echo 7 4 | presolved chomp play 4x7 --level easy --seed 5")]
    Play(play::Args),
    /// Print the answers for 3x100, or for any board, for use in another language
    #[command(
        after_help = "Examples:\n  presolved chomp export --format c > chomp.h\n  presolved chomp export --format python --board 4x7 > chomp.py"
    )]
    Export(export::Args),
    /// List the winning openings of every rectangle that fits a size, as CSV
    #[command(after_help = "Example:\n  presolved chomp openings 8x10")]
    Openings(openings::Args),
    /// List the losing positions that fit inside a size or a position
    #[command(
        after_help = "Examples:\n  presolved chomp losing 4x6\n  presolved chomp losing 9 7 4\n  presolved chomp losing 14x14 --count"
    )]
    Losing(losing::Args),
    /// Judge a solution's output
    #[command(mut_args = protocol::require_files, after_help = "\
Example:
  presolved chomp samples/chomp.in | presolved chomp check samples/chomp.in -")]
    Check {
        #[command(flatten)]
        files: protocol::Args,
        #[command(flatten)]
        max: Max<chomp::ChompContest>,
    },
    #[command(flatten)]
    Contest(contest::Command<chomp::ChompContest>),
}

impl Args {
    pub fn judge_format(words: &[OsString]) -> Option<Self> {
        usage::lone_file::<Command>(words).map(|file| Self { file, command: None })
    }

    pub fn run(self, output: &mut Writer<'_>) -> Result<ExitCode> {
        match self.command {
            None => {
                let advise = |&LongRow { lengths: [p, q, r], .. }: &LongRow| {
                    Some(format!("`presolved chomp ask {p} {q} {r}` solves it"))
                };
                chomp::answer(&mut streams::read_input(&self.file)?, output)
                    .map_err(|error| Error::advised(error, advise))?;
            }
            Some(Command::Ask(args)) => args.run(output)?,
            Some(Command::Solve(args)) => args.run()?,
            Some(Command::Play(args)) => args.run(output)?,
            Some(Command::Export(args)) => args.run(output)?,
            Some(Command::Openings(args)) => args.run(output)?,
            Some(Command::Losing(args)) => args.run(output)?,
            Some(Command::Contest(command)) => return command.run(output),
            Some(Command::Check { files, max }) => {
                let advise = |_: &LongRow| Some("--max sets it".into());
                return files.check(
                    |input, answers| {
                        max.contest().check(input, answers).map_err(|it| Error::advised(it, advise))
                    },
                    output,
                );
            }
        }
        Ok(DONE)
    }
}
