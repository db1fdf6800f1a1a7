//! `presolved dwarves referee`: the judge, for other people's solutions.

mod conduct;
pub mod dialogue;
mod family;
mod feed;
pub mod hats;
mod process;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use oorandom::Rand32;

use super::picture;
use crate::cli::input::{Dialect, Input};
use crate::cli::output::{Output, say, write_file};
use crate::cli::verdict::{self, Protocol, Verdict, is_rejection};
use crate::cli::{Error, ExitCode, Result, drawing, values};
use dialogue::Dialogue;
use hats::{Hats, MOST_POINTS, Test};

const DEFAULT_POINTS: usize = 30;
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
const TIME_LIMIT_FOR_A_PERSON: Duration = Duration::from_secs(86_400);

#[derive(clap::Args)]
#[command(
    mut_arg("input", |it| it.requires("protocol").help("With --protocol: the test, a number of points or a hack file")),
    mut_arg("output", |it| it.help("With --protocol testlib: a file that gets the game, in the hack format")),
)]
pub struct Args {
    /// The number of points, up to 500 [default: 30, or that of the hack file]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_POINTS))]
    points: Option<u64>,
    /// The colours: the worst for the solution, seeded, or from a hack file [default: adaptive]
    #[arg(long, value_name = "adaptive|random|FILE")]
    hats: Option<PathBuf>,
    /// The seed for --hats random
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The time for the whole game [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    picture: drawing::Args,
    #[command(flatten)]
    judging: verdict::Args,
    /// The solution and its arguments, run without a shell
    #[arg(index = 6, last = true)]
    command: Vec<OsString>,
}

impl Args {
    pub fn run(self, output: &mut Output<'_>) -> Result<ExitCode> {
        let verdict = self.judge(output);
        if self.command.is_empty() {
            // Standard output belongs to the dialogue.
            return self.judging.deliver(verdict, &mut Output::new(io::stderr(), "standard error"));
        }
        self.judging.deliver(verdict, output)
    }

    fn judge(&self, output: &mut Output<'_>) -> Verdict {
        self.judging.validate()?;
        let mut dialogue = self.dialogue()?;
        let played = match self.play(&mut dialogue, output) {
            Err(failure) if !is_rejection(&failure) => return Err(failure),
            played => played,
        };
        let hack = hats::hack(&dialogue.game, dialogue.points);
        if let (Some(Protocol::Testlib), Some(path)) = (self.judging.protocol, &self.judging.output)
        {
            write_file(path, |file| writeln!(file, "{hack}"))?;
        }
        if let Some(path) = &self.picture.svg {
            picture::draw(&dialogue.game, dialogue.line, played.is_ok()).save(path)?;
        }
        match played {
            Ok(()) => Ok(format!("the line separates {0} of {0} points", dialogue.points)),
            Err(fault) => {
                Err(fault
                    .and(format_args!("\nTo replay the game, give this as --hats FILE:\n{hack}")))
            }
        }
    }

    fn play(&self, dialogue: &mut Dialogue, output: &mut Output<'_>) -> Result {
        if let [program, arguments @ ..] = &self.command[..] {
            let time_limit = self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT);
            return conduct::with_command(dialogue, program, arguments, time_limit);
        }
        let mut usual_limit = DEFAULT_TIME_LIMIT;
        if io::stdin().is_terminal() {
            say(
                "Type each point as `x y`, then a separating line as `x1 y1 x2 y2`. The points number:",
            );
            usual_limit = TIME_LIMIT_FOR_A_PERSON;
        }
        let runner_closes = self.judging.protocol == Some(Protocol::Kattis);
        conduct::with_runner(
            dialogue,
            self.time_limit.unwrap_or(usual_limit),
            runner_closes,
            output,
        )
    }

    /// Settles the points and colours from the flags and files, which must agree.
    fn dialogue(&self) -> Result<Dialogue> {
        let (mut hats, hats_file) = match self.hats.as_deref() {
            None => (None, None),
            Some(word) if word.as_os_str().eq_ignore_ascii_case("adaptive") => {
                (Some(Hats::Adaptive), None)
            }
            Some(word) if word.as_os_str().eq_ignore_ascii_case("random") => {
                (Some(Hats::Random(Rand32::new(self.seed))), None)
            }
            file => (None, file),
        };
        let mut points = self.points.map(|points| points as usize);
        for path in hats_file.into_iter().chain(self.judging.input.as_deref()) {
            if path == Path::new("-") && self.command.is_empty() {
                return Err(Error::failed(
                    "standard input carries the dialogue, so it cannot give the test",
                ));
            }
            let mut input = Input::open(path, Dialect::Lenient)?;
            let count = match Test::read(&mut input)? {
                Test::Points(_) if Some(path) == hats_file => {
                    return Err(input.refuse("expected the hack format, found only a number"));
                }
                Test::Points(count) => count,
                Test::Hack(_) if hats.is_some() => {
                    return Err(input.refuse("this file fixes the colours, and so does --hats"));
                }
                Test::Hack(colours) => {
                    let count = colours.len();
                    hats = Some(Hats::Fixed(colours));
                    count
                }
            };
            if let Some(other) = points.replace(count).filter(|&other| other != count) {
                return Err(input.refuse(format_args!(
                    "expected {other} points, as given before, found {count}"
                )));
            }
        }
        Ok(Dialogue::new(points.unwrap_or(DEFAULT_POINTS), hats.unwrap_or(Hats::Adaptive)))
    }
}
