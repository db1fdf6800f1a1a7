//! `presolved PUZZLE test`: a solution against the built-in suite.

use std::ffi::OsString;
use std::fs;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use presolved::suite::{self, Case, Depth};
use presolved::text::{self, Reader, Writer};

use super::report::{Failure, Report};
use crate::cli::error::{DONE, ExitCode, NO, Result, unless_closed};
use crate::cli::os::files::Destination;
use crate::cli::os::progress::Progress;
use crate::cli::os::streams;
use crate::cli::protocol::Grade;
use crate::cli::runner::submission::{DEFAULT_TIME_LIMIT, Submission};
use crate::cli::runner::trial::{Runnable, Trial, read_both};
use crate::cli::values;

/// Shrinking stops after this many time limits. Ten find one hanging data set among a thousand.
const SHRINKING_TIME_LIMITS: u32 = 12;

#[derive(clap::Args)]
pub struct Args<C: Runnable> {
    /// Test every position of Chomp, and much more of the other puzzles
    #[arg(long)]
    exhaustive: bool,
    /// The time for each run, by the clock [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time_limit: Option<Duration>,
    /// The seed of the suite's random cases
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Run only this input, in place of the suite
    #[arg(long, value_name = "INPUT", conflicts_with_all = ["exhaustive", "seed"])]
    case: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write a failure into this folder, as failure.in, .out, .txt and .svg
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// The solution and its arguments, run without a shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
    #[arg(skip)]
    puzzle: PhantomData<C>,
}

/// Runs a solution, and keeps count.
struct Tester<'a> {
    submission: Submission<'a>,
    runs: u64,
    slowest: Duration,
}

impl<C: Runnable> Args<C> {
    pub fn run(self, output: &mut Writer<'_>) -> Result<ExitCode> {
        let files = self.open_files()?;
        let (program, arguments) = (&self.command[0], &self.command[1..]);
        let time_limit = self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT);
        let submission = Submission { program, arguments, time_limit, forward_stderr: false };
        let mut tester = Tester { submission, runs: 0, slowest: Duration::ZERO };
        let failed = match &self.case {
            Some(text) => tester.first_failure::<C>(&[C::Case::read(&mut Reader::input(
                text.as_bytes(),
                "--case",
            ))?])?,
            None => {
                let depth = if self.exhaustive { Depth::Exhaustive } else { Depth::Usual };
                let first = tester.first_failure::<C>(&C::Case::suite(depth, self.seed))?;
                first.map(|trial| tester.shrink::<C>(trial)).transpose()?
            }
        };
        let failure = failed.as_ref().map(|trial| Failure::new(trial, self.repeat(&trial.case)));
        let report = Report { runs: tester.runs, slowest: tester.slowest, failure };
        let written = match self.json {
            true => streams::write_json(&report, output).and_then(|()| writeln!(output)),
            false => write!(output, "{report}"),
        };
        // A closed pipe must not turn a rejection into success.
        unless_closed(written.and_then(|()| output.flush()))?;
        let Some(trial) = &failed else { return Ok(DONE) };
        if let Some([input, printed, text, picture]) = files {
            input.write_line(&trial.case)?;
            printed.write(|file| Ok(file.write(&trial.run.stdout)?))?;
            text.write(|file| Ok(write!(file, "{report}")?))?;
            let review = |input: &mut Reader<'_>, output: &mut Reader<'_>| {
                C::default().review(input, output)
            };
            picture.write_line(read_both(&trial.case, &trial.run, review)?.1)?;
        }
        Ok(NO)
    }

    fn open_files(&self) -> Result<Option<[Destination; 4]>> {
        let Some(folder) = &self.save else { return Ok(None) };
        fs::create_dir_all(folder)
            .map_err(|cause| text::Error::writing(streams::name(folder), &cause))?;
        let inputs: Vec<&Path> = self.command.iter().map(Path::new).collect();
        let open = |extension| {
            Destination::open(&folder.join("failure").with_extension(extension), &inputs)
        };
        Ok(Some([open("in")?, open("out")?, open("txt")?, open("svg")?]))
    }

    /// A shell command that fails in the same way.
    fn repeat(&self, case: &C::Case) -> String {
        /// A longer case is found again by its suite.
        const LONGEST_CASE: usize = 200;
        let mut words = vec!["presolved".into(), C::NAME.into(), "test".into()];
        let case = case.to_string().replace('\n', " ");
        if case.len() <= LONGEST_CASE || self.case.is_some() {
            words.extend(["--case".into(), case]);
        } else {
            words.extend(self.exhaustive.then(|| "--exhaustive".into()));
            words.extend(["--seed".into(), self.seed.to_string()]);
        }
        if let Some(limit) = self.time_limit {
            words.extend(["--time-limit".into(), limit.as_secs_f64().to_string()]);
        }
        words.push("--".into());
        words.extend(self.command.iter().map(|word| word.to_string_lossy().into_owned()));
        shlex::try_join(words.iter().map(String::as_str)).expect("no argument holds a NUL")
    }
}

impl Tester<'_> {
    fn run<C: Runnable>(&mut self, case: &C::Case) -> Result<Trial<C::Case>> {
        let trial = C::default().run(case, &self.submission)?;
        self.runs += 1;
        self.slowest = self.slowest.max(trial.run.time);
        Ok(trial)
    }

    fn first_failure<C: Runnable>(&mut self, cases: &[C::Case]) -> Result<Option<Trial<C::Case>>> {
        let mut progress = Progress::new("testing");
        for (done, case) in cases.iter().enumerate() {
            progress.show(done as f64 / cases.len() as f64);
            let trial = self.run::<C>(case)?;
            if trial.ruling.grade != Grade::Accepted {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }

    /// Keeps to failures of the same kind, so that the verdict stays that of the first.
    fn shrink<C: Runnable>(&mut self, mut smallest: Trial<C::Case>) -> Result<Trial<C::Case>> {
        let allowance =
            (self.submission.time_limit * SHRINKING_TIME_LIMITS).max(DEFAULT_TIME_LIMIT);
        let (started, mut progress) = (Instant::now(), Progress::new("shrinking a failure"));
        suite::shrink(smallest.case.clone(), smallest.ruling.line, |case| -> Result<_> {
            if started.elapsed() >= allowance {
                return Ok(None);
            }
            progress.show(started.elapsed().div_duration_f64(allowance));
            let trial = self.run::<C>(case)?;
            if trial.ruling.grade.name() != smallest.ruling.grade.name() {
                return Ok(None);
            }
            smallest = trial;
            Ok(Some(smallest.ruling.line))
        })?;
        Ok(smallest)
    }
}
