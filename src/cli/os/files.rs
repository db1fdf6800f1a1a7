//! Writes a command's output files. It refuses a file that the command also reads, and delays
//! signals so that no file is left half written.

use std::io;
use std::path::Path;

use presolved::OutputFile;
use presolved::text::{self, Writer};
use same_file::Handle;

use super::signals::{self, Signals};
use super::streams;
use crate::cli::error::{Error, Result};

/// A file that is known to be writable, with its name for messages.
pub struct Destination {
    name: String,
    file: OutputFile,
}

impl Destination {
    /// Checks the file before any long work is done. It fails if the file cannot be written, or if
    /// it is one of the command's `inputs`.
    pub fn open(path: &Path, inputs: &[&Path]) -> Result<Self> {
        Self::new(path, inputs, OutputFile::open)
    }

    /// Empties the file now, and later writes straight into it. This is for a file that a judging
    /// system may hold open, and so must not be replaced.
    pub fn in_place(path: &Path, inputs: &[&Path]) -> Result<Self> {
        Self::new(path, inputs, OutputFile::in_place)
    }

    fn new(
        path: &Path,
        inputs: &[&Path],
        open: impl FnOnce(&Path) -> io::Result<OutputFile>,
    ) -> Result<Self> {
        let name = streams::name(path).to_string();
        if is_among(path, inputs) {
            return Err(Error::failed(format_args!(
                "cannot write {name}: this command also reads it; choose another file"
            )));
        }
        let file = open(path).map_err(|cause| text::Error::writing(&name, cause))?;
        Ok(Self { name, file })
    }

    pub fn write(self, write: impl FnOnce(&mut Writer<'_>) -> Result) -> Result {
        signals::survive_file_size_limit();
        // Signals are not delayed for a stream, because a write to a pipe may block for ever.
        let _held = (!self.file.is_stream()).then(Signals::hold).transpose()?;
        let written = self.file.write(|file| {
            let mut output = Writer::new(file, &self.name);
            write(&mut output).and_then(|()| Ok(output.flush()?)).map_err(Error::even_if_closed)
        });
        written.map_err(|cause| text::Error::writing(&self.name, cause))?
    }

    /// Writes some text, and a line end.
    pub fn write_line(self, text: impl std::fmt::Display) -> Result {
        self.write(|file| Ok(writeln!(file, "{text}")?))
    }
}

/// Whether a path leads to the same regular file as any of some others, where `-` is standard
/// input.
fn is_among(path: &Path, others: &[&Path]) -> bool {
    // Opening a named pipe would wait for its writer.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input =
        |path: &Path| if streams::is_stdin(path) { Handle::stdin().ok() } else { handle(path) };
    handle(path).is_some_and(|file| others.iter().any(|other| input(other).as_ref() == Some(&file)))
}
