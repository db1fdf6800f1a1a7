//! Which marks of a drawing are cells.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use crate::text::value::narrow;

pub const CELL: char = '#';
pub const NO_CELL: char = '.';

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Legend {
    /// `#` is a cell, `.` is none, and any other mark is refused. `has_flag` is whether the user
    /// could have named others.
    Usual { has_flag: bool },
    /// These marks are cells, and any other printable mark is none.
    Named(String),
}

/// What a line above a drawing is, if it starts with a letter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Title,
    Row,
    /// It is skipped, but looks like a row of other marks, as `XXX` does.
    Doubtful,
}

impl Legend {
    /// Whether a mark is a cell, or `None` if it is refused.
    pub fn is_cell(&self, mark: char) -> Option<bool> {
        match (self, narrow(mark)) {
            (Self::Usual { .. }, mark) => matches!(mark, CELL | NO_CELL).then_some(mark == CELL),
            (Self::Named(cells), mark) if is_mark(mark) => {
                Some(cells.chars().any(|cell| narrow(cell) == mark))
            }
            (Self::Named(_), _) => None,
        }
    }

    pub fn classify(&self, line: &str) -> Heading {
        let is_cell = |mark: char| self.is_cell(mark) == Some(true);
        // Words have more different letters than a drawing has kinds of wall.
        let letters = line.chars().filter(|&it| it.is_alphabetic() && !is_cell(it));
        let is_wordy = letters.collect::<BTreeSet<char>>().len() >= 3;
        match (self, is_wordy, line.contains(is_cell)) {
            (Self::Named(_), true, true) if line.trim_end().contains(' ') => Heading::Title,
            (_, _, true) | (Self::Named(_), false, false) => Heading::Row,
            (_, true, false) => Heading::Title,
            (Self::Usual { .. }, false, false) => Heading::Doubtful,
        }
    }

    /// Why a character is refused.
    pub fn refusal(&self, found: char, column: u64) -> String {
        let expected = match self {
            Self::Usual { .. } => format!("{CELL} for a cell, or {NO_CELL} or a space for none"),
            Self::Named(_) => "a printable mark or a space".to_owned(),
        };
        let refusal = format!("expected {expected}, found {found:?} in column {column}");
        match self {
            Self::Usual { has_flag: true } if is_mark(found) => {
                format!("{refusal}; name the marks that are cells, as in {}", Flag(found))
            }
            _ => refusal,
        }
    }

    /// Why a drawing that has marks but no cell is refused.
    pub fn lack_of_cells(&self) -> String {
        let refusal = format!("the drawing has no cell: it has no {self}");
        match self {
            Self::Usual { has_flag: true } => {
                format!("{refusal}; if each {NO_CELL} is a cell, add {}", Flag(NO_CELL))
            }
            _ => refusal,
        }
    }
}

/// The marks that are cells.
impl Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usual { .. } => CELL.fmt(f),
            Self::Named(cells) => cells.chars().enumerate().try_for_each(|(before, cell)| {
                write!(f, "{}{cell}", if before == 0 { "" } else { " or " })
            }),
        }
    }
}

/// Whether a character can be seen, and takes a column of its own.
pub fn is_mark(character: char) -> bool {
    // Rust escapes what is not printable, and the three characters that quote or escape.
    let is_printable = character.escape_debug().len() == 1 || character.is_ascii_graphic();
    is_printable && !character.is_whitespace() && character != char::REPLACEMENT_CHARACTER
}

/// The flag that makes a mark a cell, as it is typed in a shell.
pub struct Flag(pub char);

impl Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            mark if mark.is_alphanumeric() || mark == NO_CELL => write!(f, "--cells {mark}"),
            '\'' => f.write_str("--cells \"'\""),
            mark => write!(f, "--cells '{mark}'"),
        }
    }
}
