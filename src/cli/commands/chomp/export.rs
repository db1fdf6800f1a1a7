//! `presolved chomp export`: a board's answers, for other languages.

use presolved::chomp::export::{self, Board, Language};
use presolved::chomp::{self, Analysis};
use presolved::tables::{COLUMNS, ROWS};
use presolved::text::{self, Writer};

use super::solving;
use crate::cli::error::Result;
use crate::cli::os::streams;
use crate::cli::values;

/// It rises only if a field of the JSON changes its meaning or goes away.
const FORMAT_VERSION: u32 = 1;

#[derive(clap::Args)]
pub struct Args {
    /// What to print
    #[arg(long, value_enum)]
    format: Format,
    /// In place of 3x100: a size, as in 4x7, or row lengths from the bottom up, as in 9 7 4
    #[arg(long, value_name = "POSITION", num_args = 1..)]
    board: Vec<String>,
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
        if self.board.is_empty() {
            return Ok(match self.format {
                Format::Csv => export::write_csv(output),
                Format::Json => write_json((ROWS, COLUMNS), export::analyses(), output),
                Format::C => export::write_c(output),
                Format::Python => export::write_python(output),
                Format::Js => export::write_javascript(output),
            }?);
        }
        let position = values::rows(&self.board)?.position().ok_or(chomp::Error::GameOver)?.clone();
        let (size, solving) = (position.size(), solving::Args::default());
        let solve =
            || solving.with_solver(|mut solver| Board::solve(position.clone(), &mut solver));
        let code = |language| {
            solving.with_solver(|mut solver| Board::code(position.clone(), language, &mut solver))
        };
        Ok(match self.format {
            Format::Csv => solve()?.write_csv(output),
            Format::Json => write_json((size.rows(), size.columns()), solve()?.analyses(), output),
            Format::C => output.write(code(Language::C)?.as_bytes()),
            Format::Python => output.write(code(Language::Python)?.as_bytes()),
            Format::Js => output.write(code(Language::JavaScript)?.as_bytes()),
        }?)
    }
}

/// Each position has a line of its own, so that line-based tools work too.
fn write_json(
    (rows, columns): (u64, u64),
    analyses: impl Iterator<Item = Analysis>,
    output: &mut Writer<'_>,
) -> std::result::Result<(), text::Error> {
    write!(
        output,
        r#"{{"format_version":{FORMAT_VERSION},"rows":{rows},"columns":{columns},"positions":["#
    )?;
    for (index, analysis) in analyses.enumerate() {
        output.write(if index == 0 { b"\n" } else { b",\n" })?;
        streams::write_json(&analysis, output)?;
    }
    writeln!(output, "\n]}}")
}
