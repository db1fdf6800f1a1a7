//! `presolved chomp ask`: who wins a position, and how.

use std::path::{Path, PathBuf};

use anstream::AutoStream;
use clap::builder::styling::AnsiColor;
use presolved::chomp::Analyst;
use presolved::internal::chomp::{Batch, BatchError, Mark, check_drawable, sketch};
use presolved::internal::json;
use presolved::text::Writer;

use super::analysing::{self, Refusals};
use crate::cli::commands::drawing;
use crate::cli::error::{Error, Result};
use crate::cli::os::streams::{self, STDOUT};
use crate::cli::values;

#[derive(clap::Args)]
pub struct Args {
    /// A size, as in 3x7, or row lengths from the bottom up, as in 97 64 35
    #[arg(required_unless_present = "batch", allow_negative_numbers = true)]
    position: Vec<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Read a position a line from a file, or - for standard input, and print JSON for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "svg"])]
    batch: Option<PathBuf>,
    /// Work out the plies and the Grundy value, however long that takes
    #[arg(long)]
    values: bool,
    #[command(flatten)]
    picture: drawing::Args,
    #[command(flatten)]
    analysing: analysing::Args,
}

impl Args {
    pub fn run(self, output: &mut Writer<'_>) -> Result {
        let (analyst, refusals) = self.analysing.analyst()?;
        let mut analyst = if self.values { analyst.with_values() } else { analyst };
        if let Some(path) = &self.batch {
            return answer_batch(analyst, &refusals, path, output);
        }
        let rows = values::rows(&self.position)?;
        // `--table -` names a file and not standard input. The `./` keeps that meaning when the
        // path is compared with the picture's.
        let table = self.analysing.table.as_ref().map(|path| Path::new(".").join(path));
        let picture = self.picture.open(table.as_deref().as_slice())?;
        if picture.is_some() {
            check_drawable(&rows)?;
        }
        let analysis = analyst.analyse(rows).map_err(|error| refusals.word(error))?;
        if let Some(file) = picture {
            file.write_line(analysis.picture()?)?;
        }
        if self.json {
            json::write(output, &analysis)?;
            return Ok(writeln!(output)?);
        }
        if let Ok(sketch) = sketch(&analysis, coloured) {
            // This stream strips the colours if standard output is not a terminal, or the user has
            // turned them off.
            let mut terminal = Writer::new(AutoStream::auto(std::io::stdout()), STDOUT);
            terminal.write(sketch.as_bytes())?;
            terminal.flush()?;
        }
        writeln!(output, "{analysis}")?;
        if analysis.outcome.is_some() && analysis.grundy.is_none() {
            writeln!(output, "Add --values to work out the rest, if the board fits in memory.")?;
        }
        Ok(())
    }
}

fn answer_batch(
    analyst: Analyst<'_>,
    refusals: &Refusals,
    path: &Path,
    output: &mut Writer<'_>,
) -> Result {
    let mut batch = Batch::new(analyst, streams::read_input(path)?);
    loop {
        let answer = match batch.next_at_once() {
            Some(answer) => Some(answer),
            // Flush before waiting. The next answer may take long to work out, or the program that
            // sends the positions may be waiting for the last answer.
            None => output.flush().map(|()| batch.next())?,
        };
        let Some(answer) = answer else { return Ok(()) };
        let analysis = answer.map_err(|error| match error {
            BatchError::Input(error) => error.into(),
            BatchError::Unanswered(at) => {
                Error::failed(format_args!("{}:{}: {}", at.file, at.line, refusals.word(at.what)))
            }
        })?;
        json::write(output, &analysis)?;
        output.write(b"\n")?;
    }
}

fn coloured(mark: Mark) -> String {
    let style = match mark {
        Mark::Poison => AnsiColor::Red.on_default().bold(),
        Mark::Winning => AnsiColor::Green.on_default().bold(),
        Mark::Defence => AnsiColor::Cyan.on_default().bold(),
        _ => AnsiColor::Yellow.on_default(),
    };
    format!("{style}{mark}{style:#}")
}
