//! A buffered writer that formats numbers straight into its buffer.

use std::fmt;
use std::io::{self, Write};

use super::digits::{NUMBERS_IN_SLOT, Numerals, SLOT, end_line, put};
use crate::text::{Error, Result};

/// The buffer's full size in bytes. A pipe holds this much, so one write fills it.
const CAPACITY: usize = 64 << 10;
/// The buffer's size at first, which is enough for a contest's answers. Zeroing the full buffer
/// would add measurably to the start-up time.
const FIRST_CAPACITY: usize = 12 << 10;

/// Buffers text for any [`Write`], and names the destination in errors. It works with `write!` and
/// `writeln!`.
///
/// Dropping it writes what is left, but only [`flush`](Self::flush) can report a failure.
pub struct Writer<'a> {
    buffer: Buffer<'a>,
    name: String,
}

struct Buffer<'a> {
    sink: Box<dyn Write + 'a>,
    bytes: Vec<u8>,
    filled: usize,
}

impl<'a> Writer<'a> {
    /// A writer to `sink`, which errors call by `name`.
    pub fn new(sink: impl Write + 'a, name: impl Into<String>) -> Self {
        let buffer = Buffer { sink: Box::new(sink), bytes: vec![0; FIRST_CAPACITY], filled: 0 };
        Self { buffer, name: name.into() }
    }

    /// Lends the buffer to code that needs a plain [`Write`], such as a serialiser. An I/O error
    /// that `write` returns becomes an [`Error`] with this writer's name.
    ///
    /// # Errors
    /// If `write` fails, as it does when the sink fails. Every other method fails with the sink
    /// too.
    #[inline]
    pub fn write_io(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
        write(&mut self.buffer).map_err(|cause| Error::writing(&self.name, cause))
    }

    /// Writes bytes.
    pub fn write(&mut self, bytes: &[u8]) -> Result {
        self.write_io(|buffer| buffer.write_all(bytes))
    }

    /// Writes formatted text.
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> Result {
        self.write_io(|buffer| buffer.write_fmt(text))
    }

    /// Writes some numbers, each with its separator.
    #[inline]
    pub(crate) fn write_numbers(&mut self, numbers: &[u64], numerals: &Numerals) -> Result {
        numbers.chunks(NUMBERS_IN_SLOT).try_for_each(|numbers| {
            self.write_with(|slot| numbers.iter().fold(0, |at, &it| numerals.put(slot, at, it)))
        })
    }

    /// Turns the separator after the number that was just written into a line end.
    #[inline]
    pub(crate) fn end_line(&mut self) {
        end_line(&mut self.buffer.bytes, self.buffer.filled);
    }

    /// Writes a value as JSON, with no line end.
    #[cfg(feature = "cli")]
    pub(crate) fn write_json(&mut self, value: &impl serde::Serialize) -> Result {
        let written = serde_json::to_writer(&mut self.buffer, value);
        written.map_err(|cause| Error::writing(&self.name, cause.into()))
    }

    /// Hands all that is buffered to the sink, and flushes that.
    pub fn flush(&mut self) -> Result {
        self.write_io(|buffer| buffer.flush())
    }

    /// Lets `fill` write straight into the buffer. `fill` returns how many of the slot's bytes to
    /// keep.
    #[inline]
    pub(crate) fn write_with(&mut self, fill: impl FnOnce(&mut [u8; SLOT]) -> usize) -> Result {
        self.buffer.write_with(fill).map_err(|cause| Error::writing(&self.name, cause))
    }

    /// Writes a line of a dialogue and flushes it. A closed pipe is not an error, because the game
    /// goes on when the other side has stopped reading.
    pub(crate) fn send_ignoring_broken_pipe(&mut self, line: impl fmt::Display) -> Result {
        let sent = writeln!(self, "{line}").and_then(|()| self.flush());
        sent.or_else(|error| if error.is_closed_pipe() { Ok(()) } else { Err(error) })
    }
}

impl Buffer<'_> {
    #[inline]
    fn write_with(&mut self, fill: impl FnOnce(&mut [u8; SLOT]) -> usize) -> io::Result<()> {
        loop {
            if let Some(slot) = self.bytes[self.filled..].first_chunk_mut() {
                self.filled += fill(slot);
                return Ok(());
            }
            self.make_room()?;
        }
    }

    #[cold]
    fn write_in_parts(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.len() >= CAPACITY {
            return self.flush().and_then(|()| self.sink.write_all(bytes));
        }
        bytes.chunks(SLOT).try_for_each(|chunk| self.write_with(|slot| put(slot, 0, chunk)))
    }

    #[cold]
    fn make_room(&mut self) -> io::Result<()> {
        if self.bytes.len() == CAPACITY {
            return self.flush();
        }
        self.bytes.resize(CAPACITY, 0);
        Ok(())
    }
}

impl Write for Buffer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    /// JSON is written in many pieces of a few bytes, so this copies a piece that fits directly,
    /// with no loop.
    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Some(room) = self.bytes.get_mut(self.filled..self.filled + bytes.len()) else {
            return self.write_in_parts(bytes);
        };
        room.copy_from_slice(bytes);
        self.filled += bytes.len();
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        let filled = std::mem::take(&mut self.filled);
        self.sink.write_all(&self.bytes[..filled]).and_then(|()| self.sink.flush())
    }
}

impl Drop for Buffer<'_> {
    fn drop(&mut self) {
        _ = self.flush();
    }
}

impl fmt::Debug for Writer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").field("name", &self.name).finish_non_exhaustive()
    }
}
