//! Runs a submission on one case of any contest, and judges it.

use std::fmt::Display;
use std::io::Read;

use presolved::Contest;
use presolved::dwarves::{Referee, Test};
use presolved::internal::dwarves::RefereeRecord;
use presolved::text::{self, Reader};

use super::interactive;
use super::stdout::Limit;
use super::submission::{self, RunOutput, Setting, Submission};
use crate::cli::error::Result;
use crate::cli::protocol::{Grade, Ruling};

/// One run of a solution.
pub struct Trial<C> {
    /// A case that reproduces this run. For the dwarves it fixes the colours that the referee
    /// picked.
    pub case: C,
    pub ruling: Ruling,
    pub right_answers: u64,
    pub run: RunOutput,
    /// For an interactive puzzle, both sides' lines.
    pub dialogue: Option<String>,
}

/// Runs a submission against the dwarves' referee.
pub fn in_dialogue(case: &Test, submission: &Submission<'_>) -> Result<Trial<Test>> {
    let mut referee = Referee::new(case.points(), case.hats());
    let (ruling, run) = interactive::with_command(&mut referee, submission)?;
    let dialogue = Some(referee.dialogue(&String::from_utf8_lossy(&run.stdout)));
    let right_answers = u64::from(ruling.grade == Grade::Accepted);
    Ok(Trial { case: referee.hack(), ruling, right_answers, run, dialogue })
}

/// Runs a submission as a judge does. Its input and its output are files, and the checker reads the
/// output only after it has exited. If the output were a pipe, Node's `process.exit` would drop
/// what it had not yet written.
pub fn on_file<C: Contest>(
    contest: C,
    case: &C::Case,
    submission: &Submission<'_>,
) -> Result<Trial<C::Case>> {
    let (setting, most_bytes) = (Setting::new()?, contest.output_limit());
    let input = setting.folder.input(&format!("{case}\n"))?;
    let (output, printed) = setting.folder.output()?;
    let mut running = submission.start(setting, input, output)?;
    let status = running.wait(|| printed.metadata().is_ok_and(|it| it.len() > most_bytes as u64));
    let mut run = running.end(move || {
        let mut bytes = Vec::new();
        printed.take(most_bytes as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    })?;
    let (ruling, is_checked) = match status {
        _ if run.stdout.len() > most_bytes => {
            (submission::exceeded(Limit::Bytes(most_bytes), ""), false)
        }
        None => (
            submission::exceeded(Limit::Time(submission.time_limit), "the solution to exit"),
            false,
        ),
        Some(status) if !status.success() => {
            (Ruling::new(Grade::Crash, format_args!("the solution crashed ({status})")), false)
        }
        Some(_) => {
            (read_both(case, &run, |input, output| contest.check(input, output))?.into(), true)
        }
    };
    run.stdout.truncate(most_bytes);
    let ruling = submission.conclude(ruling, &run);
    let right_answers = match ruling.grade {
        Grade::Accepted => C::answers(case),
        Grade::Wrong | Grade::Unreadable if is_checked => {
            let right =
                read_both(case, &run, |input, output| contest.right_answers(input, output))?;
            // With a stray line or the wrong order, every single answer can be right. A rejected
            // output must still not get a full score.
            right.min(C::answers(case) - 1)
        }
        _ => 0,
    };
    Ok(Trial { case: case.clone(), ruling, right_answers, run, dialogue: None })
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
