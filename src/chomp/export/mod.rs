//! Exports the answers for the built-in table, or for any board, as CSV, JSON or source code.

mod code;
mod columns;

use std::ops::ControlFlow;

use super::solver::ranking::Ranking;
use super::{Analysis, Error, Position, Rows, Solution, Solver};
use crate::chomp_rules::TABLE;
use crate::tables;
use crate::text::digits::Numerals;
use crate::text::{self, Kind, Writer};
pub use code::{Language, Prefix};

/// What an [`Export`] writes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportFormat {
    /// A header, then a row for each position.
    Csv,
    /// One JSON object, with a format version and the analysis of each position.
    #[cfg(feature = "cli")]
    Json,
    /// One small source file, with functions that return the winning bites and the best bite.
    Code(Language),
}

/// A board's answers, ready to be written.
///
/// ```
/// use presolved::chomp::Solver;
/// use presolved::internal::chomp::{Export, ExportFormat};
/// use presolved::text::Writer;
///
/// let export = Export::new(Some("4x7".parse()?), ExportFormat::Csv, &mut Solver::new(1 << 30))?;
/// let mut csv = Vec::new();
/// export.write(&mut Writer::new(&mut csv, "csv"))?;
/// assert_eq!(str::from_utf8(&csv)?.lines().count(), 1 + 329);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Export {
    format: ExportFormat,
    board: Position,
    /// The solved board, or `None` when the built-in table is exported.
    solution: Option<Solution>,
}

impl Export {
    /// Solves every position that fits in a board. With no board, it takes the built-in table.
    ///
    /// # Errors
    /// [`Error::TooLargeForCode`], or those of [`Solver`].
    pub fn new(
        board: Option<Position>,
        format: ExportFormat,
        solver: &mut Solver<'_>,
    ) -> Result<Self, Error> {
        const MOST_SQUARES: u64 = 1000;
        const MOST_POSITIONS: u64 = 2_000_000;
        const MOST_BYTES: usize = 1_000_000;
        let Some(board) = board else {
            return Ok(Self { format, board: Position::rectangle(TABLE)?, solution: None });
        };
        let too_large = Error::TooLargeForCode {
            squares: MOST_SQUARES,
            positions: MOST_POSITIONS,
            bytes: MOST_BYTES as u64,
        };
        let is_small =
            |it: Ranking| it.squares() <= MOST_SQUARES && it.positions() <= MOST_POSITIONS;
        let is_code = matches!(format, ExportFormat::Code(_));
        if is_code && !Ranking::within(board.lengths(), 0).is_ok_and(is_small) {
            return Err(too_large);
        }
        let export = Self { format, solution: Some(solver.solve_with_values(&board)?), board };
        match &export.format {
            ExportFormat::Code(language)
                if export.code(language).is_ok_and(|it| it.len() > MOST_BYTES) =>
            {
                Err(too_large)
            }
            _ => Ok(export),
        }
    }

    /// Writes the whole export.
    ///
    /// # Errors
    /// If a write fails.
    pub fn write(&self, output: &mut Writer<'_>) -> Result<(), text::Error> {
        match &self.format {
            ExportFormat::Csv => self.write_csv(output),
            #[cfg(feature = "cli")]
            ExportFormat::Json => self.write_json(output),
            ExportFormat::Code(language) => output.write(self.code(language)?.as_bytes()),
        }
    }

    /// Visits every position in lexicographic order. Each is padded with empty rows to the height
    /// of the board.
    fn for_each(&self, mut visit: impl FnMut(&Analysis) -> text::Result) -> text::Result {
        let Some(solution) = &self.solution else {
            return tables::Entry::all().try_for_each(|entry| {
                let rows = Rows::new(&entry.rows()).expect("an entry is a position");
                visit(&Analysis::from_table(rows, entry))
            });
        };
        let mut written = Ok(());
        let visited = solution.for_each_analysis(&self.board, |analysis| match visit(analysis) {
            Ok(()) => ControlFlow::Continue(()),
            failure => {
                written = failure;
                ControlFlow::Break(())
            }
        });
        written.and(visited.map_err(|error| text::Error::new(Kind::Limit, error)))
    }

    fn code(&self, language: &Language) -> text::Result<String> {
        let mut losing = Vec::new();
        self.for_each(|analysis| {
            losing.extend(analysis.winning_bites.is_empty().then(|| analysis.clone()));
            Ok(())
        })?;
        let bites = language.bites(&self.board, losing);
        Ok(if self.solution.is_some() { bites } else { bites + "\n" + &language.lookup() })
    }

    /// Writes the JSON export with one position on each line, so that line-based tools work on it
    /// too.
    #[cfg(feature = "cli")]
    fn write_json(&self, output: &mut Writer<'_>) -> text::Result {
        /// The version of the format. Raise it only if a field changes its meaning or is removed.
        const VERSION: u32 = 1;
        let (rows, columns) = (self.board.size().rows(), self.board.size().columns());
        write!(
            output,
            r#"{{"format_version":{VERSION},"rows":{rows},"columns":{columns},"positions":["#
        )?;
        let mut separator: &[u8] = b"\n";
        self.for_each(|analysis| {
            output.write(std::mem::replace(&mut separator, b",\n"))?;
            output.write_json(analysis)
        })?;
        writeln!(output, "\n]}}")
    }

    /// Writes the CSV export. A bite's column and row are separate fields, so that a spreadsheet
    /// does not mistake the pair for a date.
    fn write_csv(&self, output: &mut Writer<'_>) -> text::Result {
        let rows = self.board.lengths().len();
        let mut names = Analysis::column_names(rows);
        names.insert(rows, "outcome".into());
        writeln!(output, "{}", names.join(","))?;
        let squares = self.board.lengths().iter().sum();
        let (plain, or_empty) =
            (Numerals::new(squares, b','), Numerals::new(squares, b',').with_empty_zero());
        let mut numbers = Vec::new();
        self.for_each(|analysis| {
            analysis.columns(&mut numbers);
            let (lengths, others) = numbers.split_at(rows);
            let (bites, values) = others.split_at(rows + 2);
            output.write_numbers(lengths, &plain)?;
            output.write(analysis.outcome_word().as_bytes())?;
            output.write(b",")?;
            output.write_numbers(bites, &or_empty)?;
            output.write_numbers(values, &plain)?;
            output.end_line();
            Ok(())
        })
    }
}
