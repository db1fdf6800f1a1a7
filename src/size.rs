//! The size of a rectangular board.

use core::fmt;
use core::str::FromStr;

use crate::text::{ParseError, value};

/// The rows and columns of a rectangle, at least one of each. It displays and parses as
/// `ROWSxCOLUMNS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u64,
    columns: u64,
}

impl Size {
    /// A rectangle of these sides, or `None` if one is 0.
    ///
    /// ```
    /// let size = presolved::Size::new(3, 100).unwrap();
    /// assert_eq!((size.to_string().as_str(), size.area()), ("3x100", 300));
    /// ```
    #[must_use]
    pub const fn new(rows: u64, columns: u64) -> Option<Self> {
        if rows == 0 || columns == 0 { None } else { Some(Self { rows, columns }) }
    }

    /// The number of rows.
    #[must_use]
    pub const fn rows(self) -> u64 {
        self.rows
    }

    /// The number of columns.
    #[must_use]
    pub const fn columns(self) -> u64 {
        self.columns
    }

    /// Rows times columns.
    #[must_use]
    pub const fn area(self) -> u128 {
        self.rows as u128 * self.columns as u128
    }

    /// The size with rows and columns swapped.
    #[must_use]
    pub const fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let sides = text.split_once(value::is_times);
        let (rows, columns) = sides.ok_or(ParseError::new("expected ROWSxCOLUMNS, as in 6x9"))?;
        let rows = value::number(rows, "the number of rows")?;
        let columns = value::number(columns, "the number of columns")?;
        Self::new(rows, columns)
            .ok_or(ParseError::new("a board has at least one row and one column"))
    }
}
