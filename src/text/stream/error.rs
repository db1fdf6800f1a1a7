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
    /// The work needs more than the system gives.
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
    /// The message starts with the file and the line, in this many bytes.
    location_bytes: usize,
    message: String,
    is_early_end: bool,
    cause: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

impl Error {
    /// A failure to read the file of this name.
    #[must_use]
    pub fn reading(name: impl Display, cause: io::Error) -> Self {
        Self::new(Kind::Read, format_args!("cannot read {name}: {cause}")).caused_by(cause)
    }

    /// A failure to write the file of this name.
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

    /// What is wrong, without the file and the line.
    #[must_use]
    pub fn reason(&self) -> &str {
        &self.0.message[self.0.location_bytes..]
    }

    /// Whether the text ended where a further line could have gone on. Its [line](Self::line) is
    /// then the last that has a word, and need not be wrong.
    #[must_use]
    pub fn is_early_end(&self) -> bool {
        self.0.is_early_end
    }

    /// Whether whoever read the output has stopped.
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
