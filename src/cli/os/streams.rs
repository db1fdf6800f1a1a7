//! Standard input, output and error, and the files that stand in for standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use presolved::internal::text::Escaped;
use presolved::text::{self, Reader, Writer};

use crate::cli::error::say;

pub const STDOUT: &str = "standard output";

pub fn stdout() -> Writer<'static> {
    Writer::new(io::stdout(), STDOUT)
}

/// Closes standard output, so that its reader sees the end of the file. On Windows this does
/// nothing, and the reader sees the end only when the process exits.
pub fn close_stdout() {
    #[cfg(unix)]
    if let Ok(null) = File::options().write(true).open("/dev/null") {
        _ = rustix::stdio::dup2_stdout(null);
    }
}

/// A file's name, with control characters escaped so that it is safe to print.
pub fn name(path: &Path) -> Escaped<'_> {
    Escaped(path.as_os_str().as_encoded_bytes())
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Opens a file, or standard input for `-`. It also returns the name to use in messages.
pub fn open(path: &Path) -> Result<(Box<dyn Read>, String), text::Error> {
    if is_stdin(path) {
        return Ok((Box::new(io::stdin()), "stdin".into()));
    }
    let file = File::open(path).map_err(|cause| text::Error::reading(name(path), cause))?;
    Ok((Box::new(file), name(path).to_string()))
}

/// A reader of an input, whose notes go to standard error.
pub fn read_input(path: &Path) -> Result<Reader<'static>, text::Error> {
    open(path).map(|(source, name)| with_notes(Reader::input(source, name), path))
}

/// A reader of a contestant's output.
pub fn read_output(path: &Path) -> Result<Reader<'static>, text::Error> {
    open(path).map(|(source, name)| with_notes(Reader::output(source, name), path))
}

fn with_notes<'a>(reader: Reader<'a>, path: &Path) -> Reader<'a> {
    let reader = reader.on_note(|note| say(note));
    if is_stdin(path) && io::stdin().is_terminal() { reader.typed() } else { reader }
}
