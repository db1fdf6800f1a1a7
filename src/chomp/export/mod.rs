//! Answers for other languages: those of the built-in table, or of any board.

mod code;

use super::analysis::every;
use super::solver::ranking::Ranking;
use super::{Analysis, Bite, Error, Position, Rows, Solution, Solver};
use crate::chomp_rules::TABLE;
use crate::tables;
use crate::text::digits::{put, put_number};
use crate::text::{self, Writer};
pub use code::{Language, Prefix};

/// What an [`Export`] writes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportFormat {
    /// A header, then a row for each position.
    Csv,
    /// The same facts, as one object under a format version.
    #[cfg(feature = "cli")]
    Json,
    /// One small file of code, with the winning bites and the best bite.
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
    /// `None` for the built-in table.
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
            ExportFormat::Code(language) if export.code(language).len() > MOST_BYTES => {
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
            ExportFormat::Code(language) => output.write(self.code(language).as_bytes()),
        }
    }

    /// Every position, in lexicographic order, each with all of the board's rows.
    fn analyses(&self) -> Box<dyn Iterator<Item = Analysis> + '_> {
        match &self.solution {
            Some(solution) => Box::new(every::analyses(&self.board, solution)),
            None => Box::new(tables::entries().map(|entry| {
                let rows = Rows::new(&entry.rows()).expect("an entry is a position");
                Analysis::from_table(rows, entry)
            })),
        }
    }

    fn code(&self, language: &Language) -> String {
        let bites = language.bites(&self.board, self.analyses());
        if self.solution.is_some() { bites } else { bites + "\n" + &language.lookup() }
    }

    /// Each position has a line of its own, so that line-based tools work too.
    #[cfg(feature = "cli")]
    fn write_json(&self, output: &mut Writer<'_>) -> text::Result {
        /// It rises only if a field changes its meaning or goes away.
        const VERSION: u32 = 1;
        let (rows, columns) = (self.board.size().rows(), self.board.size().columns());
        write!(
            output,
            r#"{{"format_version":{VERSION},"rows":{rows},"columns":{columns},"positions":["#
        )?;
        for (index, analysis) in self.analyses().enumerate() {
            output.write(if index == 0 { b"\n" } else { b",\n" })?;
            output.write_io(|sink| Ok(serde_json::to_writer(sink, &analysis)?))?;
        }
        writeln!(output, "\n]}}")
    }

    /// Every field is one number or word, so that no spreadsheet takes a bite for a date.
    fn write_csv(&self, output: &mut Writer<'_>) -> text::Result {
        let rows = self.board.size().rows();
        let numbered =
            |name: &str| String::from_iter((1..=rows).map(|row| format!("{name}_{row},")));
        let lengths = if rows == 3 { "bottom,middle,top,".into() } else { numbered("row") };
        writeln!(
            output,
            "{lengths}outcome,{}best_column,best_row,plies,grundy",
            numbered("winning_column_row")
        )?;
        for analysis in self.analyses() {
            analysis
                .rows
                .lengths()
                .try_for_each(|length| write_field(Some(length), b",", output))?;
            write!(output, "{},", analysis.outcome_word())?;
            let wins =
                (1..=rows).map(|row| column_in_row(analysis.winning_bites.iter().copied(), row));
            let best = [Bite::column, Bite::row].map(|part| analysis.best_bite.map(part));
            wins.chain(best)
                .chain([analysis.plies])
                .try_for_each(|it| write_field(it, b",", output))?;
            write_field(analysis.grundy, b"\n", output)?;
        }
        Ok(())
    }
}

fn column_in_row(bites: impl IntoIterator<Item = Bite>, row: u64) -> Option<u64> {
    bites.into_iter().find(|bite| bite.row() == row).map(Bite::column)
}

fn write_field(number: Option<u64>, end: &[u8], output: &mut Writer<'_>) -> text::Result {
    // The end takes the place of the space after a number.
    output.write_with(|slot| {
        let at = number.map_or(0, |number| put_number(slot, 0, number) - 1);
        put(slot, at, end)
    })
}
