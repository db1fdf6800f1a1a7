//! `presolved chomp export`: a board's answers, for other languages.

use presolved::chomp;
use presolved::internal::chomp::{Export, ExportFormat, Language, Prefix};
use presolved::text::Writer;

use super::solving;
use crate::cli::error::{Error, Result};
use crate::cli::values;

#[derive(clap::Args)]
pub struct Args {
    /// What to print
    #[arg(long, value_enum)]
    format: Format,
    /// In place of 3x100: a size, as in 4x7, or row lengths from the bottom up, as in 9 7 4
    #[arg(long, value_name = "POSITION", num_args = 1..)]
    board: Vec<String>,
    /// For C: what every name starts with, so that two headers can be used together [default: presolved_chomp]
    #[arg(long, value_name = "NAME")]
    prefix: Option<Prefix>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A header, then a row for each position
    Csv,
    /// The same facts, as one object under a format version
    Json,
    /// A self-contained header for C99 and C++, with the winning bites and the best bite
    C,
    /// The same, as a Python module
    Python,
    /// The same, as a JavaScript module
    Js,
}

impl Args {
    pub fn run(self, output: &mut Writer<'_>) -> Result {
        let format = match (self.format, self.prefix) {
            (Format::C, prefix) => ExportFormat::Code(Language::C(prefix.unwrap_or_default())),
            (_, Some(_)) => return Err(Error::failed("--prefix is only for --format c")),
            (Format::Csv, None) => ExportFormat::Csv,
            (Format::Json, None) => ExportFormat::Json,
            (Format::Python, None) => ExportFormat::Code(Language::Python),
            (Format::Js, None) => ExportFormat::Code(Language::JavaScript),
        };
        let board = match &self.board[..] {
            [] => None,
            words => Some(values::rows(words)?.position().ok_or(chomp::Error::GameOver)?.clone()),
        };
        let solving = solving::Args::default();
        let export = solving.with_solver(|mut solver| Export::new(board, format, &mut solver))?;
        Ok(export.write(output)?)
    }
}
