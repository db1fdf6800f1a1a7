//! What a checker says of a contestant's output.

use std::fmt::{self, Display};

use crate::text::{self, Kind, Located};

/// A checker's verdict. It displays as the reason.
///
/// A fault in the test itself, or a failed read, is not a verdict. Checkers return those as errors.
#[derive(Clone, Debug)]
pub enum Verdict<Success, Fault> {
    /// The output is right.
    Accepted(Success),
    /// The output can be read, and is wrong.
    Wrong(Located<Fault>),
    /// The output does not follow the format.
    Unreadable(text::Error),
}

impl<Success, Fault> Verdict<Success, Fault> {
    /// Whether the output is right.
    pub fn is_accepted(&self) -> bool {
        matches!(self, Self::Accepted(_))
    }

    /// The output's first faulty line, counted from 1.
    pub fn line(&self) -> Option<u64> {
        match self {
            Self::Accepted(_) => None,
            Self::Wrong(fault) => Some(fault.line),
            Self::Unreadable(error) => error.line(),
        }
    }

    /// Turns the result of a check into a verdict. A failure that is not the contestant's fault,
    /// such as a malformed test or a failed read, stays an error.
    pub(crate) fn of(checked: Result<Success, Stop<Fault>>) -> text::Result<Self> {
        match checked {
            Ok(success) => Ok(Self::Accepted(success)),
            Err(Stop::Wrong(fault)) => Ok(Self::Wrong(*fault)),
            Err(Stop::Text(error)) if error.kind() == Kind::Presentation => {
                Ok(Self::Unreadable(error))
            }
            Err(Stop::Text(error)) => Err(error),
        }
    }
}

impl<Success: Display, Fault: Display> Display for Verdict<Success, Fault> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Accepted(success) => success.fmt(f),
            Self::Wrong(fault) => fault.fmt(f),
            Self::Unreadable(error) => error.fmt(f),
        }
    }
}

/// Why a check ends early. This type lets a checker use `?` both on wrong answers and on reads.
pub(crate) enum Stop<Fault> {
    Wrong(Box<Located<Fault>>),
    Text(text::Error),
}

impl<Fault> From<text::Error> for Stop<Fault> {
    fn from(error: text::Error) -> Self {
        Self::Text(error)
    }
}

impl<Fault> From<Located<Fault>> for Stop<Fault> {
    #[cold]
    fn from(fault: Located<Fault>) -> Self {
        Self::Wrong(Box::new(fault))
    }
}
