//! Reads a submission's standard output, under limits on time and size.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// How often a wait is interrupted to check on the solution's process.
pub const TICK: Duration = Duration::from_millis(5);

/// The most bytes in one read, which is the capacity of a pipe.
const CHUNK_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Time(Duration),
    Bytes(usize),
    Memory(u64),
}

/// A solution's output, read under a time limit and a size limit. When a limit is passed, reading
/// fails and `exceeded` says which limit it was.
pub struct LimitedOutput {
    chunks: Receiver<io::Result<Vec<u8>>>,
    started: Instant,
    time_limit: Option<Duration>,
    most_bytes: usize,
    received: Vec<u8>,
    taken: usize,
    pub exceeded: Option<Limit>,
    pub is_closed: bool,
}

impl LimitedOutput {
    /// Starts a thread that does the blocking reads. The thread ends when the source does, or
    /// otherwise when this process exits.
    pub fn new(
        mut source: impl Read + Send + 'static,
        time_limit: Option<Duration>,
        most_bytes: usize,
    ) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(4);
        super::spawn(move || {
            let mut buffer = vec![0; CHUNK_BYTES];
            loop {
                let chunk = source.read(&mut buffer).map(|count| buffer[..count].to_vec());
                if chunk.as_ref().is_ok_and(Vec::is_empty) || sender.send(chunk).is_err() {
                    break;
                }
            }
        })?;
        let (started, received) = (Instant::now(), Vec::new());
        Ok(Self {
            chunks,
            started,
            time_limit,
            most_bytes,
            received,
            taken: 0,
            exceeded: None,
            is_closed: false,
        })
    }

    /// Reads into `buffer`. It calls `should_end` after each chunk and after each `TICK` of
    /// waiting, and treats the output as closed once that returns true.
    fn read_until(
        &mut self,
        buffer: &mut [u8],
        mut should_end: impl FnMut() -> bool,
    ) -> io::Result<usize> {
        while self.taken == self.received.len() && !self.is_closed {
            if self.exceeded.is_some() {
                return Err(io::Error::other("a limit was passed"));
            }
            match self.chunks.recv_timeout(TICK) {
                Err(RecvTimeoutError::Disconnected) => self.is_closed = true,
                _ if self.is_late() => self.exceeded = self.time_limit.map(Limit::Time),
                Err(RecvTimeoutError::Timeout) => self.is_closed = should_end(),
                Ok(chunk) => {
                    self.received.extend(chunk?);
                    self.is_closed = should_end();
                    if self.received.len() > self.most_bytes {
                        self.received.truncate(self.most_bytes);
                        (self.exceeded, self.is_closed) =
                            (Some(Limit::Bytes(self.most_bytes)), false);
                    }
                }
            }
        }
        let count = (&self.received[self.taken..]).read(buffer)?;
        self.taken += count;
        Ok(count)
    }

    fn is_late(&self) -> bool {
        self.time_limit.is_some_and(|limit| self.started.elapsed() >= limit)
    }

    /// Whether any more output comes within `time`. If none does, this takes the full time, even
    /// when the output is already closed.
    pub fn prints_within(&self, time: Duration) -> bool {
        if self.is_closed {
            std::thread::sleep(time);
        }
        self.chunks.recv_timeout(time).is_ok()
    }

    /// Whether the output so far stops in the middle of a word.
    pub fn ends_in_word(&self) -> bool {
        self.received.last().is_some_and(u8::is_ascii_graphic)
    }

    pub fn into_received(self) -> Vec<u8> {
        self.received
    }
}

/// Reads an output, and ends it early once `should_end` says so.
pub struct Until<'a, F> {
    pub output: &'a mut LimitedOutput,
    pub should_end: F,
}

impl<F: FnMut() -> bool> Read for Until<'_, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.output.read_until(buffer, &mut self.should_end)
    }
}
