//! Reports a verdict to a person, to testlib's runners or to Kattis.

use std::ffi::OsString;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use presolved::Verdict;
use presolved::internal::text::escape_xml;
use presolved::text::{Reader, Writer};

use super::error::{DONE, Error, ExitCode, FAILED, NO, Result, say, unless_closed};
use super::os::files::Destination;
use super::os::streams;

/// A verdict on a solution to any of the puzzles, with its reason as text.
pub struct Ruling {
    pub grade: Grade,
    pub reason: String,
    /// The faulty line of the output, if there is one.
    pub line: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grade {
    Accepted,
    Wrong,
    Unreadable,
    TimeLimit,
    Crash,
    MemoryLimit,
}

impl Grade {
    /// The grade's name in JSON reports. An unreadable output and a wrong one have the same name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Wrong | Self::Unreadable => "wrong_answer",
            Self::TimeLimit => "time_limit",
            Self::Crash => "crash",
            Self::MemoryLimit => "memory_limit",
        }
    }
}

impl<Success: Display, Fault: Display> From<Verdict<Success, Fault>> for Ruling {
    fn from(verdict: Verdict<Success, Fault>) -> Self {
        let grade = match verdict {
            Verdict::Accepted(_) => Grade::Accepted,
            Verdict::Wrong(_) => Grade::Wrong,
            Verdict::Unreadable(_) => Grade::Unreadable,
        };
        Self { grade, reason: verdict.to_string(), line: verdict.line() }
    }
}

impl Ruling {
    pub fn new(grade: Grade, reason: impl Display) -> Self {
        Self { grade, reason: reason.to_string(), line: None }
    }

    /// Appends text to the ruling's reason.
    pub fn and(self, more: impl Display) -> Self {
        Self { reason: format!("{}{more}", self.reason), ..self }
    }
}

const TESTLIB_PRESENTATION: ExitCode = 2;
pub const TESTLIB_FAILURE: ExitCode = 3;
pub const KATTIS_ACCEPTED: ExitCode = 42;
pub const KATTIS_WRONG: ExitCode = 43;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Protocol {
    /// INPUT OUTPUT [ANSWER [REPORT [-appes]]]; exits 0 accepted, 1 wrong, 2 presentation error, 3 judge failure
    Testlib,
    /// INPUT ANSWER FEEDBACK_DIR, with the contestant on standard input; exits 42 accepted, 43 wrong
    Kattis,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The test's input, or - for standard input
    #[arg(index = 1)]
    pub input: Option<PathBuf>,
    /// The contestant's output, or - for standard input
    #[arg(index = 2)]
    output: Option<PathBuf>,
    /// Taken because runners pass it, and never read
    #[arg(index = 3)]
    answer: Option<PathBuf>,
    // Under testlib, the next two arguments are REPORT and `-appes`. Under Kattis, the next three
    // take any flags that a problem passes to its validator.
    #[arg(index = 4, hide = true, requires = "protocol", allow_hyphen_values = true)]
    report: Option<PathBuf>,
    #[arg(index = 5, hide = true, allow_hyphen_values = true)]
    appes: Option<OsString>,
    #[arg(index = 6, hide = true, allow_hyphen_values = true)]
    more: Vec<OsString>,
    /// Follow a judging system's arguments and exit codes
    #[arg(long)]
    pub protocol: Option<Protocol>,
    /// testlib's runners may pass these. No verdict depends on them.
    #[arg(long, alias = "group", hide = true, requires = "protocol", allow_hyphen_values = true)]
    testset: Vec<OsString>,
    /// What else the command reads.
    #[arg(skip)]
    pub other_inputs: Vec<PathBuf>,
}

/// Makes a command's INPUT and OUTPUT compulsory, as a checker's are.
pub fn require_files(argument: clap::Arg) -> clap::Arg {
    let is_needed = argument.get_id() == "input" || argument.get_id() == "output";
    if is_needed { argument.required(true) } else { argument }
}

/// The exit code for bad usage. It is 3 under testlib, which would take the usual 2 to mean that
/// the contestant's output has the wrong format.
pub fn usage_exit_code(arguments: &[OsString]) -> ExitCode {
    let is_testlib = arguments.iter().any(|argument| argument == "--protocol=testlib")
        || arguments.windows(2).any(|pair| pair == ["--protocol", "testlib"]);
    if is_testlib { TESTLIB_FAILURE } else { FAILED }
}

impl Args {
    /// Runs a checker on the test's input and the contestant's output.
    pub fn check<V: Into<Ruling>, E: Into<Error>>(
        &self,
        checker: impl FnOnce(&mut Reader<'_>, &mut Reader<'_>) -> std::result::Result<V, E>,
        output: &mut Writer<'_>,
    ) -> Result<ExitCode> {
        let verdict = self.open().and_then(|(mut input, mut answers)| {
            checker(&mut input, &mut answers).map_err(E::into)
        });
        self.deliver(verdict.map(V::into), output)
    }

    /// The files that a checker is given, none of which it may write over.
    pub fn inputs(&self) -> Vec<&Path> {
        let stdin = Some(Path::new("-")).filter(|_| self.protocol == Some(Protocol::Kattis));
        let named = [&self.input, &self.output, &self.answer].map(Option::as_deref);
        let others = self.other_inputs.iter().map(PathBuf::as_path);
        named.into_iter().chain([stdin]).flatten().chain(others).collect()
    }

