//! Answers any position, from the built-in table, a saved table, a theorem or the solver.

mod batch;
pub(super) mod every;
pub(super) mod findings;
mod passes;
mod theorems;

use std::fmt;

use super::saved::io::TableFile;
use super::saved::lookup::{Placed, Table};
use super::saved::pages::Words;
use super::solver::values;
use super::{Bite, Error, Outcome, Position, Rows, Solution, Solver};
use crate::tables::Entry;
pub use batch::{Batch, BatchError};
use findings::Findings;
pub use findings::{Analysis, Source};

/// Analyses any position, from the first of these that covers it:
///
/// 1. the built-in table of 3×100;
/// 2. a saved table, if it was [given one](Self::with_table);
/// 3. a theorem;
/// 4. what it has already solved;
/// 5. the solver.
///
/// The solver finds plies and Grundy values too where that takes about a quarter of a second or
/// less, which is decided by counting positions. Past that, they must be
/// [asked for](Self::with_values).
///
/// ```
/// use presolved::chomp::{Analyst, Bite, Solver};
///
/// let mut analyst = Analyst::new(Solver::new(1 << 30));
/// let analysis = analyst.analyse("8x10".parse()?)?;
/// assert_eq!(analysis.winning_bites, [Bite::new(9, 4)?, Bite::new(6, 5)?]);
/// assert_eq!((analysis.plies, analysis.grundy), (Some(45), Some(51)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Analyst<'a> {
    solver: Solver<'a>,
    needs_values: bool,
    file: Option<TableFile>,
    /// The last board that was solved without values, and the last with them.
    plain: Option<Solution>,
    valued: Option<Solution>,
}

/// What a bite leads to, for the player who makes it. It displays as in `wins in 5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prospect {
    /// The bite.
    pub bite: Bite,
    /// The result of perfect play after it.
    pub outcome: Outcome,
    /// The bites to the end, counting this one, if that is known.
    pub plies: Option<u64>,
}

impl fmt::Display for Prospect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.outcome == Outcome::Win { "wins" } else { "loses" })?;
        self.plies.map_or(Ok(()), |plies| write!(f, " in {plies}"))
    }
}

impl<'a> Analyst<'a> {
    /// An analyst that turns to this solver when nothing cheaper will do.
    #[must_use]
    pub fn new(solver: Solver<'a>) -> Self {
        Self { solver, needs_values: false, file: None, plain: None, valued: None }
    }

    /// Finds plies and Grundy values however long they take, and fails if they do not fit.
    #[must_use]
    pub fn with_values(self) -> Self {
        Self { needs_values: true, ..self }
    }

    /// Answers from a saved table whatever fits its board, in either orientation.
    #[must_use]
    pub fn with_table(self, file: TableFile) -> Self {
        Self { file: Some(file), ..self }
    }

    /// Solves a board once, if it must, so that who wins any position inside it is then a lookup.
    ///
    /// # Errors
    /// Like the other methods: those of [`Solver`], and [`Error::SavedTable`].
    pub fn prepare(&mut self, board: &Position) -> Result<(), Error> {
        let is_covered = Entry::new(board.lengths()).is_ok()
            || theorems::prove_inside(board).is_some()
            || place(self.usable_file(), board)?.is_some()
            || place(table(&self.valued), board)?.is_some()
            || self.seek_values(board)?
            || place(table(&self.plain), board)?.is_some();
        if is_covered { Ok(()) } else { self.solve(board) }
    }

    /// Says who wins, and how.
    pub fn analyse(&mut self, rows: Rows) -> Result<Analysis, Error> {
        let findings = rows.position().map(|position| self.find(position)).transpose()?;
        self.report(rows, findings)
    }

