//! `presolved chomp export`: the table, for other languages.

use presolved::chomp::export;
use presolved::tables::{COLUMNS, ROWS};
use presolved::text::{self, Writer};

use crate::cli::error::Result;
use crate::cli::os::streams;

/// It rises only if a field of the JSON changes its meaning or goes away.
const FORMAT_VERSION: u32 = 1;

#[derive(clap::Args)]
pub struct Args {
    /// What to print
    #[arg(long, value_enum)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A header, then a row for each position
    Csv,
    /// The same facts, as one object under a format version
    Json,
    /// A self-contained header for C99 and C++, with the winning bites
    C,
    /// The same, as a Python module
    Python,
    /// The same, as a JavaScript module
    Js,
}

impl Args {
    pub fn run(self, output: &mut Writer<'_>) -> Result {
        Ok(match self.format {
            Format::Csv => export::write_csv(output),
            Format::Json => write_json(output),
            Format::C => export::write_c(output),
            Format::Python => export::write_python(output),
            Format::Js => export::write_javascript(output),
        }?)
    }
}

/// Each position has a line of its own, so that line-based tools work too.
fn write_json(output: &mut Writer<'_>) -> std::result::Result<(), text::Error> {
    write!(
        output,
        r#"{{"format_version":{FORMAT_VERSION},"rows":{ROWS},"columns":{COLUMNS},"positions":["#
    )?;
    for (index, analysis) in export::analyses().enumerate() {
        output.write(if index == 0 { b"\n" } else { b",\n" })?;
        streams::write_json(&analysis, output)?;
    }
    writeln!(output, "\n]}}")
}
