//! The `dwarves` commands.

mod referee;

use std::path::Path;

use presolved::dwarves;
use presolved::text::Writer;

use super::error::{DONE, Error, ExitCode, Result};
use super::streams;

#[derive(clap::Args)]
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
    /// Play the judge against a solution
    #[command(after_help = "\
With no COMMAND, the referee talks on its own standard input and output, for an outside runner.

Example:
  presolved dwarves referee --points 57 -- presolved dwarves")]
    Referee(Box<referee::Args>),
}

impl Args {
    pub fn run(self, output: &mut Writer<'_>) -> Result<ExitCode> {
        match self.command {
            None => {
                let played = dwarves::answer(&mut streams::read_input(Path::new("-"))?, output);
                // A game is no listing: a judge that stops listening has cut it short.
                played.map(|()| DONE).map_err(|error| Error::from(error).even_if_closed())
            }
            Some(Command::Referee(args)) => args.run(output),
        }
    }
}
