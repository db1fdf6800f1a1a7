//! The one error type of every command, and the exit codes.

use std::fmt::{self, Display};
use std::io;

use super::output::say;

pub type Result<T = ()> = std::result::Result<T, Error>;

pub type ExitCode = u8;

/// Done, or accepted.
pub const DONE: ExitCode = 0;
/// A sound question whose answer is no.
pub const NO: ExitCode = 1;
/// Bad usage, bad input, a limit, or a failed read or write.
pub const FAILED: ExitCode = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A sound question whose answer is no.
    No,
    /// Input that does not follow its format.
    Malformed,
    /// A contestant's output that does not follow its format.
    Presentation,
    /// Bad usage, a limit, or a failed read or write.
    Failed,
    /// Whoever read the output has had enough.
    ClosedPipe,
}

/// Boxed, so that the result of reading a number fits two registers.
#[derive(Debug)]
pub struct Error(Box<(Kind, String)>);

impl Error {
    #[cold]
    pub fn new(kind: Kind, message: impl Display) -> Self {
        Self(Box::new((kind, message.to_string())))
    }

    pub fn failed(message: impl Display) -> Self {
        Self::new(Kind::Failed, message)
    }

    pub fn reading(name: impl Display, cause: &io::Error) -> Self {
        Self::failed(format_args!("cannot read {name}: {cause}"))
    }

    pub fn writing(name: impl Display, cause: &io::Error) -> Self {
        let is_closed = cause.kind() == io::ErrorKind::BrokenPipe;
        let kind = if is_closed { Kind::ClosedPipe } else { Kind::Failed };
        Self::new(kind, format_args!("cannot write {name}: {cause}"))
    }

    pub fn kind(&self) -> Kind {
        self.0.0
    }

    /// The same error with more said.
    pub fn and(self, more: impl Display) -> Self {
        Self::new(self.kind(), format_args!("{self}{more}"))
    }

    /// For work that is no listing, and so is cut short by a closed pipe.
    pub fn even_if_closed(self) -> Self {
        if self.kind() == Kind::ClosedPipe { Self::failed(self) } else { self }
    }

    /// Tells the user, and gives the exit code.
    pub fn report(self) -> ExitCode {
        match self.kind() {
            Kind::ClosedPipe => return DONE,
            // It starts with its file and line, where editors look for them.
            Kind::Malformed | Kind::Presentation => say(&self),
            Kind::No | Kind::Failed => say(format_args!("presolved: {self}")),
        }
        if self.kind() == Kind::No { NO } else { FAILED }
    }
}

/// For work that goes on after a closed pipe.
pub fn unless_closed(result: Result) -> Result {
    result.or_else(|error| if error.kind() == Kind::ClosedPipe { Ok(()) } else { Err(error) })
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.1)
    }
}

impl From<presolved::chomp::Error> for Error {
    fn from(error: presolved::chomp::Error) -> Self {
        Self::failed(error)
    }
}

impl From<presolved::tromino::Error> for Error {
    fn from(error: presolved::tromino::Error) -> Self {
        use presolved::tromino::Error::{Hole, Untileable};
        let is_sound = matches!(error, Hole { .. } | Untileable(_));
        Self::new(if is_sound { Kind::No } else { Kind::Failed }, error)
    }
}
