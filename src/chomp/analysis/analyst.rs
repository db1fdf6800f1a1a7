//! Answers any position, from the built-in table, a saved table, a theorem or the solver.

use std::fmt;

use super::kept::{Kept, PeriodsKept, if_it_fits};
use super::sharing::Work;
use super::sources::{Lookup, Sources};
use super::{Analysis, Batch, Source};
use crate::chomp::solver::periods::LongRows;
use crate::chomp::solver::values::{self, Options};
use crate::chomp::{Bite, Error, Outcome, Position, Rows, Solver, TableFile};
use crate::text::Reader;

/// Analyses any position, from the first of these that covers it:
///
/// 1. the built-in table of 3×100;
/// 2. a saved table, if it was [given one](Self::with_table);
/// 3. a theorem;
/// 4. what it has already solved;
/// 5. the solver, which answers two long rows under a small top by a period.
///
/// When many like positions have needed the solver, it solves a board that holds them all.
///
/// The solver finds plies and Grundy values too where that takes a few tenths of a second or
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
    with_values: WithValues,
    file: Option<TableFile>,
    pub(super) kept: Kept<'a>,
}

/// Which positions get plies and Grundy values from the solver. It is decided by counting steps, so it is
/// the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WithValues {
    /// Those for which that takes a few milliseconds, such as 8×10. This suits many questions.
    IfInstant,
    /// Those for which it takes a few tenths of a second, such as 12×13.
    IfQuick,
    /// All, however long it takes. A position fails if its values do not fit in memory.
    Always,
}

impl<'a> Analyst<'a> {
    /// An analyst that turns to this solver when nothing cheaper will do.
    #[must_use]
    pub fn new(solver: Solver<'a>) -> Self {
        Self { with_values: WithValues::IfQuick, file: None, kept: Kept::new(solver) }
    }

    /// Finds plies and Grundy values however long they take, and fails if they do not fit. Of a
    /// long board that has millions of positions, it keeps none for the next question.
    #[must_use]
    pub fn with_values(self) -> Self {
        Self { with_values: WithValues::Always, ..self }
    }

    /// Answers from a saved table whatever fits its board, in either orientation.
    #[must_use]
    pub fn with_table(self, file: TableFile) -> Self {
        Self { file: Some(file), ..self }
    }

    /// Turns to another solver from now on, and keeps what is solved.
    pub fn set_solver(&mut self, solver: Solver<'a>) {
        self.kept.solver = solver;
    }

    /// Chooses which positions get values from now on, and keeps what is solved.
    pub fn set_values(&mut self, with_values: WithValues) {
        self.with_values = with_values;
    }

    /// Says who wins, and how.
    ///
    /// # Errors
    /// Like the other methods: those of [`Solver`], and [`Error::SavedTable`].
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

