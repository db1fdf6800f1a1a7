//! The `chomp` commands.

mod data_sets;
pub mod judge;

use std::path::PathBuf;

use super::error::DONE;
use super::input::{Dialect, Input};
use super::output::Output;
use super::{ExitCode, Result};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  presolved chomp samples/chomp.in")]
pub struct Args {
    /// The input, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

impl Args {
    pub fn run(self, output: &mut Output<'_>) -> Result<ExitCode> {
        judge::run(&mut Input::open(&self.file, Dialect::Lenient)?, output).map(|()| DONE)
    }
}
