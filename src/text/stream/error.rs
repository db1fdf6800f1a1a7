//! Why reading or writing text failed.

use std::fmt::{self, Display};
use std::io;

/// What kind of failure an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// An input does not follow its format.
    Malformed,
    /// A contestant's output does not follow its format.
    Presentation,
    /// A read failed.
    Read,
    /// A write failed, for this reason.
    Write(io::ErrorKind),
    /// The work needs more than the system gives.
    Limit,
}

/// Why reading or writing text failed.
// Boxed, so that the result of reading a number fits two registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: Kind,
    line: Option<u64>,
    message: String,
    cause: Option<SystemMessage>,
}

/// What the system said. Unlike an [`io::Error`], it can be cloned and compared.
#[derive(Clone, Debug, PartialEq, Eq)]
struct SystemMessage(String);

impl Display for SystemMessage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for SystemMessage {}

impl Error {
    /// A failure to read the file of this name.
    #[must_use]
    pub fn reading(name: impl Display, cause: &io::Error) -> Self {
        Self::new(Kind::Read, format_args!("cannot read {name}: {cause}")).caused_by(cause)
    }

    /// A failure to write the file of this name.
    #[must_use]
    pub fn writing(name: impl Display, cause: &io::Error) -> Self {
        Self::new(Kind::Write(cause.kind()), format_args!("cannot write {name}: {cause}"))
            .caused_by(cause)
    }

    /// What kind of failure it is.
    #[must_use]
    pub fn kind(&self) -> Kind {
        self.0.kind
    }

    /// The line that breaks the format, counted from 1.
    #[must_use]
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// Whether whoever read the output has stopped.
    #[must_use]
    pub fn is_closed_pipe(&self) -> bool {
        self.kind() == Kind::Write(io::ErrorKind::BrokenPipe)
    }

    #[cold]
    pub(crate) fn new(kind: Kind, message: impl Display) -> Self {
        Self(Box::new(Details { kind, line: None, message: message.to_string(), cause: None }))
    }

    #[cold]
    pub(crate) fn located(kind: Kind, located: &Located<impl Display>) -> Self {
        Self(Box::new(Details { line: Some(located.line), ..*Self::new(kind, located).0 }))
    }

    fn caused_by(self, cause: &io::Error) -> Self {
        Self(Box::new(Details { cause: Some(SystemMessage(cause.to_string())), ..*self.0 }))
    }

    /// The same error with more said.
    pub(crate) fn and(mut self, more: impl Display) -> Self {
        self.0.message += &more.to_string();
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.cause.as_ref()?)
    }
}

/// Something that was found on a line of a file. It displays as `FILE:LINE: WHAT`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Located<T> {
    /// The name that the file's reader was given.
    pub file: String,
    /// The line, counted from 1.
    pub line: u64,
    /// What was found.
    pub what: T,
}

impl<T: Display> Display for Located<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.what)
    }
}
