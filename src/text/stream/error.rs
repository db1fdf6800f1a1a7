//! Why reading or writing text failed.

use std::fmt::{self, Display};
use std::io;
use std::sync::Arc;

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
    /// The work is over a limit, such as the memory that the system provides.
    Limit,
}

/// Why reading or writing text failed.
// Boxed, so that the result of reading a number fits two registers.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: Kind,
    line: Option<u64>,
    /// The length in bytes of the file's name and the line number at the start of the message.
    location_bytes: usize,
    message: String,
    is_early_end: bool,
    cause: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

impl Error {
    /// An error of kind [`Kind::Read`], for a caller that opens or reads a file itself. It displays
    /// as `cannot read NAME: CAUSE`.
    #[must_use]
    pub fn reading(name: impl Display, cause: io::Error) -> Self {
        Self::new(Kind::Read, format_args!("cannot read {name}: {cause}")).caused_by(cause)
    }

    /// An error of kind [`Kind::Write`], for a caller that opens or writes a file itself. It
    /// displays as `cannot write NAME: CAUSE`.
    #[must_use]
    pub fn writing(name: impl Display, cause: io::Error) -> Self {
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

    /// The message, without the file's name and the line number at its start.
    #[must_use]
    pub fn reason(&self) -> &str {
        &self.0.message[self.0.location_bytes..]
    }

    /// Whether the text ended too soon, at a place where the missing word could have come on a
    /// later line. The error's [line](Self::line) is then the last line that has a word, and that
    /// line may be right.
    #[must_use]
    pub fn is_early_end(&self) -> bool {
        self.0.is_early_end
    }

    /// Whether a write failed because the reader of the pipe has closed it, as `head` does.
    #[must_use]
    pub fn is_closed_pipe(&self) -> bool {
        self.kind() == Kind::Write(io::ErrorKind::BrokenPipe)
    }

    #[cold]
    pub(crate) fn new(kind: Kind, message: impl Display) -> Self {
        Self(Box::new(Details {
            kind,
            line: None,
            location_bytes: 0,
            message: message.to_string(),
            is_early_end: false,
            cause: None,
        }))
    }

    #[cold]
    pub(crate) fn located(kind: Kind, located: &Located<impl Display>) -> Self {
        let mut error = Self::new(kind, located);
        error.0.line = Some(located.line);
        error.0.location_bytes = error.0.message.len() - located.what.to_string().len();
        error
    }

    pub(crate) fn with_early_end(mut self, is_early_end: bool) -> Self {
        self.0.is_early_end = is_early_end;
        self
    }

    pub(crate) fn caused_by(
        mut self,
        cause: impl std::error::Error + Send + Sync + 'static,
    ) -> Self {
        self.0.cause = Some(Arc::new(cause));
        self
    }

    /// Appends text to the error's message.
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
        Some(self.0.cause.as_deref()?)
    }
}

/// Something that was found on a line of a file. It displays as `FILE:LINE: WHAT`, or as
/// `line LINE: WHAT` if the file's name is empty.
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
        match self.file.as_str() {
            "" => write!(f, "line {}: {}", self.line, self.what),
            file => write!(f, "{file}:{}: {}", self.line, self.what),
        }
    }
}
