//! How each puzzle's solution is run on a case.

use std::io::{self, Seek, Write};
use std::time::Duration;

use presolved::chomp::{self, Analyst, Solver};
use presolved::dwarves::{self, Referee};
use presolved::suite::{Case, ChompCase, TrominoCase};
use presolved::text::{self, Reader, Writer};
use presolved::tromino::{self, Format};

use super::interactive;
use super::stdout::Limit;
use super::submission::{self, RunOutput, Submission};
use crate::cli::error::Result;
use crate::cli::protocol::{Grade, Ruling};

/// Kattis's usual limit, and about four times the longest right output.
const MOST_OUTPUT_BYTES: usize = 8 << 20;

pub trait Puzzle: 'static {
    const NAME: &str;
    /// The command that is a package's output validator.
    const JUDGE: &str;
    type Case: Case;

    fn try_on(case: &Self::Case, submission: &Submission<'_>) -> Result<Trial<Self::Case>>;
    /// Writes a right output.
    fn answer(input: &mut Reader<'_>, output: &mut Writer<'_>) -> Result;
    /// A picture of a failure, as SVG.
    fn draw(trial: &Trial<Self::Case>) -> Result<String>;
}

/// One run of a solution.
pub struct Trial<C> {
    /// A case that repeats the run.
    pub case: C,
    pub ruling: Ruling,
    pub run: RunOutput,
    /// For an interactive puzzle, both sides' lines.
    pub dialogue: Option<String>,
}

pub struct Chomp;
pub struct Tromino;
pub struct Dwarves;

impl Puzzle for Chomp {
    const NAME: &str = "chomp";
    const JUDGE: &str = "check";
    type Case = ChompCase;

    fn try_on(case: &ChompCase, submission: &Submission<'_>) -> Result<Trial<ChompCase>> {
        try_on_file(case, submission, chomp::check)
    }

    fn answer(input: &mut Reader<'_>, output: &mut Writer<'_>) -> Result {
        Ok(chomp::answer(input, output)?)
    }

    fn draw(trial: &Trial<ChompCase>) -> Result<String> {
        let analysis =
            Analyst::new(Solver::new(0)).analyse(trial.case.position(trial.ruling.line))?;
        Ok(analysis.picture()?.to_string())
    }
}

impl Puzzle for Tromino {
    const NAME: &str = "tromino";
    const JUDGE: &str = "check";
    type Case = TrominoCase;

    fn try_on(case: &TrominoCase, submission: &Submission<'_>) -> Result<Trial<TrominoCase>> {
        try_on_file(case, submission, |input, output| tromino::check(input, output, Format::Cells))
    }

    fn answer(input: &mut Reader<'_>, output: &mut Writer<'_>) -> Result {
        Ok(tromino::answer(input, output)?)
    }

    fn draw(trial: &Trial<TrominoCase>) -> Result<String> {
        let review = read_both(&trial.case, &trial.run, |input, output| {
            tromino::review(input, output, Format::Cells)
        })?;
        Ok(review.picture().to_string())
    }
}

impl Puzzle for Dwarves {
    const NAME: &str = "dwarves";
    const JUDGE: &str = "referee";
    type Case = dwarves::Test;

    fn try_on(case: &dwarves::Test, submission: &Submission<'_>) -> Result<Trial<dwarves::Test>> {
        let mut referee = Referee::new(case.points(), case.hats());
        let (ruling, run) = interactive::with_command(&mut referee, submission)?;
        let dialogue = Some(referee.dialogue(&String::from_utf8_lossy(&run.stdout)));
        Ok(Trial { case: referee.hack(), ruling, run, dialogue })
    }

    /// A dialogue has no answer to store.
    fn answer(_: &mut Reader<'_>, _: &mut Writer<'_>) -> Result {
        Ok(())
    }

    fn draw(Trial { case, run, .. }: &Trial<dwarves::Test>) -> Result<String> {
        let mut referee = Referee::new(case.points(), case.hats());
        referee.replay(&mut Reader::output(&run.stdout[..], "output"))?;
        Ok(referee.game().picture(referee.line(), false).to_string())
    }
}

/// Runs a solution as a judge does: on a file, to its end, and only then through the checker.
fn try_on_file<C: Case, V: Into<Ruling>>(
    case: &C,
    submission: &Submission<'_>,
    check: impl FnOnce(&mut Reader<'_>, &mut Reader<'_>) -> std::result::Result<V, text::Error>,
) -> Result<Trial<C>> {
    let input = tempfile::tempfile().and_then(|mut file| {
        file.write_all(format!("{case}\n").as_bytes())?;
        file.rewind().map(|()| file)
    });
    let input = input.map_err(|cause| text::Error::writing("the solution's input", &cause))?;
    let mut running = submission.start(input, MOST_OUTPUT_BYTES)?;
    let ending = match (io::copy(&mut running, &mut io::sink()), running.stdout.passed) {
        (_, Some(limit)) => Err(limit),
        (Err(cause), None) => return Err(submission.failure(&cause)),
        (Ok(_), None) => running.wait(Duration::MAX).ok_or(Limit::Time(submission.time_limit)),
    };
    let run = running.end();
    let ruling = match ending {
        Err(limit) => submission::passed(limit, "the solution to exit"),
        Ok(status) if status.success() => read_both(case, &run, check)?.into(),
        Ok(status) => Ruling::new(Grade::Crash, format_args!("the solution crashed ({status})")),
    };
    Ok(Trial { case: case.clone(), ruling, run, dialogue: None })
}

fn read_both<T>(
    case: &impl Case,
    run: &RunOutput,
    read: impl FnOnce(&mut Reader<'_>, &mut Reader<'_>) -> std::result::Result<T, text::Error>,
) -> Result<T> {
    let input = case.to_string();
    Ok(read(
        &mut Reader::input(input.as_bytes(), "input"),
        &mut Reader::output(&run.stdout[..], "output"),
    )?)
}
