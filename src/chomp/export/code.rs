//! Exports a board's answers as source code, by filling in the templates beside this file.
//!
//! The `bites.*` templates work for any board, from a list of its losing positions. An export of
//! the built-in table also appends a `lookup.*` template, which has its own table of winning
//! columns.

use std::str::FromStr;

use crate::chomp::{Analysis, Bite, Position};
use crate::tables::{COLUMNS, Entry, ROWS};
use crate::text::ParseError;

/// A language that code is exported in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// A header for C99 and C++.
    C(Prefix),
    /// A Python module.
    Python,
    /// An ES module.
    JavaScript,
}

/// The prefix of every name in an exported C header. Macros have it in upper case. It parses from
/// any identifier that starts with a letter. The default is `presolved_chomp`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prefix(String);

impl Default for Prefix {
    fn default() -> Self {
        Self("presolved_chomp".into())
    }
}

impl FromStr for Prefix {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let is_identifier = name.starts_with(|it: char| it.is_ascii_alphabetic())
            && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        let refusal = ParseError::new("expected a letter, and then letters, digits or _");
        is_identifier.then(|| Self(name.into())).ok_or(refusal)
    }
}

impl Language {
    /// Fills in the `bites.*` template, from the analyses of a board's losing positions.
    pub(super) fn bites(&self, board: &Position, losing: Vec<Analysis>) -> String {
        let (template, separator) = match self {
            Self::C(_) => (include_str!("bites.h"), ","),
            Self::Python => (include_str!("bites.py"), " "),
            Self::JavaScript => (include_str!("bites.mjs"), " "),
        };
        let losing = losing.into_iter().map(|analysis| {
            let (column, row) = analysis.best_bite.map_or((0, 0), |it| (it.column(), it.row()));
            analysis.rows.lengths().chain([analysis.plies.unwrap_or(0), column, row]).collect()
        });
        let line = |numbers: Vec<u64>| {
            String::from_iter(numbers.iter().map(|it| format!("{it}{separator}")))
        };
        let lines = [board.lengths().to_vec()].into_iter().chain(losing).map(line);
        let data = Vec::from_iter(lines.map(|line| line.trim_end().to_owned())).join("\n");
        let checksum = crc32fast::hash(board.to_string().as_bytes());
        self.with_names(template)
            .replace("{{ROWS}}", &board.lengths().len().to_string())
            .replace("{{CHECKSUM}}", &format!("{checksum:08X}"))
            .replace("{{DATA}}", &data)
    }

    /// Fills in the `lookup.*` template, which is exported only for the built-in table.
    pub(super) fn lookup(&self) -> String {
        let block =
            |columns: Vec<u64>| format!("{{\n{}\n}}", lines(&columns, 24, |it| format!("{it},")));
        let hexadecimal = || lines(&winning_columns().concat(), 48, |it| format!("{it:02x}"));
        let (template, data) = match self {
            Self::C(_) => (include_str!("lookup.h"), winning_columns().map(block).join(",\n")),
            Self::Python => (include_str!("lookup.py"), hexadecimal()),
            Self::JavaScript => (include_str!("lookup.mjs"), hexadecimal()),
        };
        self.with_names(template).replace("{{DATA}}", &data)
    }

    fn with_names(&self, template: &str) -> String {
        let Self::C(Prefix(prefix)) = self else { return template.into() };
        template.replace("{{PREFIX}}", &prefix.to_uppercase()).replace("{{prefix}}", prefix)
    }
}

/// Builds the data for the `lookup.*` templates. For each row, and each pair of lengths of the
/// other two rows, it holds the column of the winning bite in that row when the row is as long as
/// it can be. The entry is 0 if the row has no winning bite.
fn winning_columns() -> [Vec<u64>; ROWS as usize] {
    std::array::from_fn(|row| {
        let pairs = (0..=COLUMNS).flat_map(|long| (0..=long).map(move |short| (long, short)));
        let column = |(long, short): (u64, u64)| {
            let longest = [[COLUMNS, long, short], [long, long, short], [long, short, short]];
            let mut bites = Entry::new(&longest[row]).ok()?.winning_bites();
            bites.find(|bite| bite.row() == row as u64 + 1).map(Bite::column)
        };
        pairs.map(|pair| column(pair).unwrap_or(0)).collect()
    })
}

fn lines(columns: &[u64], per_line: usize, spell: fn(&u64) -> String) -> String {
    let lines = columns.chunks(per_line).map(|line| line.iter().map(spell).collect::<String>());
    lines.collect::<Vec<_>>().join("\n")
}
