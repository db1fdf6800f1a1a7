//! `presolved tromino check`: judges a tiling.

use presolved::internal::tromino::review;
use presolved::text::{Reader, Writer};
use presolved::tromino;

use crate::cli::commands::drawing;
use crate::cli::error::{ExitCode, Result};
use crate::cli::protocol;
use crate::cli::values::Format;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: protocol::Args,
    /// How the contestant wrote the tiling
    #[arg(long, value_enum, default_value_t = Format::Cells)]
    format: Format,
    #[command(flatten)]
    picture: drawing::Args,
}

impl Args {
    pub fn run(self, output: &mut Writer<'_>) -> Result<ExitCode> {
        let judge = |input: &mut Reader<'_>, answers: &mut Reader<'_>| -> Result<_> {
            let Some(file) = self.picture.open(&self.files.inputs())? else {
                return Ok(tromino::check(input, answers, self.format.into())?);
            };
            let review = review(input, answers, self.format.into())?;
            file.write_line(review.picture())?;
            Ok(review.verdict().clone())
        };
        self.files.check(judge, output)
    }
}
