//! Answers any position, from the built-in table, a saved table, a theorem or the solver.

use std::fmt;

use super::kept::{Kept, PeriodsKept, if_it_fits};
use super::sharing::Work;
use super::sources::{Lookup, Sources};
use super::{Analysis, Source};
use crate::chomp::solver::periods::LongRows;
use crate::chomp::solver::values::{self, Options};
use crate::chomp::{Bite, Error, Outcome, Position, Rows, Solver, TableFile};

/// Analyses any position, using the first of the following sources that has the answer:
///
/// 1. the built-in table of 3×100;
/// 2. a saved table, if it was [given one](Self::with_table);
/// 3. a theorem;
/// 4. what it has already solved;
/// 5. the solver.
///
/// If a position has two very long rows with only a few squares above them, the solver answers it
/// from the period with which the losing positions repeat. Once many similar positions have needed
/// the solver, the analyst solves one board that contains them all, so that later ones are lookups.
///
/// A position's *values* are its plies (the number of bites until the game ends) and its Grundy
/// value. The solver computes them too if that takes a few tenths of a second or less, as estimated
/// by counting positions. For larger positions, they must be [asked for](Self::with_values).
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
    pub(super) with_values: WithValues,
    file: Option<TableFile>,
    pub(super) kept: Kept<'a>,
}

/// Chooses the positions for which the solver computes plies and Grundy values. The time is
/// estimated by counting steps, so the choice is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WithValues {
    /// Positions whose values take a few milliseconds, such as 8×10. Use this when there are many
    /// positions to analyse.
    IfInstant,
    /// Positions whose values take a few tenths of a second, such as 12×13.
    IfQuick,
    /// All positions, however long that takes. An analysis fails if the values do not fit in
    /// memory.
    Always,
}

impl<'a> Analyst<'a> {
    /// Creates an analyst that runs this solver when no table or theorem has the answer.
    #[must_use]
    pub fn new(solver: Solver<'a>) -> Self {
        Self { with_values: WithValues::IfQuick, file: None, kept: Kept::new(solver) }
    }

    /// Makes the analyst compute plies and Grundy values however long they take, and fail if they
    /// do not fit in memory. The values of a long board with millions of positions are not cached
    /// for the next question.
    #[must_use]
    pub fn with_values(self) -> Self {
        Self { with_values: WithValues::Always, ..self }
    }

    /// Makes the analyst use a saved table for every position that fits in the table's board,
    /// either as it is or transposed.
    #[must_use]
    pub fn with_table(self, file: TableFile) -> Self {
        Self { file: Some(file), ..self }
    }

    /// Replaces the solver, and keeps the results that are already cached.
    pub fn set_solver(&mut self, solver: Solver<'a>) {
        self.kept.solver = solver;
    }

    /// Chooses which positions get plies and Grundy values from now on, and keeps the results that
    /// are already cached.
    pub fn set_values(&mut self, with_values: WithValues) {
        self.with_values = with_values;
    }

    /// Says who wins, and how.
    ///
    /// # Errors
    /// Any error of [`Solver`], or [`Error::SavedTable`]. The other methods fail in the same ways.
    pub fn analyse(&mut self, rows: Rows) -> Result<Analysis, Error> {
        let Some(position) = rows.position() else { return Ok(Analysis::game_over(rows)) };
        if let Some(lookup) = self.final_lookup(position)? {
            return self.read(lookup, rows);
        }
        if self.wants_values(position)
            && let Some(options) = self.solve_values(position)?
        {
            return Ok(Analysis::from_options(rows, options.own, options.bites));
        }
        if self.sources(position).first(position)?.is_none()
            && let Some(winning_bites) = self.solve_outcome(position)?
        {
            return Ok(Analysis::without_values(rows, winning_bites, Source::Solver));
        }
        let lookup = self.sources(position).first(position)?;
        self.read(lookup.expect("what was just solved holds the position"), rows)
    }

    /// Does the same as [`Self::analyse`], but borrows the position.
    pub(crate) fn analyse_position(&mut self, position: &Position) -> Result<Analysis, Error> {
        // A tall position takes megabytes. If the allocation fails, `Rows::new` returns an error,
        // where `clone` would abort.
        self.analyse(Rows::new(position.lengths())?)
    }

    /// Solves a board so that the winner of any position inside it can be looked up, unless an
    /// existing source already gives those answers and any values that are wanted. A board with two
    /// long rows may be answered by periods instead. Then the lookups work until the rows have
    /// become short, and such positions are solved one at a time.
    pub(crate) fn prepare(&mut self, board: &Position) -> Result<(), Error> {
        let lookup = self.sources(board).first_that(board, Lookup::covers_inside)?;
        if lookup.is_some_and(|lookup| self.is_final(lookup, board)) {
            return Ok(());
        }
        let is_covered = lookup.is_some();
        if self.wants_values(board) && self.keep_values(board)? || is_covered {
            return Ok(());
        }
        self.by_periods_or(board, |kept| kept.keep(board, Work::Losing, true)).map(drop)
    }

