//! Runs a submission on one case of any contest, and judges it.

use std::fmt::Display;
use std::io::{self, Seek, Write};
use std::time::Duration;

use presolved::Contest;
use presolved::dwarves::{Referee, Test};
use presolved::text::{self, Reader};

use super::interactive;
use super::stdout::Limit;
use super::submission::{self, RunOutput, Submission};
use crate::cli::error::Result;
use crate::cli::protocol::{Grade, Ruling};

/// One run of a solution.
pub struct Trial<C> {
    /// A case that repeats the run.
    pub case: C,
    pub ruling: Ruling,
    pub run: RunOutput,
    /// For an interactive puzzle, both sides' lines.
    pub dialogue: Option<String>,
}

/// Runs a submission against the dwarves' referee.
pub fn in_dialogue(case: &Test, submission: &Submission<'_>) -> Result<Trial<Test>> {
    let mut referee = Referee::new(case.points(), case.hats());
    let (ruling, run) = interactive::with_command(&mut referee, submission)?;
    let dialogue = Some(referee.dialogue(&String::from_utf8_lossy(&run.stdout)));
    Ok(Trial { case: referee.hack(), ruling, run, dialogue })
}

/// Runs a submission as a judge does: on a file, to its end, and only then through the checker.
pub fn on_file<C: Contest>(
    contest: C,
    case: &C::Case,
    submission: &Submission<'_>,
) -> Result<Trial<C::Case>> {
    let input = tempfile::tempfile().and_then(|mut file| {
        file.write_all(format!("{case}\n").as_bytes())?;
        file.rewind().map(|()| file)
    });
    let input = input.map_err(|cause| text::Error::writing("the solution's input", cause))?;
    let mut running = submission.start(input, contest.output_limit())?;
    let ending = match (io::copy(&mut running, &mut io::sink()), running.stdout.exceeded) {
        (_, Some(limit)) => Err(limit),
        (Err(cause), None) => return Err(submission.failure(&cause)),
        (Ok(_), None) => running.wait(Duration::MAX).ok_or(Limit::Time(submission.time_limit)),
    };
    let run = running.end();
    let ruling = match ending {
        Err(limit) => submission::exceeded(limit, "the solution to exit"),
        Ok(status) if status.success() => {
            read_both(case, &run, |input, output| contest.check(input, output))?.into()
        }
        Ok(status) => Ruling::new(Grade::Crash, format_args!("the solution crashed ({status})")),
    };
    Ok(Trial { case: case.clone(), ruling: submission.conclude(ruling, &run), run, dialogue: None })
}

/// Gives a case and a run's output to a checker.
pub fn read_both<T>(
    case: &impl Display,
    run: &RunOutput,
    read: impl FnOnce(&mut Reader<'_>, &mut Reader<'_>) -> std::result::Result<T, text::Error>,
) -> Result<T> {
    let input = case.to_string();
    Ok(read(
        &mut Reader::input(input.as_bytes(), "input"),
        &mut Reader::output(&run.stdout[..], "output"),
    )?)
}
