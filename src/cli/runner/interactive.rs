//! Runs a dialogue with a solution, and explains the ways in which it can fail to take part.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::time::Duration;

use presolved::dwarves::Referee;
use presolved::text::{self, Reader, Writer};

use super::stdout::{Limit, LimitedOutput};
use super::submission::{self, Run, RunOutput, Submission};
use crate::cli::error::Result;
use crate::cli::protocol::{Grade, Protocol, Ruling};

/// A hundred times what the longest game needs.
const MOST_BYTES: usize = 1 << 20;
/// How long a solution gets to show what it was doing, once its game is decided.
const GRACE: Duration = Duration::from_millis(300);

/// Plays against a program that the referee runs.
pub fn with_command(
    referee: &mut Referee,
    submission: &Submission<'_>,
) -> Result<(Ruling, RunOutput)> {
    // Holding the solution's own end of its input shows what it has not read.
    let pipes = io::pipe().and_then(|(input, replies)| Ok((input.try_clone()?, input, replies)));
    let (unread, input, replies) = pipes.map_err(|cause| submission.failure(&cause))?;
    let mut run = submission.start(input, MOST_BYTES)?;
    let mut sent = 0;
    let verdict = {
        let mut output = Reader::output(&mut run, "solution");
        let pipe = Counted { pipe: &replies, bytes: &mut sent };
        let played = referee.play(&mut output, &mut Writer::new(pipe, "the solution's input"));
        played.and_then(|verdict| Referee::finish(verdict, &mut output))
    };
    let has_read_nothing = unread_bytes(&unread) == Some(sent);
    let ruling = to_ruling(verdict, &run.stdout, referee)?;
    let ruling = match ruling.grade {
        Grade::Accepted => match run.wait(Duration::MAX) {
            Some(status) if status.success() => ruling,
            Some(status) => Ruling::new(
                Grade::Crash,
                format_args!("the line is right, but then the solution crashed ({status})"),
            ),
            None => limit_exceeded(Limit::Time(submission.time_limit), referee),
        },
        Grade::Unreadable if run.stdout.is_closed && referee.line().is_none() => {
            match run.wait(GRACE) {
                Some(status) if status.success() => ruling.and("; the solution exited early"),
                Some(status) => Ruling { grade: Grade::Crash, ..ruling }
                    .and(format_args!("; the solution crashed ({status})")),
                None => ruling.and("; the solution closed its output early"),
            }
        }
        _ => ruling,
    };
    // As under Kattis's runner, the input stays open for as long as the solution has to be judged.
    let ruling = match ruling.grade {
        Grade::TimeLimit => {
            run.stderr.mute();
            ruling.and(diagnose_silence(&run, referee, replies, &unread))
        }
        _ => ruling,
    };
    let ignored_input = has_read_nothing && ruling.grade != Grade::Accepted;
    let ruling = if ignored_input { ruling.and("; it never read its input") } else { ruling };
    let run = run.end();
    Ok((submission.conclude(ruling, &run), run))
}

/// Plays on the referee's own standard input and output.
pub fn with_runner(
    referee: &mut Referee,
    time_limit: Option<Duration>,
    protocol: Option<Protocol>,
    replies: &mut Writer<'_>,
) -> Result<Ruling> {
    let stdout = LimitedOutput::new(io::stdin(), time_limit, MOST_BYTES);
    let mut stdout = stdout.map_err(|cause| text::Error::reading("the solution", cause))?;
    let mut output = Reader::output(&mut stdout, "solution");
    let mut verdict = referee.play(&mut output, replies);
    match protocol {
        // `oj` waits for the solution with its input open. A judging system instead blames the
        // solution if it ends first, so there the referee must just go.
        None => referee.release(replies)?,
        // Only Kattis is sure to end the input. Elsewhere, looking for more would be a race.
        Some(Protocol::Kattis) => verdict = verdict.and_then(|it| Referee::finish(it, &mut output)),
        Some(Protocol::Testlib) => {}
    }
    drop(output);
    to_ruling(verdict, &stdout, referee)
}

/// A read that a limit cut short is the solution's fault, and no failure of the judge's.
fn to_ruling(
    verdict: std::result::Result<impl Into<Ruling>, text::Error>,
    stdout: &LimitedOutput,
    referee: &Referee,
) -> Result<Ruling> {
    match (verdict, stdout.exceeded) {
        (Err(_), Some(limit)) => Ok(limit_exceeded(limit, referee)),
        (verdict, _) => Ok(verdict?.into()),
    }
}

fn limit_exceeded(limit: Limit, referee: &Referee) -> Ruling {
    submission::exceeded(limit, referee.awaited().as_deref().unwrap_or("the solution to exit"))
}

/// Finds out why a solution is silent, and says only what it finds.
fn diagnose_silence(
    run: &Run,
    referee: &Referee,
    mut replies: PipeWriter,
    unread: &PipeReader,
) -> &'static str {
    // Only a solution that is waiting for input takes a blank without printing anything first.
    let is_waiting = unread_bytes(unread) == Some(0)
        && replies.write_all(b" ").is_ok()
        && !run.stdout.prints_within(GRACE)
        && unread_bytes(unread) == Some(0);
    drop(replies);
    match is_waiting {
        false => "",
        true if referee.line().is_some() => {
            "; it waits for the end of its input, which a judge holds open, so it must exit after \
             its final line"
        }
        true if run.stdout.ends_in_word() => {
            "; it waits for input, with no blank or line end after its last number"
        }
        true if run.stdout.prints_within(GRACE) => {
            "; its output came only once its input was closed, so it does not flush"
        }
        true => "; it waits for input, but what it owes has not been printed and flushed",
    }
}

/// The bytes that were sent and not read, where the system can tell.
fn unread_bytes(#[cfg_attr(not(unix), expect(unused_variables))] pipe: &PipeReader) -> Option<u64> {
    #[cfg(unix)]
    return rustix::io::ioctl_fionread(pipe).ok();
    #[cfg(not(unix))]
    return None;
}

/// A pipe that counts what is sent down it.
struct Counted<'a> {
    pipe: &'a PipeWriter,
    bytes: &'a mut u64,
}

impl Write for Counted<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.pipe.write(bytes)?;
        *self.bytes += count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pipe.flush()
    }
}
