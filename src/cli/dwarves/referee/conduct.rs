//! Runs a dialogue with a solution, and explains the ways in which it can fail to take part.

use std::cell::RefCell;
use std::ffi::OsString;
use std::io;
use std::process::ExitStatus;
use std::rc::Rc;
use std::thread;
use std::time::{Duration, Instant};

use super::dialogue::Dialogue;
use super::feed::{Ending, Feed, MOST_BYTES, TICK};
use super::process::{Pipes, Process};
use crate::cli::error::Kind;
use crate::cli::input::{Input, Place};
use crate::cli::output::Output;
use crate::cli::signals::Signals;
use crate::cli::{Error, Result};

/// How long a solution gets to show what it was doing, once its game is decided.
const GRACE: Duration = Duration::from_millis(300);
/// How long extra output is awaited from a runner that may never close the pipe.
const LAST_WORD: Duration = Duration::from_millis(50);

/// Plays against a program that the referee runs.
pub fn with_command(
    dialogue: &mut Dialogue,
    program: &OsString,
    arguments: &[OsString],
    time_limit: Duration,
) -> Result {
    // Declared first so that it is dropped last, once the solution is dead.
    let signals = Rc::new(Signals::hold()?);
    let (process, Pipes { replies, output }) = Process::start(program, arguments)?;
    let process = Rc::new(RefCell::new(process));
    let feed = Feed::new(output, time_limit)?;
    let mut solution = feed.input({
        let (process, signals) = (Rc::clone(&process), Rc::clone(&signals));
        move || {
            process.borrow_mut().status();
            signals.received()
        }
    });
    let mut replies = Output::new(replies, "the solution's input");
    let played = dialogue.play(&mut solution, &mut replies);
    let has_not_read = has_read_nothing(&process.borrow(), dialogue);
    // A solution may read to the end of its input before it exits.
    drop(replies);
    let played = played.and_then(|()| expect_silence(&mut solution));

    let wait = |deadline: Instant| loop {
        let status = process.borrow_mut().status();
        if status.is_some() || Instant::now() >= deadline || signals.received() {
            break status;
        }
        thread::sleep(TICK / 25);
    };
    let result = match (feed.ending.get(), played) {
        (Some(Ending::Flood), _) => Err(flood()),
        (Some(Ending::TimeLimit), _) if dialogue.line.is_some() => Err(late(dialogue, time_limit)),
        (Some(Ending::TimeLimit), _) => {
            Err(late(dialogue, time_limit).and(match feed.speaks_within(GRACE) {
                true => "; its output came only once its input was closed, so it does not flush",
                false => "; it is asleep, still computing, or has not ended and flushed its line",
            }))
        }
        (_, Ok(())) => match wait(feed.deadline.get()) {
            Some(status) if status.success() => Ok(()),
            Some(status) => Err(rejection(format_args!(
                "the line is right, but then the solution crashed ({status})"
            ))),
            None => Err(late(dialogue, time_limit)),
        },
        (Some(Ending::Closed), Err(fault))
            if fault.kind() == Kind::Presentation && dialogue.line.is_none() =>
        {
            Err(fault
                .and(format_args!("; the solution {}", departure(wait(Instant::now() + GRACE)))))
        }
        (_, Err(fault)) => Err(fault),
    };
    result
        .map_err(|fault| if has_not_read { fault.and("; it never read its input") } else { fault })
}

/// Plays on the referee's own standard input and output. `runner_closes` says whether the end
/// of the solution is sure to end that input.
pub fn with_runner(
    dialogue: &mut Dialogue,
    time_limit: Duration,
    runner_closes: bool,
    replies: &mut Output<'_>,
) -> Result {
    let feed = Feed::new(io::stdin(), time_limit)?;
    let mut solution = feed.input(|| false);
    let played = dialogue.play(&mut solution, replies);
    dialogue.release(replies)?;
    let is_late = feed.ending.get() == Some(Ending::TimeLimit);
    if !runner_closes {
        feed.deadline.set(Instant::now() + LAST_WORD);
    }
    let played = played.and_then(|()| expect_silence(&mut solution));
    match feed.ending.get() {
        Some(Ending::Flood) => Err(flood()),
        _ if is_late => {
            Err(late(dialogue, time_limit)
                .and("; it is asleep, still computing, or does not flush"))
        }
        _ => played,
    }
}

fn expect_silence(solution: &mut Input) -> Result {
    solution.end(Place::AnyLine, "the final line")
}

fn has_read_nothing(process: &Process, dialogue: &Dialogue) -> bool {
    let colours = dialogue.game.named().iter().map(|(_, colour)| format!("{colour}\n").len());
    let sent = format!("{}\n", dialogue.points).len() + colours.sum::<usize>();
    process.unread_bytes() == Some(sent as u64)
}

fn departure(status: Option<ExitStatus>) -> String {
    match status {
        Some(status) if status.success() => "exited early".into(),
        Some(status) => format!("crashed ({status})"),
        None => "closed its output early".into(),
    }
}

fn late(dialogue: &Dialogue, time_limit: Duration) -> Error {
    let (seconds, awaited) = (time_limit.as_secs_f64(), dialogue.awaited());
    rejection(format_args!("the time limit of {seconds} s passed while waiting for {awaited}"))
}

fn flood() -> Error {
    rejection(format_args!("the solution floods its output: it printed over {MOST_BYTES} bytes"))
}

fn rejection(reason: std::fmt::Arguments<'_>) -> Error {
    Error::new(Kind::No, reason)
}
