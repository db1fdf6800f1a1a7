//! Drains a submission's standard error, so that writing to it never blocks.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, PipeReader, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use presolved::internal::text::Escaped;

use crate::cli::error::say;

/// How many bytes are kept. They are the last ones, since that is where a traceback is.
const MOST_BYTES: usize = 64 << 10;
/// When standard error is forwarded to the user, the first `MOST_BYTES` are shown as they come, and
/// then only this many bytes of the end.
const FORWARDED_END_BYTES: usize = 4000;
const GAP: &[u8] = b"(the rest of the solution's standard error is dropped, but for its end)\n";
/// How long to wait for the reading thread to finish, in case it is blocked while forwarding.
const TIMEOUT: Duration = Duration::from_millis(200);

pub struct StderrCapture {
    /// Receives the bytes that were kept, once every process has closed the pipe.
    kept: Receiver<Vec<u8>>,
    received: Option<Vec<u8>>,
    is_muted: Arc<AtomicBool>,
}

/// A pipe whose bytes are read and discarded once its flag is set.
struct SilenceablePipe(PipeReader, Arc<AtomicBool>);

impl StderrCapture {
    pub fn start(source: PipeReader, forward: bool) -> io::Result<Self> {
        let (sender, kept) = mpsc::channel();
        let is_muted = Arc::default();
        let mut source = SilenceablePipe(source, Arc::clone(&is_muted));
        super::spawn(move || {
            if !forward {
                return sender.send(tail(source, MOST_BYTES));
            }
            let start = pass_on(source.by_ref().take(MOST_BYTES as u64));
            sender.send([start, pass_on(&tail(source, FORWARDED_END_BYTES)[..])].concat())
        })?;
        Ok(Self { kept, received: None, is_muted })
    }

    /// Drops all that the solution writes from now on.
    pub fn mute(&self) {
        self.is_muted.store(true, SeqCst);
    }

    /// Waits up to `timeout` for the pipe to close, and returns whether it has.
    pub fn wait_for_end(&mut self, timeout: Duration) -> bool {
        if self.received.is_none() {
            self.received = self.kept.recv_timeout(timeout).ok();
        }
        self.received.is_some()
    }

    /// Returns the bytes that were kept. Call this once the solution is dead.
    pub fn finish(mut self) -> Vec<u8> {
        self.wait_for_end(TIMEOUT);
        self.received.unwrap_or_default()
    }
}

impl Read for SilenceablePipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.0.read(buffer)?;
            if count == 0 || !self.1.load(SeqCst) {
                return Ok(count);
            }
        }
    }
}

/// Prints each line to our own standard error as it comes, and returns all the lines.
fn pass_on(source: impl Read) -> Vec<u8> {
    let lines = BufReader::new(source).split(b'\n').map_while(Result::ok);
    Vec::from_iter(lines.inspect(|line| say(Escaped(line.trim_ascii_end())))).join(&b'\n')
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
