//! The `dwarves` commands.

pub mod judge;

use super::error::DONE;
use super::input::{Dialect, Input};
use super::output::Output;
use super::{ExitCode, Result};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 3 black white black | presolved dwarves")]
pub struct Args {}

impl Args {
    pub fn run(self, output: &mut Output<'_>) -> Result<ExitCode> {
        judge::run(&mut Input::stdin(Dialect::Lenient), output).map(|()| DONE)
    }
}
