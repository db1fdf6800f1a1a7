//! Drains a submission's standard error, so that writing to it never blocks.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, PipeWriter, Read};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use presolved::text::Escaped;

use crate::cli::error::say;

/// How much of the end is kept, since that is where a traceback is.
const MOST_BYTES: usize = 64 << 10;
/// What is passed on is `MOST_BYTES` as they come, and then this much of the end.
const FORWARDED_END_BYTES: usize = 4000;
const GAP: &[u8] = b"(the rest of the solution's standard error is dropped, but for its end)\n";
/// How long the last messages are awaited, in case passing them on is stuck.
const TIMEOUT: Duration = Duration::from_millis(200);

pub struct StderrCapture(Receiver<Vec<u8>>);

impl StderrCapture {
    /// Gives the end of the pipe that the solution writes to.
    pub fn start(forward: bool) -> io::Result<(Self, PipeWriter)> {
        let ((mut source, end), (sender, kept)) = (io::pipe()?, mpsc::channel());
        super::spawn(move || {
            if forward {
                pass_on(source.by_ref().take(MOST_BYTES as u64));
            }
            let tail = tail(source, if forward { FORWARDED_END_BYTES } else { MOST_BYTES });
            if forward {
                pass_on(&tail[..]);
            }
            sender.send(tail)
        })?;
        Ok((Self(kept), end))
    }

    /// What was kept. Call this once the solution is dead.
    pub fn finish(self) -> Vec<u8> {
        self.0.recv_timeout(TIMEOUT).unwrap_or_default()
    }
}

fn pass_on(source: impl Read) {
    let lines = BufReader::new(source).split(b'\n').map_while(Result::ok);
    lines.for_each(|line| say(Escaped(line.trim_ascii_end())));
}

fn tail(mut source: impl Read, most: usize) -> Vec<u8> {
    let (mut tail, mut total) = (VecDeque::new(), 0);
    while let Ok(count @ 1..) = io::copy(&mut source.by_ref().take(4096), &mut tail) {
        total += count;
        tail.drain(..tail.len().saturating_sub(most));
    }
    let gap = if total > most as u64 { GAP } else { b"" };
    [gap, tail.make_contiguous()].concat()
}
