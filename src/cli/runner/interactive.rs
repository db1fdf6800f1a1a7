//! Runs a dialogue with a solution, and explains the ways in which it can fail to take part.

use std::cell::Cell;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::time::{Duration, Instant};

use presolved::Verdict;
use presolved::dwarves::Referee;
use presolved::internal::dwarves::RefereeRecord;
use presolved::text::{self, Reader, Writer};

use super::stdout::{Limit, LimitedOutput, Until};
use super::submission::{self, RunOutput, Setting, Submission};
use crate::cli::error::Result;
use crate::cli::os::streams;
use crate::cli::protocol::{Grade, Protocol, Ruling};

/// The most bytes that a solution may print, which is about a hundred times what the longest game
/// needs.
const MOST_BYTES: usize = 1 << 20;
/// How long to wait for a solution to exit or print more once its game is decided, in order to
/// explain the verdict.
const GRACE: Duration = Duration::from_millis(300);

/// Starts the solution's command, and referees a game against it.
pub fn with_command(
    referee: &mut Referee,
    submission: &Submission<'_>,
) -> Result<(Ruling, RunOutput)> {
    // We keep a copy of the read end of the solution's input pipe, to see how many bytes it has
    // left unread.
    let pipes = io::pipe().and_then(|(input, replies)| Ok((input.try_clone()?, input, replies)));
    let (unread, input, replies) = pipes.map_err(|cause| submission.failure(&cause))?;
    let (output, output_end) = io::pipe().map_err(|cause| submission.failure(&cause))?;
    let mut run = submission.start(Setting::new()?, input, output_end)?;
    let stdout = LimitedOutput::new(output, Some(submission.time_limit), MOST_BYTES);
    let mut stdout = stdout.map_err(|cause| submission.failure(&cause))?;
    let mut sent = 0;
    let (verdict, replies) = {
        let watched = Until { output: &mut stdout, should_end: || run.is_interrupted() };
        let mut output = Reader::output(watched, "solution");
        let pipe = Counted { pipe: &replies, bytes: &mut sent };
        let played = referee.play(&mut output, &mut Writer::new(pipe, "the solution's input"));
        // Judges end the input after the final line, and a solution may wait for that.
        let replies = Some(replies).filter(|_| referee.line().is_none());
        (played.and_then(|verdict| Referee::finish(verdict, &mut output)), replies)
    };
    let has_read_nothing = unread_bytes(&unread) == Some(sent);
    let ruling = to_ruling(verdict, &stdout, referee)?;
    let ruling = match ruling.grade {
        Grade::Accepted => match run.wait(|| false) {
            Some(status) if status.success() => ruling,
            Some(status) => Ruling::new(
                Grade::Crash,
                format_args!("the line is right, but then the solution crashed ({status})"),
            ),
            None => limit_exceeded(Limit::Time(submission.time_limit), referee),
        },
        Grade::Unreadable if stdout.is_closed && referee.line().is_none() => {
            let closed = Instant::now();
            match run.wait(|| closed.elapsed() >= GRACE) {
                Some(status) if status.success() => ruling.and("; the solution exited early"),
                Some(status) => Ruling { grade: Grade::Crash, ..ruling }
                    .and(format_args!("; the solution crashed ({status})")),
                None => ruling.and("; the solution closed its output early"),
            }
        }
        _ => ruling,
    };
    let ruling = match replies {
        Some(replies) if ruling.grade == Grade::TimeLimit => {
            run.stderr.mute();
            ruling.and(diagnose_silence(&stdout, replies, &unread))
        }
        _ => ruling,
    };
    let ignored_input = has_read_nothing && ruling.grade != Grade::Accepted;
    let ruling = if ignored_input { ruling.and("; it never read its input") } else { ruling };
    let run = run.end(|| Ok(stdout.into_received()))?;
    Ok((submission.conclude(ruling, &run), run))
}

/// Referees a game on this process's own standard input and output, which an outside runner has
/// connected to the solution.
pub fn with_runner(
    referee: &mut Referee,
    time_limit: Option<Duration>,
    protocol: Option<Protocol>,
    replies: &mut Writer<'_>,
) -> Result<Ruling> {
    let stdout = LimitedOutput::new(io::stdin(), time_limit, MOST_BYTES);
    let mut stdout = stdout.map_err(|cause| text::Error::reading("the solution", cause))?;
    let deadline = Cell::new(None);
    let should_end = || deadline.get().is_some_and(|it| Instant::now() >= it);
    let mut output = Reader::output(Until { output: &mut stdout, should_end }, "solution");
    let mut verdict = referee.play(&mut output, replies);
    match protocol {
        // `oj` (online-judge-tools) keeps the solution's input open while it waits for it to exit,
        // so the solution needs its remaining replies. A judging system would instead blame a
        // solution that ends first, so under a protocol the referee just exits.
        None => referee.release(replies)?,
        // The solution may wait for its input to end. DOMjudge ends that input when the referee
        // closes its output, but Kattis only when the referee exits. So the referee waits only
        // briefly for extra output.
        Some(Protocol::Kattis) if verdict.as_ref().is_ok_and(Verdict::is_accepted) => {
            streams::close_stdout();
            deadline.set(Some(Instant::now() + GRACE));
            verdict = verdict.and_then(|it| Referee::finish(it, &mut output));
        }
        Some(_) => {}
    }
    drop(output);
    to_ruling(verdict, &stdout, referee)
}

/// Turns the referee's result into a ruling. If a read failed because the solution passed a limit
/// on time or output, that is a verdict on the solution and not a failure of the judge.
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

/// Probes why a solution has stopped printing. It returns text to append to the ruling, which is
/// empty if the probe shows nothing.
fn diagnose_silence(
    stdout: &LimitedOutput,
    mut replies: PipeWriter,
    unread: &PipeReader,
) -> &'static str {
    // We send one space. A solution that reads it without printing anything was waiting for input.
    let is_waiting = unread_bytes(unread) == Some(0)
        && replies.write_all(b" ").is_ok()
        && !stdout.prints_within(GRACE)
        && unread_bytes(unread) == Some(0);
    drop(replies);
    match is_waiting {
        false => "",
        true if stdout.ends_in_word() => {
            "; it waits for input, with no blank or line end after its last number"
        }
        true if stdout.prints_within(GRACE) => {
            "; its output came only once its input was closed, so it does not flush"
        }
        true => "; it waits for input, but what it owes has not been printed and flushed",
    }
}

/// How many bytes are in the pipe and have not been read, if the system can tell.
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
