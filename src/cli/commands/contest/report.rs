//! What `test` prints, in words and as JSON.

use std::borrow::Cow;
use std::fmt;

use bytesize::ByteSize;
use presolved::internal::text::Escaped;
use serde::{Serialize, Serializer};

use crate::cli::protocol::{Grade, Ruling};
use crate::cli::runner::score::{Score, Totals};
use crate::cli::runner::trial::Trial;

pub struct Report<'a> {
    pub totals: &'a Totals,
    /// Whether to print the score for each size. It is set by `--keep-going`, which counts every
    /// case.
    pub shows_score: bool,
    pub sandbox_shortfall: Option<&'static str>,
    /// The run whose input and output are shown. It is the one that failed, or the only one.
    pub shown: Option<Shown<'a>>,
    pub failure: Option<Failure<'a>>,
}

pub struct Shown<'a> {
    input: String,
    output: Cow<'a, str>,
    dialogue: Option<&'a str>,
    stderr: Cow<'a, str>,
}

pub struct Failure<'a> {
    pub ruling: &'a Ruling,
    pub repeats: bool,
    pub right_output: Option<Vec<u8>>,
    /// The shell command that repeats the failure.
    pub command: String,
}

impl<'a> Shown<'a> {
    pub fn new(trial: &'a Trial<impl fmt::Display>) -> Self {
        Self {
            input: format!("{}\n", trial.case),
            output: String::from_utf8_lossy(&trial.run.stdout),
            dialogue: trial.dialogue.as_deref(),
            stderr: String::from_utf8_lossy(&trial.run.stderr),
        }
    }
}

#[derive(Serialize)]
struct JsonReport<'a> {
    verdict: &'a str,
    runs: u64,
    passed: u64,
    skipped: u64,
    answers: u64,
    right_answers: u64,
    sizes: Vec<JsonSize>,
    failure: Option<JsonFailure<'a>>,
    seconds: f64,
    peak_bytes: Option<u64>,
}

#[derive(Serialize)]
struct JsonSize {
    size: u64,
    runs: u64,
    passed: u64,
    answers: u64,
    right_answers: u64,
}

#[derive(Serialize)]
struct JsonFailure<'a> {
    input: &'a str,
    output: &'a str,
    reason: &'a str,
    stderr: &'a str,
    repeats: bool,
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Totals { ref sizes, skipped, slowest, peak_bytes, .. } = *self.totals;
        let Score { runs, passed, answers, right_answers, .. } = self.totals.score();
        let sizes =
            sizes.iter().map(|(&size, &Score { runs, passed, answers, right_answers, .. })| {
                JsonSize { size, runs, passed, answers, right_answers }
            });
        let verdict = self.failure.as_ref().map_or(Grade::Accepted, |it| it.ruling.grade).name();
        let failure =
            self.failure.as_ref().zip(self.shown.as_ref()).map(|(failure, shown)| JsonFailure {
                input: &shown.input,
                output: &shown.output,
                reason: &failure.ruling.reason,
                stderr: &shown.stderr,
                repeats: failure.repeats,
            });
        let seconds = slowest.as_micros() as f64 / 1e6;
        JsonReport {
            verdict,
            runs,
            passed,
            skipped,
            answers,
            right_answers,
            sizes: sizes.collect(),
            failure,
            seconds,
            peak_bytes,
        }
        .serialize(serializer)
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Totals { skipped, slowest, peak_bytes, .. } = *self.totals;
        let runs = match self.totals.score().runs - skipped {
            1 => "1 run".to_owned(),
            runs => format!("{runs} runs"),
        };
        let peak =
            peak_bytes.map(|it| format!(" The peak memory was {}.", ByteSize(it).display().si()));
        let took = format!("took {:.2} s.{}", slowest.as_secs_f64(), peak.unwrap_or_default());
        if let (Some(failure), Some(shown)) = (&self.failure, &self.shown) {
            failure.write(f, shown)?;
            writeln!(f, "\nThe slowest of {runs} {took}")?;
        } else {
            writeln!(f, "accepted: no fault in {runs}\nThe slowest run {took}")?;
            self.shown.as_ref().map_or(Ok(()), |shown| shown.write(f, None))?;
        }
        if self.shows_score {
            self.write_score(f)?;
        }
        self.sandbox_shortfall.map_or(Ok(()), |line| writeln!(f, "{line}"))
    }
}

impl Report<'_> {
    fn write_score(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.totals.score();
        let shown = |Score { runs, passed, answers, right_answers, .. }| match total.answers
            == total.runs
        {
            true => format!("{passed} of {runs}"),
            false => format!("{passed} of {runs}, with {right_answers} of {answers} answers right"),
        };
        writeln!(f, "\nPassed {}:", shown(total))?;
        for (size, &score) in &self.totals.sizes {
            writeln!(f, "  size {size}: {}", shown(score))?;
        }
        match self.totals.skipped {
            0 => Ok(()),
            skipped => writeln!(
                f,
                "After repeated time-outs, {skipped} more counted as failed and were not run."
            ),
        }
    }
}

impl Failure<'_> {
    fn write(&self, f: &mut fmt::Formatter<'_>, shown: &Shown<'_>) -> fmt::Result {
        let Ruling { grade, reason, line } = self.ruling;
        writeln!(f, "{}: {reason}", grade.name().replace('_', " "))?;
        if !self.repeats {
            writeln!(
                f,
                "This did not repeat when the case was run again. The solution may depend on \
                 chance, timing or uninitialised memory."
            )?;
        }
        shown.write(f, *line)?;
        if let Some(output) = &self.right_output {
            write_section(f, "A right output", &String::from_utf8_lossy(output), *line)?;
        }
        writeln!(f, "\nTo repeat it:\n  {}", self.command)
    }
}

impl Shown<'_> {
    fn write(&self, f: &mut fmt::Formatter<'_>, faulty_line: Option<u64>) -> fmt::Result {
        write_section(f, "Input", &self.input, None)?;
        match self.dialogue {
            Some(dialogue) => write_section(
                f,
                "Dialogue (< judge, > solution)",
                dialogue,
                faulty_line.map(|line| 2 * line + 1),
            )?,
            None => write_section(f, "Output", &self.output, faulty_line)?,
        }
        if self.stderr.is_empty() {
            return Ok(());
        }
        write_section(f, "Standard error", &self.stderr, Some(u64::MAX))
    }
}

/// Prints a text under a title, with its control characters escaped. A long text is cut down to the
/// `MOST_LINES` lines that end at line `focus`, or to its first lines if there is no focus.
fn write_section(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    text: &str,
    focus: Option<u64>,
) -> fmt::Result {
    /// This many lines hold the longest dialogue of the dwarves' original contest.
    const MOST_LINES: usize = 64;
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
        match line.as_bytes() {
            line if line.len() <= LONGEST_LINE => writeln!(f, "  {}", Escaped(line))?,
            line => {
                let (start, end) =
                    (&line[..LONGEST_LINE / 2], &line[line.len() - LONGEST_LINE / 2..]);
                writeln!(f, "  {} ... {}", Escaped(start), Escaped(end))?;
            }
        }
    }
    omit(f, count - end)
}