    /// Reads a position a line, and gives each the answer that [`analyse`](Self::analyse) would. Values
    /// that were not asked for are worked out only [if that is instant](WithValues::IfInstant).
    ///
    /// A line that needs no solving is answered as it comes. So is one that comes alone, as in a
    /// dialogue. Other lines wait for the end of the input, so that one pass can serve many.
    ///
    /// ```
    /// use presolved::chomp::{Analyst, Solver};
    /// use presolved::text::Reader;
    ///
    /// let input = Reader::input("4x7\n4 1 1 1\n".as_bytes(), "positions");
    /// let answers = Analyst::new(Solver::new(1 << 30)).batch(input);
    /// assert_eq!(answers.map(|it| it.unwrap().plies).collect::<Vec<_>>(), [Some(17), Some(6)]);
    /// ```
    #[must_use]
    #[doc(hidden)]
    pub fn batch<'b>(mut self, input: Reader<'b>) -> Batch<'a, 'b> {
        if self.with_values == WithValues::IfQuick {
            self.with_values = WithValues::IfInstant;
        }
        Batch::new(self, input)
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
    #[doc(hidden)]
    pub fn prospects<'b>(
        &'b mut self,
        position: &'b Position,
    ) -> Result<impl Iterator<Item = Result<Prospect, Error>> + use<'a, 'b>, Error> {
        if self.needs_values() {
            self.prepare(position)?;
        }
        let winning_bites = self.analyse_position(position)?.winning_bites;
        Ok(position.bites().map(move |bite| {
            let outcome = if winning_bites.contains(&bite) { Outcome::Win } else { Outcome::Loss };
            Ok(Prospect { bite, outcome, plies: self.plies_via(position, bite)? })
        }))
    }

    /// Like [`Self::analyse`], for a position that the caller keeps.
    pub(crate) fn analyse_position(&mut self, position: &Position) -> Result<Analysis, Error> {
        // Unlike `clone`, this fails if a tall position's memory is refused.
        self.analyse(Rows::new(position.lengths())?)
    }

    /// Solves a board once, if it must, so that who wins any position inside it is then a lookup.
    /// Inside two long rows, that holds until they are short enough to be solved as they come.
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

    /// What [`Self::analyse`] would give, if that takes no solving.
    ///
    /// # Errors
    /// [`Error::SavedTable`] or [`Error::OutOfMemory`].
    pub fn look_up(&self, rows: &Rows) -> Result<Option<Analysis>, Error> {
        let Some(position) = rows.position() else {
            return Ok(Some(Analysis::game_over(rows.clone())));
        };
        self.final_lookup(position)?.map(|lookup| self.read(lookup, rows.clone())).transpose()
    }

    pub(super) fn wants_values(&self, position: &Position) -> bool {
        // A step takes about a third of a nanosecond.
        match self.with_values {
            WithValues::IfInstant => values::take_at_most(position, 10_000_000),
            WithValues::IfQuick => values::take_at_most(position, 1_000_000_000),
            WithValues::Always => true,
        }
    }

    pub(super) fn has_file(&self) -> bool {
        self.file.is_some()
    }

    fn needs_values(&self) -> bool {
        self.with_values == WithValues::Always
    }

    /// The sources for a position. Kept values serve only one that would get values alone, so that an
    /// answer does not depend on the questions before it.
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

    /// Whether a lookup is the final answer. One from a saved table always is, even without values,
    /// so that a position in that table never starts the solver.
    fn is_final(&self, lookup: Lookup<'_>, position: &Position) -> bool {
        lookup.has_grundy() || matches!(lookup, Lookup::File(_)) || !self.wants_values(position)
    }

    /// A lookup's analysis, with the plies by way of each winning bite where there is a choice.
    fn read(&self, lookup: Lookup<'_>, rows: Rows) -> Result<Analysis, Error> {
        lookup.analyse(rows)?.with_win_plies(|position, bite| self.plies_via(position, bite))
    }

    /// The length of the game by way of a bite, if it takes no solving.
    fn plies_via(&self, position: &Position, bite: Bite) -> Result<Option<u64>, Error> {
        let left = position.after(bite)?;
        let Some(lookup) = self.sources(&left).first_that(&left, Lookup::has_plies)? else {
            return Ok(None);
        };
        Ok(lookup.plies(&left)?.and_then(|plies| plies.checked_add(1)))
    }

    /// Works out a position's values. They are returned if those of all the positions inside it would
    /// be too many to keep. Otherwise they are kept, if memory allows.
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

    /// Keeps a board's values, and returns whether it did. Those that nobody asked for give way when
    /// memory is short.
    fn keep_values(&mut self, board: &Position) -> Result<bool, Error> {
        let is_needed = self.needs_values();
        let kept = self.kept.keep(board, Work::Values, is_needed);
        if is_needed { kept.map(|()| true) } else { Ok(if_it_fits(kept)?.is_some()) }
    }

    /// Works out who wins a position. Its winning bites are returned, unless something is now kept
    /// that answers it.
    fn solve_outcome(&mut self, position: &Position) -> Result<Option<Vec<Bite>>, Error> {
        let solved = self.by_periods_or(position, |kept| {
            match kept.keep_shared(position, Work::Losing)? {
                true => Ok(None),
                false => kept.solve_at_any_cost(|solver| solver.winning_bites(position)).map(Some),
            }
        });
        solved.map(Option::flatten)
    }

    /// Keeps the periods that answer a position. If it has none within reach, this solves it in the
    /// plain way, and gives that result.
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
        // If both ways fail, the reason is the search's bound, or else the smaller need of memory.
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

#[cfg(test)]
mod tests {
    use super::*;

    /// The share of some seeded positions that needed solving. Each answer is a new analyst's.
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
        // These are too large for values.
        assert!(share_solved(3, 1000..=1003, 100) < 0.5);
    }
}