    /// Returns what [`Self::analyse`] would, or `None` if that would need the solver.
    ///
    /// # Errors
    /// [`Error::SavedTable`] or [`Error::OutOfMemory`].
    pub fn look_up(&self, rows: &Rows) -> Result<Option<Analysis>, Error> {
        let Some(position) = rows.position() else {
            return Ok(Some(Analysis::game_over(rows.clone())));
        };
        self.final_lookup(position)?.map(|lookup| self.read(lookup, rows.clone())).transpose()
    }

    /// Whether the solver should compute this position's plies and Grundy value.
    pub(super) fn wants_values(&self, position: &Position) -> bool {
        // The limits count steps of the solver, each of which takes about a third of a nanosecond.
        match self.with_values {
            WithValues::IfInstant => values::take_at_most(position, 10_000_000),
            WithValues::IfQuick => values::take_at_most(position, 1_000_000_000),
            WithValues::Always => true,
        }
    }

    pub(super) fn has_file(&self) -> bool {
        self.file.is_some()
    }

    /// Whether the caller has asked for values, so that an answer without them is not enough.
    fn needs_values(&self) -> bool {
        self.with_values == WithValues::Always
    }

    /// Lists the places in which a position may be looked up. Cached values are left out unless
    /// this position would get values if it were asked about alone, so that an answer does not
    /// depend on earlier questions.
    fn sources(&self, position: &Position) -> Sources<'_> {
        Sources {
            file: self
                .file
                .as_ref()
                .filter(|file| file.table().has_values() || !self.needs_values()),
            solved_with_values: self.kept.values.as_ref().filter(|_| self.wants_values(position)),
            periods: self.kept.periods.as_ref(),
            solved: self.kept.losing.as_ref(),
        }
    }

    fn final_lookup(&self, position: &Position) -> Result<Option<Lookup<'_>>, Error> {
        Ok(self
            .sources(position)
            .first(position)?
            .filter(|&lookup| self.is_final(lookup, position)))
    }

    /// Whether a lookup is the final answer, with no need to solve for values. A lookup in a saved
    /// table always is, even without values, so that the solver is not started. (If values are
    /// required, `sources` leaves out a saved table that lacks them.)
    fn is_final(&self, lookup: Lookup<'_>, position: &Position) -> bool {
        lookup.has_grundy() || matches!(lookup, Lookup::File(_)) || !self.wants_values(position)
    }

    /// Reads an analysis from a lookup. If there are several winning bites, this adds the length of
    /// the game that each one leads to.
    fn read(&self, lookup: Lookup<'_>, rows: Rows) -> Result<Analysis, Error> {
        lookup.analyse(rows)?.with_win_plies(|position, bite| self.plies_via(position, bite))
    }

    /// The number of bites until the game ends, counting this bite, if that can be looked up
    /// without solving.
    fn plies_via(&self, position: &Position, bite: Bite) -> Result<Option<u64>, Error> {
        let left = position.after(bite)?;
        let Some(lookup) = self.sources(&left).first_that(&left, Lookup::has_plies)? else {
            return Ok(None);
        };
        Ok(lookup.plies(&left)?.and_then(|plies| plies.checked_add(1)))
    }

    /// Computes a position's values. Usually this caches the values of a whole board that contains
    /// the position, if memory allows, and returns `None`. If that board has too many positions to
    /// cache, it returns the values of just this position and of the positions that its bites
    /// leave.
    fn solve_values(&mut self, position: &Position) -> Result<Option<Options>, Error> {
        if self.kept.keep_shared(position, Work::Values)? {
            return Ok(None);
        }
        if self.needs_values() {
            self.kept.values = None;
            if let Some(options) = self.kept.solve_at_any_cost(|it| it.values_alone(position))? {
                return Ok(Some(options));
            }
        }
        self.keep_values(position).map(|_| None)
    }

    /// Solves a board with values and caches it. Returns whether that succeeded: a lack of memory
    /// is an error only if the caller asked for values.
    fn keep_values(&mut self, board: &Position) -> Result<bool, Error> {
        let is_needed = self.needs_values();
        let kept = self.kept.keep(board, Work::Values, is_needed);
        if is_needed { kept.map(|()| true) } else { Ok(if_it_fits(kept)?.is_some()) }
    }

    /// Finds out who wins a position. Returns its winning bites, or `None` if the work has instead
    /// cached a board or periods in which the position can be looked up.
    fn solve_outcome(&mut self, position: &Position) -> Result<Option<Vec<Bite>>, Error> {
        let solved = self.by_periods_or(position, |kept| {
            match kept.keep_shared(position, Work::Losing)? {
                true => Ok(None),
                false => kept.solve_at_any_cost(|solver| solver.winning_bites(position)).map(Some),
            }
        });
        solved.map(Option::flatten)
    }

    /// Tries to find and cache the periods that answer a position, and returns `None` if it does.
    /// If periods do not apply, or the search for them gives up, this calls `plain` to solve the
    /// position in the ordinary way and returns its result.
    fn by_periods_or<T>(
        &mut self,
        position: &Position,
        plain: impl FnOnce(&mut Kept<'a>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let Some(long) = LongRows::of(position) else { return plain(&mut self.kept).map(Some) };
        let search = self.kept.keep_periods(&long);
        match search {
            Ok(PeriodsKept::Yes) => return Ok(None),
            Err(error) if !error.is_lack_of_memory() => return Err(error),
            _ => {}
        }
        // If both methods fail, we report that the period search reached its work limit, if it did.
        // Otherwise we report the smaller of the two amounts of memory that were needed.
        plain(&mut self.kept).map(Some).map_err(|error| match (error, search) {
            (Error::MemoryLimit { needed, limit }, Ok(PeriodsKept::OutOfWork)) => {
                Error::NoPeriod { needed, limit }
            }
            (
                Error::MemoryLimit { needed, limit },
                Err(Error::MemoryLimit { needed: other, .. }),
            ) => Error::MemoryLimit { needed: needed.min(other), limit },
            (Error::MemoryLimit { .. }, Err(refusal)) => refusal,
            _ => error,
        })
    }
}

