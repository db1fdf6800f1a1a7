//! `presolved PUZZLE test`: runs a solution against the built-in suite.

use std::ffi::{OsStr, OsString};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use presolved::Depth;
use presolved::internal::json;
use presolved::text::{self, Reader, Writer};

use super::report::{Failure, Report, Shown};
use crate::cli::error::{DONE, Error, ExitCode, NO, Result, say, unless_closed};
use crate::cli::os::files::Destination;
use crate::cli::os::{memory, shell, streams};
use crate::cli::protocol::Grade;
use crate::cli::puzzle::{Max, Puzzle};
use crate::cli::runner::score::Totals;
use crate::cli::runner::submission::{self, DEFAULT_TIME_LIMIT, Submission};
use crate::cli::runner::tester::Tester;
use crate::cli::runner::trial::{Trial, read_both};
use crate::cli::values;

/// The files that `--save` writes: the case, the solution's standard output and standard error, the
/// report and a picture.
const SAVED: [&str; 5] = ["failure.in", "failure.out", "failure.err", "failure.txt", "failure.svg"];

#[derive(clap::Args)]
pub struct Args<C: Puzzle> {
    /// Run a much larger suite
    #[arg(long)]
    exhaustive: bool,
    /// Go on after a failure, and print how many runs and answers of each size are right
    #[arg(long)]
    keep_going: bool,
    /// Let the solution use your files, your variables and the network
    #[arg(long)]
    no_sandbox: bool,
    /// The time for each run, by the clock [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time_limit: Option<Duration>,
    /// Stop a solution that has more memory resident than this, as in 256MiB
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
    /// In place of the suite: an input, a file that holds one, or a folder of .in files; may be repeated
    #[arg(long, value_name = "INPUT|FILE|FOLDER", conflicts_with_all = ["exhaustive", "seed"])]
    case: Vec<OsString>,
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
        let mut given = GivenCases { contest, cases: Vec::new(), files: Vec::new() };
        self.case.iter().try_for_each(|case| given.add(case))?;
        let files = self.open_files(&given.files)?;
        let sandbox = (!self.no_sandbox)
            .then(|| submission::sandbox(&self.command, &self.secrets(&given.files)));
        let sandbox = sandbox.transpose()?;
        let submission = Submission {
            command: &self.command,
            time_limit: self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT),
            memory_limit: self.memory_limit,
            forward_stderr: false,
            sandbox: sandbox.as_ref(),
        };
        let mut tester =
            Tester { contest, submission, keeps_going: self.keep_going, totals: Totals::default() };
        let trial = self.test(&mut tester, given.cases)?;
        let failed = trial.as_ref().filter(|trial| trial.ruling.grade != Grade::Accepted);
        let report = Report {
            totals: &tester.totals,
            shows_score: self.keep_going,
            sandbox_shortfall: submission.sandbox_shortfall(),
            shown: trial.as_ref().map(Shown::new),
            failure: failed.map(|trial| self.describe(&tester, trial)).transpose()?,
        };
        let written = if self.json {
            report.sandbox_shortfall.into_iter().for_each(say);
            json::write(output, &report).and_then(|()| writeln!(output))
        } else {
            write!(output, "{report}")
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

    /// The files that the sandbox must hide because they would give the answers away: the cases,
    /// the answer files beside them, and a saved report.
    fn secrets(&self, case_files: &[PathBuf]) -> Vec<PathBuf> {
        let answers =
            case_files.iter().flat_map(|it| ["ans", "out"].map(|end| it.with_extension(end)));
        let saved = self.save.iter().flat_map(|folder| SAVED.map(|name| folder.join(name)));
        let cases = self.case.iter().map(PathBuf::from).chain(case_files.iter().cloned());
        cases.chain(answers).chain(saved).collect()
    }

    /// Runs the cases, and returns the run to show. That is the smallest failure that was found, or
    /// the only run if just one case was given.
    fn test(
        &self,
        tester: &mut Tester<'_, C>,
        given: Vec<C::Case>,
    ) -> Result<Option<Trial<C::Case>>> {
        let depth = match (self.exhaustive, self.keep_going) {
            (true, _) => Depth::Exhaustive,
            (false, true) => C::SCORING_DEPTH,
            (false, false) => Depth::Usual,
        };
        let cases = match &given[..] {
            [] => tester.contest.suite(depth, self.seed),
            [case] => return tester.run(case).map(Some),
            _ => given,
        };
        tester.run_all(cases, self.jobs)?.map(|trial| tester.shrink(trial)).transpose()
    }

    fn describe<'a>(
        &self,
        tester: &Tester<'_, C>,
        trial: &'a Trial<C::Case>,
    ) -> Result<Failure<'a>> {
        let Trial { case, ruling, .. } = trial;
        let right_output = (C::SHOWS_RIGHT_OUTPUT
            && matches!(ruling.grade, Grade::Wrong | Grade::Unreadable))
        .then(|| tester.contest.right_output(case.to_string().as_bytes()));
        Ok(Failure {
            ruling,
            repeats: tester.repeats(trial)?,
            right_output: right_output.transpose()?,
            command: self.repeat(tester.contest, case),
        })
    }

    fn open_files(&self, cases: &[PathBuf]) -> Result<Option<[Destination; 5]>> {
        let Some(folder) = &self.save else { return Ok(None) };
        fs::create_dir_all(folder)
            .map_err(|cause| text::Error::writing(streams::name(folder), cause))?;
        let inputs: Vec<&Path> =
            self.command.iter().map(Path::new).chain(cases.iter().map(Path::new)).collect();
        let files = SAVED.map(|name| Destination::open(&folder.join(name), &inputs));
        Ok(files.into_iter().collect::<Result<Vec<_>>>()?.try_into().ok())
    }

    /// Deletes the files that `--save` wrote for an earlier failure. After a success, they could be
    /// mistaken for this solution's.
    fn remove_saved(&self) -> Result {
        let paths = self.save.iter().flat_map(|folder| SAVED.map(|name| folder.join(name)));
        paths.filter(|path| path.is_file()).try_for_each(|path| {
            Ok(fs::remove_file(&path)
                .map_err(|cause| text::Error::writing(streams::name(&path), cause))?)
        })
    }

    /// A shell command that fails in the same way.
    fn repeat(&self, contest: C, case: &C::Case) -> String {
        /// A case of more bytes than this is not put in the command. The command then repeats the
        /// flags that produced the case.
        const LONGEST_CASE: usize = 200;
        let mut words: Vec<OsString> = vec!["presolved".into(), C::NAME.into(), "test".into()];
        words.extend(contest.flags().into_iter().map(OsString::from));
        let case = Some(case.to_string().replace('\n', " ")).filter(|it| it.len() <= LONGEST_CASE);
        let cases = case.map_or_else(|| self.case.clone(), |case| vec![case.into()]);
        words.extend(cases.iter().flat_map(|case| ["--case".into(), case.clone()]));
        if cases.is_empty() {
            words.extend(self.exhaustive.then(|| "--exhaustive".into()));
            words.extend(self.keep_going.then(|| "--keep-going".into()));
            words.extend(["--seed".into(), self.seed.to_string().into()]);
        }
        if let Some(limit) = self.time_limit {
            words.extend(["--time-limit".into(), limit.as_secs_f64().to_string().into()]);
        }
        if let Some(limit) = self.memory_limit {
            words.extend(["--memory-limit".into(), format!("{limit}B").into()]);
        }
        words.extend(self.no_sandbox.then(|| "--no-sandbox".into()));
        words.push("--".into());
        shell::command_line(&[&words[..], &self.command].concat())
    }
}

