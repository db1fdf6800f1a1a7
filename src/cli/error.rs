//! The one error type of every command, and the exit codes.

use std::fmt::{self, Display};
use std::io::{self, Write};

use presolved::{chomp, text, tromino};

pub type Result<T = ()> = std::result::Result<T, Error>;

pub type ExitCode = u8;

/// The command succeeded, or the answer that it checked was accepted.
pub const DONE: ExitCode = 0;
/// The input was valid and the answer is no, as for a board that cannot be tiled.
pub const NO: ExitCode = 1;
/// Bad usage, bad input, a limit, or a failed read or write.
pub const FAILED: ExitCode = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// The input was valid and the answer is no, as for a board that cannot be tiled.
    No,
    /// Text that does not follow its format. The message starts with its file and line.
    Malformed,
    /// Bad usage, a limit, or a failed read or write.
    Failed,
    /// The reader of standard output closed the pipe, as `head` does. This counts as success.
    ClosedPipe,
}

#[derive(Debug)]
pub struct Error {
    kind: Kind,
    message: String,
}

impl Error {
    pub fn no(message: impl Display) -> Self {
        Self { kind: Kind::No, message: message.to_string() }
    }

    pub fn failed(message: impl Display) -> Self {
        Self { kind: Kind::Failed, message: message.to_string() }
    }

    /// Converts a text error. If its cause has the type `Cause`, the advice that `advise` gives for
    /// that cause is added to the message.
    pub fn advised<Cause: std::error::Error + 'static>(
        error: text::Error,
        advise: impl FnOnce(&Cause) -> Option<String>,
    ) -> Self {
        let advice = cause(&error).and_then(advise);
        Self::from(error).with_advice(advice)
    }

    /// Appends advice on how to fix the error. The library cannot give such advice, because it does
    /// not know the command line's flags.
    pub fn with_advice(mut self, advice: Option<String>) -> Self {
        self.message.extend(advice.map(|advice| format!("; {advice}")));
        self
    }

    /// Turns a closed pipe, which normally counts as success, into a failure. Use it where partial
    /// output is useless, as in a game or a saved file.
    pub fn even_if_closed(self) -> Self {
        if self.kind == Kind::ClosedPipe { Self::failed(self) } else { self }
    }

    /// Prints the error to standard error, and returns the exit code.
    pub fn report(self) -> ExitCode {
        match self.kind {
            Kind::ClosedPipe => return DONE,
            // Editors look for the file and the line at the start.
            Kind::Malformed => say(&self),
            Kind::No | Kind::Failed => say(format_args!("presolved: {self}")),
        }
        if self.kind == Kind::No { NO } else { FAILED }
    }
}

/// The cause of a text error, if it is of this type.
pub fn cause<Cause: std::error::Error + 'static>(error: &text::Error) -> Option<&Cause> {
    std::error::Error::source(error)?.downcast_ref()
}

/// Writes a message to standard error. If that fails, there is nowhere left to say so.
pub fn say(message: impl Display) {
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Ignores the error of a closed pipe, for a command that still has work to do or an exit code to
/// give.
pub fn unless_closed(written: std::result::Result<(), text::Error>) -> Result {
    written.or_else(|error| if error.is_closed_pipe() { Ok(()) } else { Err(error.into()) })
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<text::Error> for Error {
    fn from(error: text::Error) -> Self {
        let kind = match error.line() {
            Some(_) => Kind::Malformed,
            None if error.is_closed_pipe() => Kind::ClosedPipe,
            None => Kind::Failed,
        };
        Self { kind, message: error.to_string() }
    }
}

impl From<chomp::Error> for Error {
    fn from(error: chomp::Error) -> Self {
        Self::failed(error)
    }
}

impl From<tromino::Error> for Error {
    fn from(error: tromino::Error) -> Self {
        use tromino::Error::{Hole, Untileable};
        if matches!(error, Hole { .. } | Untileable(_)) {
            Self::no(error)
        } else {
            Self::failed(error)
        }
    }
}
