//! `presolved PUZZLE validate`: is this exactly what the contest could have given?

use std::ffi::OsString;
use std::path::PathBuf;

use presolved::text::{Kind, Writer};

use crate::cli::error::{DONE, ExitCode, NO, Result, say, unless_closed};
use crate::cli::os::streams;
use crate::cli::protocol::{KATTIS_ACCEPTED, KATTIS_WRONG, Protocol, TESTLIB_FAILURE};
use crate::cli::puzzle::{Max, Puzzle};

#[derive(clap::Args)]
pub struct Args<C: Puzzle> {
    /// The input, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Exit as a judging system's validators do: 0 or 3 for testlib, and 42 or 43 for Kattis
    #[arg(long, hide_possible_values = true, value_name = "testlib|kattis")]
    protocol: Option<Protocol>,
    /// testlib's runners may pass these. No verdict depends on them.
    #[arg(long, hide = true, requires = "protocol", allow_hyphen_values = true, aliases = [
        "group", "testOverviewLogFileName", "testMarkupFileName", "testCase", "testCaseFileName",
    ])]
    testset: Vec<OsString>,
    #[command(flatten)]
    max: Max<C>,
}

impl<C: Puzzle> Args<C> {
    pub fn run(self, output: &mut Writer<'_>) -> Result<ExitCode> {
        let read = streams::open(&self.file)
            .and_then(|(source, name)| self.max.contest().validate(source, &name));
        let (message, plain, kattis) = match (read, self.protocol) {
            (Ok(_), Some(Protocol::Testlib)) => return Ok(DONE),
            (Err(error), Some(Protocol::Testlib)) => {
                say(format_args!("FAIL {error}"));
                return Ok(TESTLIB_FAILURE);
            }
            (Ok(_), _) => ("valid".into(), DONE, KATTIS_ACCEPTED),
            (Err(error), _) if error.kind() == Kind::Malformed => {
                (format!("invalid: {error}"), NO, KATTIS_WRONG)
            }
            (Err(error), _) => return Err(error.into()),
        };
        unless_closed(writeln!(output, "{message}").and_then(|()| output.flush()))?;
        Ok(if self.protocol.is_some() { kattis } else { plain })
    }
}
