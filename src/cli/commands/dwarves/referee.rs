//! `presolved dwarves referee`: the judge, for other people's solutions.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use presolved::dwarves::{Hats, Referee, Test};
use presolved::internal::dwarves::{MOST_POINTS, RefereeRecord};
use presolved::text::Writer;

use crate::cli::commands::drawing;
use crate::cli::error::{Error, ExitCode, Result, say};
use crate::cli::os::streams;
use crate::cli::protocol::{self, Grade, Protocol, Ruling};
use crate::cli::runner::interactive;
use crate::cli::runner::submission::{self, DEFAULT_TIME_LIMIT, Submission};
use crate::cli::values;

const DEFAULT_POINTS: usize = 30;

#[derive(clap::Args)]
#[command(mut_args = describe_files)]
pub struct Args {
    /// The number of points, up to 500 [default: 30, or that of the hack file]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_POINTS as u64))]
    points: Option<u64>,
    /// The colours: those that leave the least room, random, or from a hack file [default: adaptive]
    #[arg(long, value_name = "adaptive|random|FILE")]
    hats: Option<PathBuf>,
    /// The seed for random hats, and for the ties of adaptive ones, such as the first hat [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The time for the whole game [default: 10, or none where a judging system runs the solution]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time_limit: Option<Duration>,
    /// Let the solution use your files, your variables and the network
    #[arg(long, requires = "command")]
    no_sandbox: bool,
    #[command(flatten)]
    picture: drawing::Args,
    #[command(flatten)]
    judging: protocol::Args,
    /// The solution and its arguments, run without a shell
    #[arg(index = 7, last = true)]
    command: Vec<OsString>,
}

/// Rewrites the help for INPUT and OUTPUT. The referee shares these arguments with the checkers,
/// but they mean something else here.
fn describe_files(argument: clap::Arg) -> clap::Arg {
    match argument.get_id().as_str() {
        "input" => argument
            .requires("protocol")
            .help("With --protocol: the test, as `30`, `30 seed 7` or a hack file"),
        "output" => argument.help("With --protocol testlib: a file that gets the solution's moves"),
        _ => argument,
    }
}

impl Args {
    pub fn run(mut self, output: &mut Writer<'_>) -> Result<ExitCode> {
        let words = self.command.iter().map(PathBuf::from);
        self.judging.other_inputs = words.chain(self.hats.clone()).chain(["-".into()]).collect();
        let verdict = self.judge(output);
        if self.command.is_empty() {
            // Standard output belongs to the dialogue.
            return self.judging.deliver(verdict, &mut Writer::new(io::stderr(), "standard error"));
        }
        self.judging.deliver(verdict, output)
    }

    fn judge(&self, output: &mut Writer<'_>) -> Result<Ruling> {
        self.judging.validate()?;
        // The file of moves is emptied first. Otherwise a failure below could leave an earlier
        // game's moves in it, which the checker might accept.
        let moves = self.judging.create_interactor_output()?;
        let mut referee = self.referee()?;
        let picture = self.picture.open(&self.judging.inputs())?;
        let ruling = self.play(&mut referee, output)?;
        let (hack, is_accepted) = (referee.hack(), ruling.grade == Grade::Accepted);
        if let Some(file) = moves {
            file.write(|file| Ok(write!(file, "{}", referee.moves(is_accepted))?))?;
        }
        if let Some(file) = picture {
            file.write_line(referee.game().picture(referee.line(), is_accepted))?;
        }
        let replay = format!("\nTo replay the game, give this as --hats FILE:\n{hack}");
        Ok(if is_accepted { ruling } else { ruling.and(replay) })
    }

