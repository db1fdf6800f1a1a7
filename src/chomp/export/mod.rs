//! Answers for other languages: the built-in table, or any [`Board`].

mod code;
mod csv;

use super::analysis::every;
use super::solver::ranking::Ranking;
use super::{Analysis, Error, Position, Rows, Solution, Solver};
use crate::chomp_rules::TABLE;
use crate::tables::{self, ROWS};
use crate::text::{self, Writer};
pub use code::Language;

/// The analysis of every position, in lexicographic order, each with all three of its rows.
pub fn analyses() -> impl Iterator<Item = Analysis> {
    tables::entries().map(|entry| {
        let rows = Rows::new(&entry.rows()).expect("an entry is a position");
        Analysis::from_table(rows, entry)
    })
}

/// Writes a header, then a row for each position.
///
/// # Errors
/// If a write fails.
pub fn write_csv(output: &mut Writer<'_>) -> Result<(), text::Error> {
    csv::write(ROWS, analyses(), output)
}

/// Writes a self-contained header for C99 and C++, with the winning bites and the best bite.
///
/// # Errors
/// If a write fails.
pub fn write_c(output: &mut Writer<'_>) -> Result<(), text::Error> {
    write_code(Language::C, output)
}

/// Writes a self-contained Python module, with the winning bites and the best bite.
///
/// # Errors
/// If a write fails.
pub fn write_python(output: &mut Writer<'_>) -> Result<(), text::Error> {
    write_code(Language::Python, output)
}

/// Writes a self-contained JavaScript module, with the winning bites and the best bite.
///
/// # Errors
/// If a write fails.
pub fn write_javascript(output: &mut Writer<'_>) -> Result<(), text::Error> {
    write_code(Language::JavaScript, output)
}

fn write_code(language: Language, output: &mut Writer<'_>) -> text::Result {
    let board = Position::rectangle(TABLE).expect("the table's board is a position");
    output.write(language.with_lookup(&language.file(&board, analyses())).as_bytes())
}

/// A board that is solved for export, with its plies and Grundy values.
///
/// ```
/// use presolved::chomp::{Solver, export::Board};
///
/// let board = Board::solve("4x7".parse()?, &mut Solver::new(1 << 30))?;
/// assert_eq!(board.analyses().count(), 329);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Board {
    position: Position,
    solution: Solution,
}

impl Board {
    /// Solves every position that fits in this one.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn solve(position: Position, solver: &mut Solver<'_>) -> Result<Self, Error> {
        Ok(Self { solution: solver.solve_with_values(&position)?, position })
    }

    /// Like [`analyses`], for this board.
    pub fn analyses(&self) -> impl Iterator<Item = Analysis> {
        every::analyses(&self.position, &self.solution)
    }

    /// Like [`write_csv`], for this board.
    ///
    /// # Errors
    /// If a write fails.
    pub fn write_csv(&self, output: &mut Writer<'_>) -> Result<(), text::Error> {
        csv::write(self.position.size().rows(), self.analyses(), output)
    }

    /// One small file of code, with the winning bites and the best bite of every position that fits
    /// in a board.
    ///
    /// # Errors
    /// [`Error::TooLargeForCode`], or those of [`Solver`].
    pub fn code(
        position: Position,
        language: Language,
        solver: &mut Solver<'_>,
    ) -> Result<String, Error> {
        const MOST_SQUARES: u64 = 1000;
        const MOST_POSITIONS: u64 = 2_000_000;
        const MOST_BYTES: usize = 1_000_000;
        let refusal = Error::TooLargeForCode {
            squares: MOST_SQUARES,
            positions: MOST_POSITIONS,
            bytes: MOST_BYTES as u64,
        };
        let fits = |it: Ranking| it.squares() <= MOST_SQUARES && it.positions() <= MOST_POSITIONS;
        if !Ranking::within(position.lengths(), 0).is_ok_and(fits) {
            return Err(refusal);
        }
        let board = Self::solve(position, solver)?;
        Some(language.file(&board.position, board.analyses()))
            .filter(|code| code.len() <= MOST_BYTES)
            .ok_or(refusal)
    }
}
