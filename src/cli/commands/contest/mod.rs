//! The commands that every puzzle has for its contest: `test`, `validate` and `package`.

mod package;
mod report;
mod test;
mod validate;

use presolved::text::Writer;

use crate::cli::error::{DONE, ExitCode, Result};
use crate::cli::puzzle::Puzzle;

#[derive(clap::Subcommand)]
pub enum Command<C: Puzzle> {
    /// Run a solution on a built-in suite, and show its smallest failure
    #[command(after_help = format!("Example:\n  presolved {0} test -- presolved {0}", C::NAME))]
    Test(test::Args<C>),
    /// Check that an input is exactly what the contest could have given
    #[command(after_help = format!("Example:\n  presolved {0} validate samples/{0}.in", C::NAME))]
    Validate(validate::Args<C>),
    /// Write a problem package for Kattis or DOMjudge
    #[command(after_help = format!("Example:\n  presolved {0} package {0}", C::NAME))]
    Package(package::Args<C>),
}

impl<C: Puzzle> Command<C> {
    pub fn run(self, output: &mut Writer<'_>) -> Result<ExitCode> {
        match self {
            Self::Test(args) => args.run(output),
            Self::Validate(args) => args.run(output),
            Self::Package(args) => args.run(output).map(|()| DONE),
        }
    }
}
