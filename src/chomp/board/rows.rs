//! Parses row lengths, as in `3x7` or `97 64 35`.

use core::fmt;
use core::iter;
use core::str::FromStr;

use crate::chomp::{Error, Position};
use crate::text::{ParseError, value};
use crate::{Size, memory};

/// Row lengths as they were given. Unlike a [`Position`], they may end in empty rows. All of them
/// may even be empty, which means that the game is over.
///
/// ```
/// use presolved::chomp::Rows;
///
/// let rows: Rows = "[5, 4, 0]".parse()?;
/// assert_eq!(rows.lengths().collect::<Vec<_>>(), [5, 4, 0]);
/// assert_eq!(rows.position(), Some(&"5 4".parse()?));
/// assert_eq!("0 0".parse::<Rows>()?.position(), None);
/// # Ok::<(), presolved::chomp::ParsePositionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rows {
    position: Option<Position>,
    empty_rows: usize,
}

impl Rows {
    /// Checks and stores row lengths, which are given bottom row first.
    ///
    /// # Errors
    /// [`Error::Overhang`] or [`Error::TooManyRows`].
    pub fn new(lengths: &[u64]) -> Result<Self, Error> {
        let position = match Position::new(lengths) {
            Err(Error::GameOver) => None,
            position => Some(position?),
        };
        let empty_rows = lengths.len() - position.as_ref().map_or(0, |it| it.lengths().len());
        Ok(Self { position, empty_rows })
    }

    /// Overwrites the lengths and reuses the allocation. The caller must make sure that the new
    /// lengths are a valid position.
    #[cfg(feature = "std")]
    #[inline]
    pub(crate) fn replace(&mut self, lengths: &[u64]) {
        let position = self.position.as_mut().expect("only a position is replaced");
        position.lengths.clear();
        position.lengths.extend(lengths.iter().take_while(|&&length| length > 0));
        self.empty_rows = lengths.len() - position.lengths.len();
    }

    /// A fast path for the common case, several times as fast as the general parser. It accepts
    /// lengths with no leading zeros that are all separated by one space, or all by one comma. For
    /// any other text it returns `None`.
    fn from_plain(text: &str) -> Option<Self> {
        const LONGEST_TEXT: usize = 1 << 10;
        let text = Some(text.trim_ascii_end()).filter(|it| it.len() <= LONGEST_TEXT)?;
        let separator = if text.contains(',') { b',' } else { b' ' };
        let length = |word: &[u8]| match word {
            [] | [b'0', _, ..] => None,
            digits => digits.iter().try_fold(0_u64, |sum, digit| {
                sum.checked_mul(10)?.checked_add(char::from(*digit).to_digit(10)?.into())
            }),
        };
        let mut lengths = alloc::vec::Vec::with_capacity(text.len().div_ceil(2));
        for word in text.as_bytes().split(|&byte| byte == separator) {
            lengths.push(length(word)?);
        }
        Self::new(&lengths).ok()
    }

    /// Parses one length from each word. `text` is the text that the words came from, and is used
    /// only to add a hint to an error.
    pub(super) fn from_words<'a, I: Iterator<Item = &'a str>>(
        words: impl Fn() -> I,
        text: &str,
    ) -> Result<Self, ParsePositionError> {
        let invalid =
            |error| ParsePositionError(Cause::Invalid(error, value::thousands_hint(text)));
        let mut lengths =
            memory::with_capacity(words().count()).map_err(|it| invalid(it.into()))?;
        for word in words() {
            lengths.push(length(word)?);
        }
        if lengths.is_empty() {
            let expected = "expected a size, as in 3x7, or row lengths, as in 97 64 35";
            return Err(ParseError::new(expected).into());
        }
        Self::new(&lengths).map_err(invalid)
    }

    /// The position, unless the game is over.
    #[must_use]
    pub fn position(&self) -> Option<&Position> {
        self.position.as_ref()
    }

    /// The lengths of all rows, including the empty ones.
    pub fn lengths(&self) -> impl Iterator<Item = u64> + Clone {
        let filled = self.position.as_ref().map_or(&[][..], Position::lengths);
        filled.iter().copied().chain(iter::repeat_n(0, self.empty_rows))
    }
}

/// Parses a row's length. The number may end in `.0`, which pandas writes in a column that has an
/// empty cell.
fn length(word: &str) -> Result<u64, ParseError> {
    let word = word.trim_matches(value::is_separator);
    let whole = word.strip_suffix(".0").filter(|it| it.ends_with(value::is_digit));
    value::number(whole.unwrap_or(word), "a row's length")
}

impl From<Position> for Rows {
    fn from(position: Position) -> Self {
        Self { position: Some(position), empty_rows: 0 }
    }
}

/// Reads a size, as in `3x7`, or a list of lengths, as in `97 64 35`.
impl FromStr for Rows {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, ParsePositionError> {
        if let Some(rows) = Self::from_plain(text) {
            return Ok(rows);
        }
        if text.contains(value::is_times) {
            let whole = Position::rectangle(text.parse::<Size>()?);
            return whole
                .map(Self::from)
                .map_err(|it| ParsePositionError(Cause::Invalid(it, None)));
        }
        value::check_list(text)?;
        Self::from_words(|| value::words(text), text)
    }
}

/// Reads what [`Rows`] reads, but refuses a bar with no square.
impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, ParsePositionError> {
        let over = ParsePositionError(Cause::Invalid(Error::GameOver, None));
        text.parse::<Rows>()?.position.ok_or(over)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Rows {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.lengths())
    }
}

/// The reason why some text could not be parsed as a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParsePositionError(Cause);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Unreadable(ParseError),
    /// The numbers were read, but they are not a valid position. The second field is a hint, given
    /// when a thousands separator may have split a number in two.
    Invalid(Error, Option<ParseError>),
}

impl From<ParseError> for ParsePositionError {
    fn from(error: ParseError) -> Self {
        Self(Cause::Unreadable(error))
    }
}

impl fmt::Display for ParsePositionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Cause::Unreadable(error) => error.fmt(f),
            Cause::Invalid(error, None) => error.fmt(f),
            Cause::Invalid(error, Some(hint)) => write!(f, "{error}; {hint}"),
        }
    }
}

impl core::error::Error for ParsePositionError {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        match &self.0 {
            Cause::Unreadable(error) => Some(error),
            Cause::Invalid(error, _) => Some(error),
        }
    }
}
