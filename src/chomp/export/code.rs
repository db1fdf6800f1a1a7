//! Fills the templates of the exports that are code.
//!
//! `bites.*` serve any board, from a list of its losing positions. The exports of 3×100 start with
//! `chomp.*`, whose `lookup` has a table of its own.

use super::csv::column_in_row;
use crate::chomp::{Analysis, Outcome, Position};
use crate::tables::{COLUMNS, Entry, ROWS};

/// Where a template takes its data.
const DATA_MARK: &str = "/* DATA */";
/// Where the C template takes the board's number of rows.
const ROWS_MARK: &str = "/* ROWS */";

/// A language that code is exported in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// A header for C99 and C++.
    C,
    /// A Python module.
    Python,
    /// An ES module.
    JavaScript,
}

impl Language {
    /// The whole file for a board.
    pub(super) fn file(self, board: &Position, analyses: impl Iterator<Item = Analysis>) -> String {
        let (template, separator) = match self {
            Self::C => (include_str!("bites.h"), ","),
            Self::Python => (include_str!("bites.py"), " "),
            Self::JavaScript => (include_str!("bites.mjs"), " "),
        };
        let losing = analyses.filter(|it| it.outcome == Some(Outcome::Loss)).map(|analysis| {
            let (column, row) = analysis.best_bite.map_or((0, 0), |it| (it.column(), it.row()));
            analysis.rows.lengths().chain([analysis.plies.unwrap_or(0), column, row]).collect()
        });
        let line = |numbers: Vec<u64>| {
            String::from_iter(numbers.iter().map(|it| format!("{it}{separator}")))
        };
        let lines = [board.lengths().to_vec()].into_iter().chain(losing).map(line);
        let data = Vec::from_iter(lines.map(|line| line.trim_end().to_owned())).join("\n");
        template.replace(ROWS_MARK, &board.lengths().len().to_string()).replace(DATA_MARK, &data)
    }

    /// The file for the built-in table, given what [`file`](Self::file) makes of its board.
    pub(super) fn with_lookup(self, file: &str) -> String {
        let block =
            |columns: Vec<u64>| format!("{{\n{}\n}}", lines(&columns, 24, |it| format!("{it},")));
        let hexadecimal = || lines(&winning_columns().concat(), 48, |it| format!("{it:02x}"));
        // `start` is where the second template begins, less the heading that the first has too.
        let (template, data, start) = match self {
            Self::C => {
                (include_str!("chomp.h"), winning_columns().map(block).join(",\n"), "\n#ifndef")
            }
            Self::Python => (include_str!("chomp.py"), hexadecimal(), "\n\n__all__ +="),
            Self::JavaScript => (include_str!("chomp.mjs"), hexadecimal(), "\n// The first line"),
        };
        template.replace(DATA_MARK, &data) + &file[file.find(start).expect("the template has it")..]
    }
}

/// The table of `lookup`. For each row and each pair of other lengths, it holds
/// the column of the winning bite when that row is at its longest, or 0.
fn winning_columns() -> [Vec<u64>; ROWS as usize] {
    std::array::from_fn(|row| {
        let pairs = (0..=COLUMNS).flat_map(|long| (0..=long).map(move |short| (long, short)));
        let column = |(long, short): (u64, u64)| {
            let longest = [[COLUMNS, long, short], [long, long, short], [long, short, short]];
            column_in_row(Entry::new(&longest[row]).ok()?.winning_bites(), row as u64 + 1)
        };
        pairs.map(|pair| column(pair).unwrap_or(0)).collect()
    })
}

fn lines(columns: &[u64], per_line: usize, spell: fn(&u64) -> String) -> String {
    let lines = columns.chunks(per_line).map(|line| line.iter().map(spell).collect::<String>());
    lines.collect::<Vec<_>>().join("\n")
}
