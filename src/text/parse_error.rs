//! Why some text is no size, cell or position.

use core::fmt;

use super::escape::Excerpt;

/// Why some text is no size, cell or position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseError(pub(crate) Flaw);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Plain(&'static str),
    NotANumber { what: &'static str, found: Excerpt },
    TooLarge { what: &'static str, found: Excerpt },
    Grouped(Excerpt),
}

impl ParseError {
    pub(crate) const fn new(message: &'static str) -> Self {
        Self(Flaw::Plain(message))
    }

    pub(crate) fn grouped(text: &[u8]) -> Self {
        Self(Flaw::Grouped(Excerpt::new(text)))
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Flaw::Plain(message) => f.write_str(message),
            Flaw::NotANumber { what, found } => {
                write!(f, "expected {what}, a whole number, found {found}")
            }
            Flaw::TooLarge { what, found } => {
                write!(f, "expected {what} up to {}, found {found}", u64::MAX)
            }
            Flaw::Grouped(found) => write!(
                f,
                "{found} looks like one number with a thousands separator; write it without, \
                 or put a comma and a space between numbers"
            ),
        }
    }
}

impl core::error::Error for ParseError {}