/// The cases that `--case` gives, and the files that they were read from.
struct GivenCases<C: Puzzle> {
    contest: C,
    cases: Vec<C::Case>,
    files: Vec<PathBuf>,
}

impl<C: Puzzle> GivenCases<C> {
    /// Adds the cases of one `--case` argument. If the argument itself parses as a case, it is
    /// taken as one, even if a file has that name.
    fn add(&mut self, given: &OsStr) -> Result {
        let (path, before) = (Path::new(given), self.cases.len());
        match self.contest.read_case(&mut Reader::input(given.as_encoded_bytes(), "--case")) {
            Ok(case) => self.cases.push(case),
            Err(_) if path.is_dir() => self.add_folder(path)?,
            Err(_) if path.exists() || streams::is_stdin(path) => self.add_file(path)?,
            Err(refusal) => {
                return Err(Error::failed(format_args!("{refusal}; nor is it the name of a file")));
            }
        }
        if self.cases.len() == before {
            return Err(Error::failed(format_args!("{} has no .in file", streams::name(path))));
        }
        Ok(())
    }

    /// Adds the `.in` files of a folder and of its subfolders, in order of their names. Symbolic
    /// links to folders are not followed.
    fn add_folder(&mut self, folder: &Path) -> Result {
        let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let mut entries =
            entries.map_err(|cause| text::Error::reading(streams::name(folder), cause))?;
        entries.sort_by_key(fs::DirEntry::file_name);
        entries.into_iter().try_for_each(|entry| match entry.path() {
            path if entry.file_type().is_ok_and(|it| it.is_dir()) => self.add_folder(&path),
            path if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("in")) => {
                self.add_file(&path)
            }
            _ => Ok(()),
        })
    }

    fn add_file(&mut self, path: &Path) -> Result {
        self.cases.push(self.contest.read_case(&mut streams::read_input(path)?)?);
        self.files.push(path.into());
        Ok(())
    }
}
