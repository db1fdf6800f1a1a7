//! Drains a submission's standard error, so that writing to it never blocks.

use std::io::{self, BufRead, BufReader, PipeWriter, Read};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use presolved::text::Escaped;

use crate::cli::os::streams::say;

/// How much is kept or passed on.
const MOST_BYTES: u64 = 64 << 10;
/// How long the last messages are awaited, in case passing them on is stuck.
const TIMEOUT: Duration = Duration::from_millis(200);

pub struct StderrCapture(Receiver<Vec<u8>>);

impl StderrCapture {
    /// Gives the end of the pipe that the solution writes to.
    pub fn start(forward: bool) -> io::Result<(Self, PipeWriter)> {
        let ((mut source, end), (sender, kept)) = (io::pipe()?, mpsc::channel());
        super::spawn(move || {
            let mut bytes = Vec::new();
            let mut take = |line: &[u8]| match forward {
                true => say(Escaped(line.trim_ascii_end())),
                false => bytes.extend([line, b"\n"].concat()),
            };
            let lines = BufReader::new(source.by_ref().take(MOST_BYTES)).split(b'\n');
            lines.map_while(Result::ok).for_each(|line| take(&line));
            if source.read(&mut [0]).is_ok_and(|count| count > 0) {
                take(b"(the rest of the solution's standard error is dropped)");
                _ = io::copy(&mut source, &mut io::sink());
            }
            sender.send(bytes)
        })?;
        Ok((Self(kept), end))
    }

    /// What was kept. Call this once the solution is dead.
    pub fn finish(self) -> Vec<u8> {
        self.0.recv_timeout(TIMEOUT).unwrap_or_default()
    }
}
