//! What `test` prints, in words and as JSON.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use presolved::suite::Case;
use presolved::text::Escaped;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::cli::protocol::{Grade, Ruling};
use crate::cli::runner::trial::Trial;

pub struct Report<'a> {
    pub runs: u64,
    pub slowest: Duration,
    pub failure: Option<Failure<'a>>,
}

#[derive(Serialize)]
pub struct Failure<'a> {
    input: String,
    output: Cow<'a, str>,
    reason: &'a str,
    #[serde(skip)]
    ruling: &'a Ruling,
    #[serde(skip)]
    dialogue: Option<&'a str>,
    #[serde(skip)]
    stderr: Cow<'a, str>,
    #[serde(skip)]
    repeat: String,
}

impl<'a> Failure<'a> {
    pub fn new(trial: &'a Trial<impl Case>, repeat: String) -> Self {
        Self {
            input: format!("{}\n", trial.case),
            output: String::from_utf8_lossy(&trial.run.stdout),
            reason: &trial.ruling.reason,
            ruling: &trial.ruling,
            dialogue: trial.dialogue.as_deref(),
            stderr: String::from_utf8_lossy(&trial.run.stderr),
            repeat,
        }
    }
}

impl Report<'_> {
    fn grade(&self) -> Grade {
        self.failure.as_ref().map_or(Grade::Accepted, |failure| failure.ruling.grade)
    }
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut report = serializer.serialize_struct("Report", 3)?;
        report.serialize_field("verdict", self.grade().name())?;
        report.serialize_field("runs", &self.runs)?;
        report.serialize_field("failure", &self.failure)?;
        report.end()
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs = format!("{} {}", self.runs, if self.runs == 1 { "run" } else { "runs" });
        let Some(failure) = &self.failure else {
            writeln!(f, "accepted: no fault in {runs}")?;
            return writeln!(f, "The slowest run took {:.2} s.", self.slowest.as_secs_f64());
        };
        writeln!(f, "{}: {}", self.grade().name().replace('_', " "), failure.reason)?;
        write_section(f, "Input", &failure.input, None)?;
        match failure.dialogue {
            Some(dialogue) => write_section(f, "Dialogue (< judge, > solution)", dialogue, None)?,
            None => write_section(f, "Output", &failure.output, failure.ruling.line)?,
        }
        if !failure.stderr.is_empty() {
            write_section(f, "Standard error", &failure.stderr, Some(u64::MAX))?;
        }
        write_section(f, "To repeat it", &failure.repeat, None)?;
        writeln!(f, "\nThe slowest of {runs} took {:.2} s.", self.slowest.as_secs_f64())
    }
}

/// Shows a text safely. Of a long one it shows the lines that end at `focus`, or else the first.
fn write_section(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    text: &str,
    focus: Option<u64>,
) -> fmt::Result {
    /// Enough for the longest dialogue of the contest.
    const MOST_LINES: usize = 64;
    /// Enough for the command that repeats a failure.
    const LONGEST_LINE: usize = 2_000;
    let count = text.lines().count();
    let end =
        focus.map_or(0, |line| line.try_into().unwrap_or(usize::MAX)).max(MOST_LINES).min(count);
    let start = end.saturating_sub(MOST_LINES);
    let omit = |f: &mut fmt::Formatter<'_>, lines: usize| match lines {
        0 => Ok(()),
        _ => writeln!(f, "  ({lines} more, not shown)"),
    };
    writeln!(f, "\n{title}:{}", if count == 0 { " none" } else { "" })?;
    omit(f, start)?;
    for line in text.lines().take(end).skip(start) {
        let shown = &line.as_bytes()[..line.len().min(LONGEST_LINE)];
        writeln!(f, "  {}{}", Escaped(shown), if shown.len() < line.len() { "..." } else { "" })?;
    }
    omit(f, count - end)
}