/// Says what each of a position's bites leads to, in the order of [`Position::bites`].
///
/// ```
/// use presolved::chomp::{Analyst, Solver};
/// use presolved::internal::chomp::prospects;
///
/// let (mut analyst, bar) = (Analyst::new(Solver::new(1 << 30)), "2x2".parse()?);
/// let prospects = prospects(&mut analyst, &bar)?.map(|it| it.map(|it| it.to_string()));
/// let prospects: Vec<_> = prospects.collect::<Result<_, _>>()?;
/// assert_eq!(prospects, ["loses in 2", "loses in 2", "wins in 3"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn prospects<'a, 'b>(
    analyst: &'b mut Analyst<'a>,
    position: &'b Position,
) -> Result<impl Iterator<Item = Result<Prospect, Error>> + use<'a, 'b>, Error> {
    if analyst.needs_values() {
        analyst.prepare(position)?;
    }
    let winning_bites = analyst.analyse_position(position)?.winning_bites;
    Ok(position.bites().map(move |bite| {
        let outcome = if winning_bites.contains(&bite) { Outcome::Win } else { Outcome::Loss };
        Ok(Prospect { bite, outcome, plies: analyst.plies_via(position, bite)? })
    }))
}

/// What a bite leads to, for the player who makes it. It displays as in `wins in 5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prospect {
    /// The bite.
    pub bite: Bite,
    /// Whether the player who makes the bite wins or loses, with perfect play.
    pub outcome: Outcome,
    /// The number of bites until the game ends, counting this one, if that is known.
    pub plies: Option<u64>,
}

impl fmt::Display for Prospect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.outcome == Outcome::Win { "wins" } else { "loses" })?;
        self.plies.map_or(Ok(()), |plies| write!(f, " in {plies}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the fraction of `count` random positions that needed the solver. It also asserts
    /// that each answer equals the one from a fresh analyst.
    fn share_solved(rows: usize, lengths: std::ops::RangeInclusive<u64>, count: u32) -> f64 {
        let new = || Analyst::new(Solver::new(1 << 30));
        let (mut analyst, mut random, mut solved) = (new(), fastrand::Rng::with_seed(1), 0);
        for _ in 0..count {
            let mut position: Vec<_> = (0..rows).map(|_| random.u64(lengths.clone())).collect();
            position.sort_unstable_by(|a, b| b.cmp(a));
            let rows = Rows::new(&position).unwrap();
            solved += u32::from(analyst.look_up(&rows).unwrap().is_none());
            assert_eq!(analyst.analyse(rows.clone()), new().analyse(rows));
        }
        f64::from(solved) / f64::from(count)
    }

    #[test]
    fn a_run_of_like_positions_becomes_lookups_with_the_same_answers() {
        assert!(share_solved(5, 0..=8, 1000) < 0.2);
        // These positions are too large for the analyst to compute their values unasked.
        assert!(share_solved(3, 1000..=1003, 100) < 0.5);
    }
}
