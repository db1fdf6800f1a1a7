//! The `dwarves` commands.

pub mod judge;
mod picture;
pub mod referee;

use super::error::DONE;
use super::input::{Dialect, Input};
use super::output::Output;
use super::{ExitCode, Result};

#[derive(clap::Args)]
#[command(after_help = "\
With no command, it reads the number of points (1 to 87). Then it prints each point `x y` and reads
its colour, black or white. Last, it prints `x1 y1 x2 y2`: a line that separates the colours.

Example:
  echo 3 black white black | presolved dwarves")]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play the judge against a solution
    #[command(after_help = "\
With no COMMAND, the referee talks on its own standard input and output, for an outside runner.

Example:
  presolved dwarves referee --points 57 -- presolved dwarves")]
    Referee(Box<referee::Args>),
}

impl Args {
    pub fn run(self, output: &mut Output<'_>) -> Result<ExitCode> {
        match self.command {
            None => judge::run(&mut Input::stdin(Dialect::Lenient), output).map(|()| DONE),
            Some(Command::Referee(args)) => args.run(output),
        }
    }
}
