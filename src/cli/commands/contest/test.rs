//! `presolved PUZZLE test`: a solution against the built-in suite.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use presolved::Depth;
use presolved::text::{self, Reader, Writer};

use super::report::{Failure, Report, Shown};
use crate::cli::error::{DONE, Error, ExitCode, NO, Result, unless_closed};
use crate::cli::os::files::Destination;
use crate::cli::os::{memory, shell, streams};
use crate::cli::protocol::Grade;
use crate::cli::puzzle::{Max, Puzzle};
use crate::cli::runner::submission::{DEFAULT_TIME_LIMIT, Submission};
use crate::cli::runner::tester::{Tester, Totals};
use crate::cli::runner::trial::read_both;
use crate::cli::values;

/// The files of `--save`: the case, both of the solution's outputs, the report and a picture.
const SAVED: [&str; 5] = ["failure.in", "failure.out", "failure.err", "failure.txt", "failure.svg"];

#[derive(clap::Args)]
pub struct Args<C: Puzzle> {
    /// Run a much larger suite
    #[arg(long)]
    exhaustive: bool,
    /// The time for each run, by the clock [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time_limit: Option<Duration>,
    /// Stop a solution that has more memory resident than this, as in 256MB
    #[arg(long, value_name = "SIZE", value_parser = memory::parse_bytes)]
    memory_limit: Option<u64>,
    /// Run this many cases at a time
    #[arg(long, value_name = "N", default_value_t = NonZeroUsize::MIN)]
    jobs: NonZeroUsize,
    #[command(flatten)]
    max: Max<C>,
    #[command(flatten)]
    flags: C::TestFlags,
    /// The seed of the suite's random cases
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Run only this input, or the one in this file, and show the run
    #[arg(long, value_name = "INPUT", conflicts_with_all = ["exhaustive", "seed"])]
    case: Option<OsString>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write a failure into this folder, as failure.in, .out, .err, .txt and .svg
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// The solution and its arguments, run without a shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl<C: Puzzle> Args<C> {
    pub fn run(self, output: &mut Writer<'_>) -> Result<ExitCode> {
        let contest = self.max.contest().with_flags(&self.flags);
        let given = self.case.as_deref().map(|case| read_case(contest, case)).transpose()?;
        let files = self.open_files()?;
        let submission = Submission {
            program: &self.command[0],
            arguments: &self.command[1..],
            time_limit: self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT),
            memory_limit: self.memory_limit,
            forward_stderr: false,
        };
        let mut tester = Tester { contest, submission, totals: Totals::default() };
        let trial = match &given {
            Some(case) => Some(tester.run(case)?),
            None => {
                let depth = if self.exhaustive { Depth::Exhaustive } else { Depth::Usual };
                let first = tester.first_failure(&contest.suite(depth, self.seed), self.jobs)?;
                first.map(|trial| tester.shrink(trial)).transpose()?
            }
        };
        let failed = trial.as_ref().filter(|trial| trial.ruling.grade != Grade::Accepted);
        let failure = failed.map(|trial| -> Result<_> {
            let (repeats, command) = (tester.repeats(trial)?, self.repeat(contest, &trial.case));
            Ok(Failure { ruling: &trial.ruling, repeats, command })
        });
        let (shown, failure) = (trial.as_ref().map(Shown::new), failure.transpose()?);
        let report = Report { totals: tester.totals, shown, failure };
        let written = match self.json {
            true => streams::write_json(&report, output).and_then(|()| writeln!(output)),
            false => write!(output, "{report}"),
        };
        // A closed pipe must not turn a rejection into success.
        unless_closed(written.and_then(|()| output.flush()))?;
        let Some(trial) = failed else { return self.remove_saved().map(|()| DONE) };
        if let Some([input, stdout, stderr, text, picture]) = files {
            input.write_line(&trial.case)?;
            stdout.write(|file| Ok(file.write(&trial.run.stdout)?))?;
            stderr.write(|file| Ok(file.write(&trial.run.stderr)?))?;
            text.write(|file| Ok(write!(file, "{report}")?))?;
            let (_, svg) =
                read_both(&trial.case, &trial.run, |case, run| contest.review(case, run))?;
            picture.write_line(svg)?;
        }
        Ok(NO)
    }

    fn open_files(&self) -> Result<Option<[Destination; 5]>> {
        let Some(folder) = &self.save else { return Ok(None) };
        fs::create_dir_all(folder)
            .map_err(|cause| text::Error::writing(streams::name(folder), cause))?;
        let inputs: Vec<&Path> = self.command.iter().chain(&self.case).map(Path::new).collect();
        let files = SAVED.map(|name| Destination::open(&folder.join(name), &inputs));
        Ok(files.into_iter().collect::<Result<Vec<_>>>()?.try_into().ok())
    }

    /// An earlier failure's files would be taken for this solution's.
    fn remove_saved(&self) -> Result {
        let paths = self.save.iter().flat_map(|folder| SAVED.map(|name| folder.join(name)));
        paths.filter(|path| path.is_file()).try_for_each(|path| {
            Ok(fs::remove_file(&path)
                .map_err(|cause| text::Error::writing(streams::name(&path), cause))?)
        })
    }

    /// A shell command that fails in the same way.
    fn repeat(&self, contest: C, case: &C::Case) -> String {
        /// A longer case is found again by its suite.
        const LONGEST_CASE: usize = 200;
        let mut words: Vec<OsString> = vec!["presolved".into(), C::NAME.into(), "test".into()];
        words.extend(contest.flags().into_iter().map(OsString::from));
        let case = Some(case.to_string().replace('\n', " ")).filter(|it| it.len() <= LONGEST_CASE);
        if let Some(case) = case.map(OsString::from).or(self.case.clone()) {
            words.extend(["--case".into(), case]);
        } else {
            words.extend(self.exhaustive.then(|| "--exhaustive".into()));
            words.extend(["--seed".into(), self.seed.to_string().into()]);
        }
        if let Some(limit) = self.time_limit {
            words.extend(["--time-limit".into(), limit.as_secs_f64().to_string().into()]);
        }
        if let Some(limit) = self.memory_limit {
            words.extend(["--memory-limit".into(), limit.to_string().into()]);
        }
        words.push("--".into());
        shell::command_line(&[&words[..], &self.command].concat())
    }
}

/// Text that is a case is taken as one, even if a file has that name.
fn read_case<C: Puzzle>(contest: C, given: &OsStr) -> Result<C::Case> {
    let path = Path::new(given);
    contest.read_case(&mut Reader::input(given.as_encoded_bytes(), "--case")).or_else(|refusal| {
        if path.exists() || streams::is_stdin(path) {
            return Ok(contest.read_case(&mut streams::read_input(path)?)?);
        }
        Err(Error::failed(format_args!("{refusal}; nor is it the name of a file")))
    })
}
