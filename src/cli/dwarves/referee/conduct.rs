//! Runs a dialogue with a solution, and explains the ways in which it can fail to take part.

use std::cell::RefCell;
use std::ffi::OsString;
use std::io;
use std::process::ExitStatus;
use std::rc::Rc;
use std::thread;
use std::time::{Duration, Instant};

use presolved::dwarves::Referee;
use presolved::text::Writer;

use super::feed::{Ending, Feed, MOST_BYTES, TICK};
use super::process::{Pipes, Process};
use crate::cli::error::Result;
use crate::cli::signals::Signals;
use crate::cli::verdict::{Grade, Ruling};

/// How long a solution gets to show what it was doing, once its game is decided.
const GRACE: Duration = Duration::from_millis(300);
/// How long extra output is awaited from a runner that may never close the pipe.
const LAST_WORD: Duration = Duration::from_millis(50);

/// Plays against a program that the referee runs.
pub fn with_command(
    referee: &mut Referee,
    program: &OsString,
    arguments: &[OsString],
    time_limit: Duration,
) -> Result<Ruling> {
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
    let mut replies = Writer::new(replies, "the solution's input");
    let played = referee.play(&mut solution, &mut replies)?;
    let has_not_read = has_read_nothing(&process.borrow(), referee);
    // A solution may read to the end of its input before it exits.
    drop(replies);
    let played = Ruling::from(Referee::finish(played, &mut solution)?);

    let wait = |deadline: Instant| loop {
        let status = process.borrow_mut().status();
        if status.is_some() || Instant::now() >= deadline || signals.received() {
            break status;
        }
        thread::sleep(TICK / 25);
    };
    let result = match (feed.ending.get(), played.grade) {
        (Some(Ending::Flood), _) => flood(),
        (Some(Ending::TimeLimit), _) if referee.line().is_some() => late(referee, time_limit),
        (Some(Ending::TimeLimit), _) => {
            late(referee, time_limit).and(match feed.speaks_within(GRACE) {
                true => "; its output came only once its input was closed, so it does not flush",
                false => "; it is asleep, still computing, or has not ended and flushed its line",
            })
        }
        (_, Grade::Accepted) => match wait(feed.deadline.get()) {
            Some(status) if status.success() => played,
            Some(status) => rejection(format_args!(
                "the line is right, but then the solution crashed ({status})"
            )),
            None => late(referee, time_limit),
        },
        (Some(Ending::Closed), Grade::Unreadable) if referee.line().is_none() => {
            played.and(format_args!("; the solution {}", departure(wait(Instant::now() + GRACE))))
        }
        _ => played,
    };
    Ok(if has_not_read && result.grade != Grade::Accepted {
        result.and("; it never read its input")
    } else {
        result
    })
}

/// Plays on the referee's own standard input and output. `runner_closes` says whether the end
/// of the solution is sure to end that input.
pub fn with_runner(
    referee: &mut Referee,
    time_limit: Duration,
    runner_closes: bool,
    replies: &mut Writer<'_>,
) -> Result<Ruling> {
    let feed = Feed::new(io::stdin(), time_limit)?;
    let mut solution = feed.input(|| false);
    let played = referee.play(&mut solution, replies)?;
    referee.release(replies)?;
    let is_late = feed.ending.get() == Some(Ending::TimeLimit);
    if !runner_closes {
        feed.deadline.set(Instant::now() + LAST_WORD);
    }
    let played = Ruling::from(Referee::finish(played, &mut solution)?);
    Ok(match feed.ending.get() {
        Some(Ending::Flood) => flood(),
        _ if is_late => {
            late(referee, time_limit).and("; it is asleep, still computing, or does not flush")
        }
        _ => played,
    })
}

fn has_read_nothing(process: &Process, referee: &Referee) -> bool {
    let colours = referee.game().named().iter().map(|(_, colour)| format!("{colour}\n").len());
    let sent = format!("{}\n", referee.hack().points()).len() + colours.sum::<usize>();
    process.unread_bytes() == Some(sent as u64)
}

fn departure(status: Option<ExitStatus>) -> String {
    match status {
        Some(status) if status.success() => "exited early".into(),
        Some(status) => format!("crashed ({status})"),
        None => "closed its output early".into(),
    }
}

fn late(referee: &Referee, time_limit: Duration) -> Ruling {
    let (seconds, awaited) =
        (time_limit.as_secs_f64(), referee.awaited().unwrap_or("the solution to exit".into()));
    rejection(format_args!("the time limit of {seconds} s passed while waiting for {awaited}"))
}

fn flood() -> Ruling {
    rejection(format_args!("the solution floods its output: it printed over {MOST_BYTES} bytes"))
}

fn rejection(reason: std::fmt::Arguments<'_>) -> Ruling {
    Ruling { grade: Grade::Wrong, reason: reason.to_string() }
}