    /// Under testlib, empties the OUTPUT file and returns it. testlib's interactor, which is our
    /// referee, writes the moves there, and the checker then reads them.
    pub fn create_interactor_output(&self) -> Result<Option<Destination>> {
        let (Some(Protocol::Testlib), Some(path)) = (self.protocol, &self.output) else {
            return Ok(None);
        };
        let named = self.input.iter().chain(&self.answer).chain(&self.other_inputs);
        Destination::in_place(path, &Vec::from_iter(named.map(PathBuf::as_path))).map(Some)
    }

    /// Checks that the files are those that the protocol passes.
    pub fn validate(&self) -> Result {
        let is_unknown = |word: &OsString| !word.eq_ignore_ascii_case("-appes");
        let has_surplus = self.appes.as_ref().is_some_and(is_unknown) || !self.more.is_empty();
        match self.protocol {
            Some(Protocol::Kattis) if self.answer.is_none() => {
                Err(Error::failed("--protocol kattis takes INPUT ANSWER FEEDBACK_DIR"))
            }
            Some(Protocol::Testlib) if self.output.is_none() || has_surplus => Err(Error::failed(
                "--protocol testlib takes INPUT OUTPUT [ANSWER [REPORT [-appes]]]",
            )),
            _ => Ok(()),
        }
    }

    fn open(&self) -> Result<(Reader<'static>, Reader<'static>)> {
        self.validate()?;
        let stdin = Path::new("-");
        let input = self.input.as_deref().unwrap_or(stdin);
        let answers = self.output.as_deref().filter(|_| self.protocol != Some(Protocol::Kattis));
        let answers = answers.unwrap_or(stdin);
        if input == stdin && answers == stdin {
            return Err(Error::failed("the input and the output cannot both be standard input"));
        }
        let input = streams::read_input(input)?;
        // To testlib, a contestant who wrote no file has written nothing.
        if self.protocol == Some(Protocol::Testlib) && answers != stdin && !answers.exists() {
            return Ok((input, Reader::output(io::empty(), "missing output file")));
        }
        Ok((input, streams::read_output(answers)?))
    }

    /// Reports the verdict as the protocol requires, and returns the exit code. With no protocol,
    /// the verdict is written to `plain`.
    pub fn deliver(&self, ruling: Result<Ruling>, plain: &mut Writer<'_>) -> Result<ExitCode> {
        if self.protocol == Some(Protocol::Testlib) {
            return Ok(self.deliver_to_testlib(ruling));
        }
        let told = ruling.map(|Ruling { grade, reason, .. }| match grade {
            Grade::Accepted => (true, format!("accepted: {reason}")),
            _ => (false, format!("rejected: {reason}")),
        });
        if let (Some(Protocol::Kattis), Some(feedback)) = (self.protocol, &self.answer) {
            return deliver_to_kattis(told, feedback, &self.inputs());
        }
        let (is_accepted, message) = told?;
        // A closed pipe must not turn a rejection into success.
        unless_closed(writeln!(plain, "{message}").and_then(|()| plain.flush()))?;
        Ok(if is_accepted { DONE } else { NO })
    }

    fn deliver_to_testlib(&self, ruling: Result<Ruling>) -> ExitCode {
        let (code, label, outcome) = match ruling.as_ref().map(|ruling| ruling.grade) {
            Ok(Grade::Accepted) => (DONE, "ok", "accepted"),
            Ok(Grade::Wrong | Grade::TimeLimit | Grade::Crash | Grade::MemoryLimit) => {
                (NO, "wrong answer", "wrong-answer")
            }
            Ok(Grade::Unreadable) => {
                (TESTLIB_PRESENTATION, "wrong output format", "presentation-error")
            }
            Err(_) => (TESTLIB_FAILURE, "FAIL", "fail"),
        };
        let message = ruling.map_or_else(|failure| failure.to_string(), |ruling| ruling.reason);
        let reported = self.report.as_deref().filter(|_| self.validate().is_ok()).map_or(Ok(()), |path| {
            Destination::in_place(path, &self.inputs())?.write(|file| Ok(match self.appes {
                None => write!(file, "{message}"),
                Some(_) => writeln!(
                    file,
                    r#"<?xml version="1.0" encoding="UTF-8"?><result outcome="{outcome}">{}</result>"#,
                    escape_xml(&message)
                ),
            }?))
        });
        match reported {
            Ok(()) => say(format_args!("{label} {message}")),
            Err(ref failure) => say(format_args!("FAIL {failure}")),
        }
        if reported.is_ok() { code } else { TESTLIB_FAILURE }
    }
}

/// Writes the verdict into Kattis's feedback folder, and returns the exit code. `told` holds
/// whether the output is accepted, and the message.
fn deliver_to_kattis(
    told: Result<(bool, String)>,
    feedback: &Path,
    inputs: &[&Path],
) -> Result<ExitCode> {
    let write = |name: &str, text: &dyn Display| {
        Destination::in_place(&feedback.join(name), inputs)?.write_line(text)
    };
    match told {
        Ok((is_accepted, message)) => {
            write("judgemessage.txt", &message)?;
            Ok(if is_accepted { KATTIS_ACCEPTED } else { KATTIS_WRONG })
        }
        Err(failure) => {
            // Judging systems differ in which of these two files they show. If neither can be
            // written, the failure still goes to standard error.
            for name in ["judgemessage.txt", "judgeerror.txt"] {
                _ = write(name, &format_args!("judge error: {failure}"));
            }
            Err(failure)
        }
    }
}
