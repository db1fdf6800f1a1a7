//! A square that is being typed, as a column, a space and a row.

use std::fmt;

use ratatui::crossterm::event::KeyCode;

use super::layout::Square;

/// The most digits that are kept of a number. It is one more than any `u64` has, so that a number
/// that is too long fails to parse and is not cut down to a valid one.
const MOST_DIGITS: usize = u64::MAX.ilog10() as usize + 2;

#[derive(Default)]
pub struct Typing {
    column: String,
    /// The digits of the row. This is `None` until a separator has been typed after the column.
    row: Option<String>,
}

impl Typing {
    /// Handles a key if it is part of typing a square, and returns whether it was.
    pub fn take(&mut self, key: KeyCode) -> bool {
        let is_empty = self.is_empty();
        let number = self.row.as_mut().unwrap_or(&mut self.column);
        match key {
            KeyCode::Char(digit @ '0'..='9') if number.len() < MOST_DIGITS => number.push(digit),
            KeyCode::Char('0'..='9') => {}
            _ if is_empty => return false,
            KeyCode::Char(' ' | ',' | ';') | KeyCode::Tab => _ = self.row.get_or_insert_default(),
            KeyCode::Backspace if number.is_empty() => self.row = None,
            KeyCode::Backspace => _ = number.pop(),
            _ => return false,
        }
        true
    }

    pub fn is_empty(&self) -> bool {
        self.column.is_empty()
    }

    /// The column and the row, as far as they are typed.
    pub fn numbers(&self) -> (Option<u64>, Option<u64>) {
        (self.column.parse().ok(), self.row.as_ref().and_then(|row| row.parse().ok()))
    }

    pub fn square(&self) -> Option<Square> {
        let (column, row) = self.numbers();
        Some(Square { column: column?, row: row? })
    }
}

impl fmt::Display for Typing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "column {}", self.column)?;
        self.row.as_ref().map_or(Ok(()), |row| write!(f, ", row {row}"))
    }
}
