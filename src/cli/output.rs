//! The one writer: buffered results, whole files, and messages.

use std::env;
use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::error::{Error, Result};
use super::quote;

pub const STDOUT: &str = "standard output";

/// A pipe holds this much, so one write fills it.
const CAPACITY: usize = 64 << 10;
/// Enough for a contest's answers. Clearing the whole buffer would show in the start-up time.
const FIRST_CAPACITY: usize = 12 << 10;

/// The room that [`Output::write_with`] offers: enough for six numbers of any size.
pub const SLOT: usize = 128;

pub struct Output<'a> {
    sink: Box<dyn Write + 'a>,
    name: String,
    buffer: Vec<u8>,
    filled: usize,
}

impl<'a> Output<'a> {
    pub fn new(sink: impl Write + 'a, name: impl Into<String>) -> Self {
        let buffer = vec![0; FIRST_CAPACITY];
        Self { sink: Box::new(sink), name: name.into(), buffer, filled: 0 }
    }

    pub fn stdout() -> Self {
        Self::new(io::stdout(), STDOUT)
    }

    /// Lets `fill` write straight into the buffer. It returns how many bytes count.
    #[inline]
    pub fn write_with(&mut self, fill: impl FnOnce(&mut [u8; SLOT]) -> usize) -> Result {
        loop {
            if let Some(slot) = self.buffer[self.filled..].first_chunk_mut() {
                self.filled += fill(slot);
                return Ok(());
            }
            self.make_room()?;
        }
    }

    #[cold]
    fn make_room(&mut self) -> Result {
        if self.buffer.len() == CAPACITY {
            return self.flush();
        }
        self.buffer.resize(CAPACITY, 0);
        Ok(())
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result {
        bytes.chunks(SLOT).try_for_each(|chunk| self.write_with(|slot| put(slot, 0, chunk)))
    }

    /// Serves `write!` and `writeln!`.
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> Result {
        struct Adapter<'b, 'a>(&'b mut Output<'a>, Result);
        impl fmt::Write for Adapter<'_, '_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.1 = self.0.write(text.as_bytes());
                self.1.as_ref().map_err(|_| fmt::Error).copied()
            }
        }
        let mut adapter = Adapter(self, Ok(()));
        // Only a failed write fails formatting, and the adapter holds its error.
        _ = fmt::write(&mut adapter, text);
        adapter.1
    }

    pub fn flush(&mut self) -> Result {
        let filled = std::mem::take(&mut self.filled);
        let written = self.sink.write_all(&self.buffer[..filled]).and_then(|()| self.sink.flush());
        written.map_err(|cause| Error::writing(&self.name, &cause))
    }
}

/// Copies `bytes` into a slot at `at`, and returns where they end.
#[inline]
pub fn put(slot: &mut [u8; SLOT], at: usize, bytes: &[u8]) -> usize {
    slot[at..at + bytes.len()].copy_from_slice(bytes);
    at + bytes.len()
}

/// Writes a message to standard error. If that fails, there is nowhere left to say so.
pub fn say(message: impl Display) {
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Whether a stream is a terminal that takes colour.
pub fn takes_colour(stream: &impl IsTerminal) -> bool {
    let is_declined = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    stream.is_terminal() && !is_declined && env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Writes a file so that it is either whole or left as it was.
pub fn write_file(path: &Path, write: impl FnOnce(&mut Output<'_>) -> Result) -> Result {
    let name = quote::name(path);
    let failed = |cause: io::Error| Error::writing(&name, &cause);
    let write_to = |file: &File| {
        let mut output = Output::new(file, &name);
        write(&mut output).and_then(|()| output.flush()).map_err(Error::even_if_closed)
    };
    let existing = fs::metadata(path).ok();
    if let Some(metadata) = &existing {
        // Opening refuses a folder or a read-only file, which a rename would not.
        let file = File::options().write(true).open(path).map_err(failed)?;
        if !metadata.is_file() {
            // A device or a pipe cannot be replaced, and has no contents to keep.
            return write_to(&file);
        }
    }
    let target = behind_links(path);
    let folder = target.parent().unwrap_or(Path::new(""));
    let mut draft = tempfile::Builder::new();
    let draft = draft
        .prefix(".presolved")
        .make_in(folder, |path| File::create_new(path))
        .map_err(failed)?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions()).map_err(failed)?;
    }
    write_to(draft.as_file())?;
    draft.as_file().sync_all().map_err(failed)?;
    draft.persist(target).map(drop).map_err(|refused| failed(refused.error))
}

/// Where a chain of symbolic links ends, even if no file is there yet.
fn behind_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}