    fn play(&self, referee: &mut Referee, output: &mut Writer<'_>) -> Result<Ruling> {
        if !self.command.is_empty() {
            // A test's file may give the colours away.
            let tests = Vec::from_iter(self.hats.iter().chain(&self.judging.input).cloned());
            let sandbox = (!self.no_sandbox).then(|| submission::sandbox(&self.command, &tests));
            let sandbox = sandbox.transpose()?;
            let time_limit = self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT);
            let submission = Submission {
                command: &self.command,
                time_limit,
                memory_limit: None,
                forward_stderr: true,
                sandbox: sandbox.as_ref(),
            };
            submission.sandbox_shortfall().into_iter().for_each(say);
            return interactive::with_command(referee, &submission).map(|(ruling, _)| ruling);
        }
        let is_typed = io::stdin().is_terminal();
        if is_typed {
            say(
                "Type each point as `x y`, then a separating line as `x1 y1 x2 y2`. The points number:",
            );
        }
        // There is no default time limit under a judging system, which enforces its own, or when a
        // person is typing.
        let usual = (self.judging.protocol.is_none() && !is_typed).then_some(DEFAULT_TIME_LIMIT);
        interactive::with_runner(referee, self.time_limit.or(usual), self.judging.protocol, output)
    }

    /// Makes the referee, with the number of points and the colours that the flags and the files
    /// give. It fails if they disagree.
    fn referee(&self) -> Result<Referee> {
        let is_word = |word: &str| {
            self.hats.as_ref().is_some_and(|it| it.as_os_str().eq_ignore_ascii_case(word))
        };
        let mut points = self.points.map(|it| it as usize);
        let seed = self.seed.unwrap_or(0);
        let mut hats = match self.hats.as_deref() {
            Some(_) if is_word("random") => Hats::Random { seed },
            Some(path) if !is_word("adaptive") => {
                let Test::Hack(colours) = self.read_test(path, &mut points)? else {
                    let fault = "expected the hack format, found a test with no colours";
                    return Err(refusal(path, fault));
                };
                Hats::Fixed(colours)
            }
            _ => Hats::Adaptive { seed },
        };
        if let Some(path) = &self.judging.input {
            let test = self.read_test(path, &mut points)?;
            hats = self.combine(hats, &test).map_err(|fault| refusal(path, fault))?;
        }
        Ok(Referee::new(points.unwrap_or(DEFAULT_POINTS), hats))
    }

    /// Combines the hats that the flags pick with the test in the INPUT file. It fails if the two
    /// conflict.
    fn combine(&self, from_flags: Hats, test: &Test) -> std::result::Result<Hats, &'static str> {
        let hats = match (test, from_flags) {
            (Test::Hack(_), _) if self.hats.is_some() => {
                return Err("this file fixes the colours, and so does --hats");
            }
            (&Test::Seeded { seed, .. }, _) if self.seed.is_some_and(|it| it != seed) => {
                return Err("this file gives another seed than --seed does");
            }
            (&Test::Seeded { seed, .. }, Hats::Random { .. }) => Hats::Random { seed },
            (Test::Hack(_) | Test::Seeded { .. }, Hats::Adaptive { .. }) => test.hats(),
            (_, from_flags) => from_flags,
        };
        if self.judging.protocol == Some(Protocol::Testlib) && hats != test.hats() {
            return Err("the checker replays the game from this file alone, so --hats and --seed \
                cannot change its hats; write the test as `30 seed 7`, or as a hack file");
        }
        Ok(hats)
    }

    /// Reads a test, and stores its number of points in `points`. It fails if `points` already
    /// holds a different number.
    fn read_test(&self, path: &Path, points: &mut Option<usize>) -> Result<Test> {
        if streams::is_stdin(path) && self.command.is_empty() {
            return Err(Error::failed(
                "standard input carries the dialogue, so it cannot give the test",
            ));
        }
        let test = Test::read(&mut streams::read_input(path)?)?;
        let count = test.points();
        match points.replace(count) {
            Some(given) if given != count => Err(refusal(
                path,
                &format!("expected {given} points, as given before, found {count}"),
            )),
            _ => Ok(test),
        }
    }
}

fn refusal(path: &Path, fault: &str) -> Error {
    Error::failed(format_args!("{}: {fault}", streams::name(path)))
}
