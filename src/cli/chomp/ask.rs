//! `presolved chomp ask`: who wins a position, and how.

use anstream::AutoStream;
use clap::builder::styling::AnsiColor;
use presolved::chomp::Analyst;
use presolved::text::Writer;

use super::solving;
use crate::cli::error::Result;
use crate::cli::streams::{self, STDOUT};
use crate::cli::{drawing, values};

#[derive(clap::Args)]
pub struct Args {
    /// A size, as in 3x7, or row lengths from the bottom up, as in 97 64 35
    #[arg(required = true, allow_negative_numbers = true)]
    position: Vec<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: drawing::Args,
    #[command(flatten)]
    solving: solving::Args,
}

impl Args {
    pub fn run(self, output: &mut Writer<'_>) -> Result {
        let rows = values::rows(&self.position)?;
        let picture = self.picture.open()?;
        if picture.is_some() {
            rows.check_drawable()?;
        }
        let analysis = self.solving.with_solver(|solver| Analyst::new(solver).analyse(rows))?;
        if let Some(file) = picture {
            file.write_line(analysis.picture()?)?;
        }
        if self.json {
            streams::write_json(&analysis, output)?;
            return Ok(writeln!(output)?);
        }
        if let Ok(sketch) = analysis.sketch() {
            // This stream drops the colours where they are not wanted.
            let mut terminal = Writer::new(AutoStream::auto(std::io::stdout()), STDOUT);
            terminal.write(coloured(&sketch.to_string()).as_bytes())?;
            terminal.flush()?;
        }
        Ok(writeln!(output, "{analysis}")?)
    }
}

fn coloured(sketch: &str) -> String {
    let paint = |letter: char| {
        let style = match letter {
            '#' => AnsiColor::Yellow.on_default(),
            'X' => AnsiColor::Red.on_default().bold(),
            'W' => AnsiColor::Green.on_default().bold(),
            'D' => AnsiColor::Cyan.on_default().bold(),
            _ => return letter.to_string(),
        };
        format!("{style}{letter}{style:#}")
    };
    sketch.chars().map(paint).collect()
}
