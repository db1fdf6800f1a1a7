//! The `dwarves` commands.

mod referee;

use std::path::Path;

use presolved::dwarves;
use presolved::text::Writer;

use super::contest;
use crate::cli::error::{DONE, Error, ExitCode, Result};
use crate::cli::os::streams;
use crate::cli::protocol;

#[derive(clap::Args, Default)]
#[command(after_help = "\
With no command, it reads the number of points (1 to 87). Then it prints each point `x y` and reads
its colour, black or white. Last, it prints `x1 y1 x2 y2`: a line that separates the colours.

Example:
  echo 3 black white black | presolved dwarves")]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play one game as the judge, against a solution
    #[command(after_help = "\
With no COMMAND, the referee talks on its own standard input and output, for an outside runner.
One game proves little: `presolved dwarves test` plays hundreds.

Example:
  presolved dwarves referee --points 57 -- presolved dwarves")]
    Referee(Box<referee::Args>),
    /// Judge a finished game, by replaying the solution's moves
    #[command(mut_args = protocol::require_files, after_help = "\
OUTPUT is all that the solution printed, or the file that `referee --protocol testlib` wrote.

Example:
  echo hack 2 0 1 > game.in; echo 2 black white | presolved dwarves | presolved dwarves check game.in -")]
    Check(protocol::Args),
    #[command(flatten)]
    Contest(contest::Command<dwarves::DwarvesContest>),
}

impl Args {
    pub fn run(self, output: &mut Writer<'_>) -> Result<ExitCode> {
        match self.command {
            None => {
                let played = dwarves::answer(&mut streams::read_input(Path::new("-"))?, output);
                // Other commands treat a closed pipe as success. Here it is an error, because a
                // judge that stops reading has cut the game short.
                played.map(|()| DONE).map_err(|error| Error::from(error).even_if_closed())
            }
            Some(Command::Referee(args)) => args.run(output),
            Some(Command::Check(args)) => args.check(dwarves::check, output),
            Some(Command::Contest(command)) => command.run(output),
        }
    }
}
