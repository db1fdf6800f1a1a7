//! A solution's output, under limits on time and size.
//!
//! When a limit is hit the reader simply sees the end of its input, and the feed says why.

use std::cell::Cell;
use std::io::{self, Read};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use presolved::text;

use crate::cli::error::{Error, Result};

/// A hundred times what the longest game needs.
pub const MOST_BYTES: usize = 1 << 20;
/// How soon a change in the solution's process is noticed.
pub const TICK: Duration = Duration::from_millis(5);

const CHUNK_BYTES: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Closed,
    TimeLimit,
    Flood,
}

pub struct Feed {
    chunks: Receiver<io::Result<Vec<u8>>>,
    pub deadline: Cell<Instant>,
    pub ending: Cell<Option<Ending>>,
    received: Cell<usize>,
}

struct Reader<F> {
    feed: Rc<Feed>,
    unread: io::Cursor<Vec<u8>>,
    is_cancelled: F,
}

impl Feed {
    /// A thread does the blocking reads. It ends with the source, or else with the process.
    pub fn new(mut source: impl Read + Send + 'static, time_limit: Duration) -> Result<Rc<Self>> {
        let (sender, chunks) = mpsc::sync_channel(4);
        spawn(move || {
            let mut buffer = [0; CHUNK_BYTES];
            loop {
                let chunk = source.read(&mut buffer).map(|count| buffer[..count].to_vec());
                if chunk.as_ref().is_ok_and(Vec::is_empty) || sender.send(chunk).is_err() {
                    break;
                }
            }
        })?;
        let deadline = Cell::new(Instant::now() + time_limit);
        Ok(Rc::new(Self { chunks, deadline, ending: Cell::new(None), received: Cell::new(0) }))
    }

    /// `is_cancelled` is asked at every tick spent waiting.
    pub fn input(
        self: &Rc<Self>,
        is_cancelled: impl FnMut() -> bool + 'static,
    ) -> text::Reader<'static> {
        let reader = Reader { feed: Rc::clone(self), unread: io::Cursor::default(), is_cancelled };
        text::Reader::output(reader, "solution")
    }

    /// Whether any more output comes within a time.
    pub fn speaks_within(&self, time: Duration) -> bool {
        self.chunks.recv_timeout(time).is_ok()
    }
}

impl<F: FnMut() -> bool> Read for Reader<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let feed = &*self.feed;
        loop {
            let count = self.unread.read(buffer)?;
            if count > 0 || feed.ending.get().is_some() {
                return Ok(count);
            }
            feed.ending.set(match feed.chunks.recv_timeout(TICK) {
                Err(RecvTimeoutError::Disconnected) => Some(Ending::Closed),
                _ if Instant::now() >= feed.deadline.get() || (self.is_cancelled)() => {
                    Some(Ending::TimeLimit)
                }
                Err(RecvTimeoutError::Timeout) => None,
                Ok(chunk) => {
                    self.unread = io::Cursor::new(chunk?);
                    feed.received.set(feed.received.get() + self.unread.get_ref().len());
                    (feed.received.get() > MOST_BYTES).then_some(Ending::Flood)
                }
            });
        }
    }
}

pub fn spawn(work: impl FnOnce() + Send + 'static) -> Result<thread::JoinHandle<()>> {
    const STACK_BYTES: usize = 256 << 10;
    let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    thread.map_err(|cause| Error::failed(format_args!("cannot start a thread: {cause}")))
}