    /// What each of a position's bites leads to, in the order of [`Position::bites`].
    ///
    /// ```
    /// use presolved::chomp::{Analyst, Solver};
    ///
    /// let (mut analyst, bar) = (Analyst::new(Solver::new(1 << 30)), "2x2".parse()?);
    /// let prospects = analyst.prospects(&bar)?.map(|it| it.map(|it| it.to_string()));
    /// let prospects: Vec<_> = prospects.collect::<Result<_, _>>()?;
    /// assert_eq!(prospects, ["loses in 2", "loses in 2", "wins in 3"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prospects<'b>(
        &'b mut self,
        position: &'b Position,
    ) -> Result<impl Iterator<Item = Result<Prospect, Error>> + use<'a, 'b>, Error> {
        let winning_bites = self.find(position)?.winning_bites;
        Ok(position.bites().map(move |bite| {
            let outcome = if winning_bites.contains(&bite) { Outcome::Win } else { Outcome::Loss };
            Ok(Prospect { bite, outcome, plies: self.plies_via(position, bite)? })
        }))
    }

    pub(crate) fn find(&mut self, position: &Position) -> Result<Findings, Error> {
        if let Some(findings) = self.look_up(position)? {
            return Ok(findings);
        }
        self.seek_values(position)?;
        match self.look_up_anywhere(position)? {
            Some(findings) => Ok(findings),
            None => Ok(Findings::plain(self.solver.winning_bites(position)?, Source::Solver)),
        }
    }

    /// The answer, if no work is due for it.
    fn look_up(&self, position: &Position) -> Result<Option<Findings>, Error> {
        let is_enough = |findings: &Findings| {
            findings.grundy.is_some()
                || findings.source == Source::File
                || !self.wants_values(position)
        };
        Ok(self.look_up_anywhere(position)?.filter(is_enough))
    }

    fn look_up_anywhere(&self, position: &Position) -> Result<Option<Findings>, Error> {
        if let Ok(entry) = Entry::new(position.lengths()) {
            return Ok(Some(entry.into()));
        }
        if let Some(findings) = read(self.usable_file(), position, Source::File)? {
            return Ok(Some(findings));
        }
        let solved = |solution| read(table(solution), position, Source::Solver);
        Ok(match theorems::prove(position) {
            Some(proven) if proven.grundy.is_some() => Some(proven),
            // A square's Grundy value has no formula.
            Some(proven) => solved(&self.valued)?.or(Some(proven)),
            None => match solved(&self.valued)? {
                None => solved(&self.plain)?,
                findings => findings,
            },
        })
    }

    /// The length of the game by way of a bite, if it takes no solving.
    fn plies_via(&self, position: &Position, bite: Bite) -> Result<Option<u64>, Error> {
        let left = position.after(bite)?;
        let plies = match Entry::new(left.lengths()) {
            Ok(entry) => Some(entry.plies().into()),
            Err(_) => theorems::prove(&left)
                .and_then(|proven| proven.plies)
                .or(plies_in(self.usable_file(), &left)?)
                .or(plies_in(table(&self.valued), &left)?),
        };
        Ok(plies.and_then(|plies| plies.checked_add(1)))
    }

    /// `findings` is `None` when the game is over.
    fn report(&self, rows: Rows, findings: Option<Findings>) -> Result<Analysis, Error> {
        let mut win_plies = Vec::new();
        if let (Some(position), Some(findings)) = (rows.position(), &findings)
            && findings.plies.is_some()
            && findings.winning_bites.len() > 1
        {
            for &bite in &findings.winning_bites {
                win_plies.push(self.plies_via(position, bite)?);
            }
        }
        Ok(Analysis::new(rows, findings, win_plies))
    }

    fn usable_file(&self) -> Option<Table<impl Words>> {
        let table = self.file.as_ref().map(TableFile::table);
        table.filter(|table| table.has_values() || !self.needs_values)
    }

    fn wants_values(&self, position: &Position) -> bool {
        self.needs_values || values::are_quick(position)
    }

    /// Works out a board's values if they are wanted, and says whether it did. Those that nobody
    /// asked for give way when memory is short.
    fn seek_values(&mut self, board: &Position) -> Result<bool, Error> {
        match self.wants_values(board).then(|| self.solve_with_values(board)) {
            Some(Err(error)) if error.is_lack_of_memory() && !self.needs_values => Ok(false),
            solved => Ok(solved.transpose()?.is_some()),
        }
    }

    fn solve(&mut self, board: &Position) -> Result<(), Error> {
        (self.plain, self.valued) = (None, None);
        self.plain = Some(self.solver.solve(board)?);
        Ok(())
    }

    /// It keeps `plain`, to which a game goes back when a bite is undone.
    fn solve_with_values(&mut self, board: &Position) -> Result<(), Error> {
        self.valued = None;
        let held_bytes = self.plain.as_ref().map_or(0, Solution::bytes);
        self.valued =
            Some(self.solver.holding(held_bytes, |solver| solver.solve_with_values(board))?);
        Ok(())
    }
}

fn table(solution: &Option<Solution>) -> Option<Table<&[u64]>> {
    solution.as_ref().map(Solution::table)
}

fn place<W: Words>(
    table: Option<Table<W>>,
    position: &Position,
) -> Result<Option<Placed<'_, W>>, Error> {
    Ok(table.map_or(Ok(None), |table| table.place(position.lengths()))?)
}

fn plies_in(table: Option<Table<impl Words>>, position: &Position) -> Result<Option<u64>, Error> {
    let Some(placed) = place(table, position)? else { return Ok(None) };
    Ok(placed.values()?.map(|values| values.plies))
}

fn read(
    table: Option<Table<impl Words>>,
    position: &Position,
    source: Source,
) -> Result<Option<Findings>, Error> {
    let Some(placed) = place(table, position)? else {
        return Ok(None);
    };
    let plain = Findings::plain(placed.winning_bites()?.collect::<Result<_, _>>()?, source);
    let Some(values) = placed.values()? else { return Ok(Some(plain)) };
    let (plies, grundy) = (Some(values.plies), Some(values.grundy));
    Ok(Some(Findings { best_bite: placed.best_bite()?, plies, grundy, ..plain }))
}
