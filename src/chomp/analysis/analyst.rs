//! Answers any position, from the built-in table, a saved table, a theorem or the solver.

use std::fmt;

use super::misses::Misses;
use super::sources::{Lookup, Sources};
use super::{Analysis, Batch, Source};
use crate::chomp::solver::three_rows::periods::{LongRows, Periods};
use crate::chomp::solver::values::{self, Options};
use crate::chomp::{Bite, Error, Outcome, Position, Rows, Solution, Solver, TableFile};
use crate::text::Reader;

/// Analyses any position, from the first of these that covers it:
///
/// 1. the built-in table of 3×100;
/// 2. a saved table, if it was [given one](Self::with_table);
/// 3. a theorem;
/// 4. what it has already solved;
/// 5. the solver, which answers three long rows by a period.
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
    solver: Solver<'a>,
    needs_values: bool,
    file: Option<TableFile>,
    /// The last board that was solved without values, and the last with them.
    solved: Option<Solution>,
    solved_with_values: Option<Solution>,
    misses: Misses,
    misses_with_values: Misses,
    /// For the longest top row so far. They take little memory, so they are never forgotten.
    periods: Option<Periods>,
}

impl<'a> Analyst<'a> {
    /// An analyst that turns to this solver when nothing cheaper will do.
    #[must_use]
    pub fn new(solver: Solver<'a>) -> Self {
        Self {
            solver,
            needs_values: false,
            file: None,
            solved: None,
            solved_with_values: None,
            misses: Misses::default(),
            misses_with_values: Misses::default(),
            periods: None,
        }
    }

    /// Finds plies and Grundy values however long they take, and fails if they do not fit. Of a
    /// long board that has millions of positions, it keeps none for the next question.
    #[must_use]
    pub fn with_values(self) -> Self {
        Self { needs_values: true, ..self }
    }

    /// Answers from a saved table whatever fits its board, in either orientation.
    #[must_use]
    pub fn with_table(self, file: TableFile) -> Self {
        Self { file: Some(file), ..self }
    }

    /// Turns to another solver from now on, and keeps what is solved.
    pub fn set_solver(&mut self, solver: Solver<'a>) {
        self.solver = solver;
    }

    /// Says who wins, and how.
    ///
    /// # Errors
    /// Like the other methods: those of [`Solver`], and [`Error::SavedTable`].
    pub fn analyse(&mut self, rows: Rows) -> Result<Analysis, Error> {
        let Some(position) = rows.position() else { return Ok(Analysis::game_over(rows)) };
        if let Some(lookup) = self.sufficient_lookup(position)? {
            return self.read(lookup, rows);
        }
        if let Some(options) = self.solve_for(position)? {
            return Ok(Analysis::from_options(rows, options.own, options.bites));
        }
        if let Some(lookup) = self.sources().first(position)? {
            return self.read(lookup, rows);
        }
        let winning_bites = self.winning_bites(position)?;
        Ok(Analysis::without_values(rows, winning_bites, Source::Solver))
    }

    /// Reads a position a line, and gives each the answer that [`analyse`](Self::analyse) would.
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
    pub fn batch<'b>(self, input: Reader<'b>) -> Batch<'a, 'b> {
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
        if self.needs_values {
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
    /// Inside three long rows, that holds until they are short enough to be solved as they come.
    pub(crate) fn prepare(&mut self, board: &Position) -> Result<(), Error> {
        let lookup = self.sources().first_that(board, Lookup::covers_inside)?;
        if lookup.is_some_and(|lookup| self.is_enough(lookup, board)) {
            return Ok(());
        }
        let is_covered = lookup.is_some();
        let has_values = self.wants_values(board) && self.seek_values(board)?;
        if !has_values && !is_covered && !self.seek_periods(board)? {
            self.forget();
            self.solved = Some(self.solver.solve(board)?);
        }
        Ok(())
    }

    /// What [`Self::analyse`] would give, if that takes no solving.
    ///
    /// # Errors
    /// [`Error::SavedTable`] or [`Error::OutOfMemory`].
    pub fn look_up(&self, rows: &Rows) -> Result<Option<Analysis>, Error> {
        let Some(position) = rows.position() else {
            return Ok(Some(Analysis::game_over(rows.clone())));
        };
        self.sufficient_lookup(position)?.map(|lookup| self.read(lookup, rows.clone())).transpose()
    }

    /// Solves a board in place of what was solved before, while the caller holds some memory.
    pub(super) fn solve_afresh(
        &mut self,
        board: &Position,
        with_values: bool,
        held_bytes: u64,
    ) -> Result<(), Error> {
        self.forget();
        self.solver.holding(held_bytes, |solver| {
            match with_values {
                true => self.solved_with_values = Some(solver.solve_with_values(board)?),
                false => self.solved = Some(solver.solve(board)?),
            }
            Ok(())
        })
    }

    /// Frees what was solved.
    pub(super) fn forget(&mut self) {
        (self.solved, self.solved_with_values) = (None, None);
        (self.misses, self.misses_with_values) = Default::default();
    }

    pub(super) fn wants_values(&self, position: &Position) -> bool {
        self.needs_values || values::are_quick(position)
    }

    pub(super) fn has_file(&self) -> bool {
        self.file.is_some()
    }

    pub(super) fn memory_limit(&self) -> u64 {
        self.solver.memory_limit()
    }

    fn sources(&self) -> Sources<'_> {
        Sources {
            file: self.file.as_ref().filter(|file| file.table().has_values() || !self.needs_values),
            solved_with_values: self.solved_with_values.as_ref(),
            periods: self.periods.as_ref(),
            solved: self.solved.as_ref(),
        }
    }

    fn sufficient_lookup(&self, position: &Position) -> Result<Option<Lookup<'_>>, Error> {
        Ok(self.sources().first(position)?.filter(|&lookup| self.is_enough(lookup, position)))
    }

    /// Whether a lookup leaves no values to work out. A saved table must stay instant, so it does.
    fn is_enough(&self, lookup: Lookup<'_>, position: &Position) -> bool {
        lookup.has_grundy() || matches!(lookup, Lookup::File(_)) || !self.wants_values(position)
    }

    /// A lookup's analysis, with the plies by way of each winning bite where there is a choice.
    fn read(&self, lookup: Lookup<'_>, rows: Rows) -> Result<Analysis, Error> {
        lookup.analyse(rows)?.with_win_plies(|position, bite| self.plies_via(position, bite))
    }

    /// The length of the game by way of a bite, if it takes no solving.
    fn plies_via(&self, position: &Position, bite: Bite) -> Result<Option<u64>, Error> {
        let left = position.after(bite)?;
        let Some(lookup) = self.sources().first_that(&left, Lookup::has_plies)? else {
            return Ok(None);
        };
        Ok(lookup.plies(&left)?.and_then(|plies| plies.checked_add(1)))
    }

    /// Solves one position. The last board is kept, unless its memory is needed.
    fn winning_bites(&mut self, position: &Position) -> Result<Vec<Bite>, Error> {
        let held_bytes = self.solved.as_ref().map_or(0, Solution::bytes);
        match self.solver.holding(held_bytes, |solver| solver.winning_bites(position)) {
            Err(error) if error.is_lack_of_memory() && self.solved.take().is_some() => {
                self.solver.winning_bites(position)
            }
            bites => bites,
        }
    }

    /// Solves whatever would make a position a lookup, if that is worth keeping. Values that are
    /// not worth keeping are returned.
    fn solve_for(&mut self, position: &Position) -> Result<Option<Options>, Error> {
        if self.wants_values(position) {
            if self.seek_common_values(position)? {
                return Ok(None);
            }
            if let Some(options) = self.values_alone(position)? {
                return Ok(Some(options));
            }
            if self.seek_values(position)? {
                return Ok(None);
            }
        }
        if !self.seek_periods(position)? {
            self.seek_common_board(position)?;
        }
        Ok(None)
    }

    /// Solves a board that holds this position and those before it, if that is due and fits in memory.
    fn seek_common_board(&mut self, position: &Position) -> Result<(), Error> {
        let board = self.misses.note(position, false);
        let Some(board) = board.filter(|board| !self.wants_values(board)) else { return Ok(()) };
        self.solved = None;
        let held_bytes = self.solved_with_values.as_ref().map_or(0, Solution::bytes);
        self.solved = if_it_fits(self.solver.holding(held_bytes, |solver| solver.solve(&board)))?;
        Ok(())
    }

    /// Like [`Self::seek_common_board`], with values. It says whether it solved one.
    fn seek_common_values(&mut self, position: &Position) -> Result<bool, Error> {
        let board = self.misses_with_values.note(position, true);
        let Some(board) = board.filter(|board| self.wants_values(board)) else { return Ok(false) };
        Ok(if_it_fits(self.keep_values(&board))?.is_some())
    }

    /// Works out a position's values without keeping those inside it, if they would be many.
    fn values_alone(&mut self, position: &Position) -> Result<Option<Options>, Error> {
        if !self.needs_values {
            return Ok(None);
        }
        (self.solved, self.solved_with_values) = (None, None);
        self.solver.values_alone(position)
    }

    /// Finds the periods that answer a position of three long rows, and says whether it did.
    fn seek_periods(&mut self, position: &Position) -> Result<bool, Error> {
        let Some(long) = LongRows::of(position) else { return Ok(false) };
        let is_covered = |periods: &Option<Periods>| periods.iter().any(|it| it.cover(long));
        if !is_covered(&self.periods) {
            self.periods = self.solver.periods(long)?;
        }
        Ok(is_covered(&self.periods))
    }

    /// Works out a board's values, and says whether it did. Those that nobody asked for give way
    /// when memory is short.
    fn seek_values(&mut self, board: &Position) -> Result<bool, Error> {
        let kept = self.keep_values(board);
        if self.needs_values { kept.map(|()| true) } else { Ok(if_it_fits(kept)?.is_some()) }
    }

    fn keep_values(&mut self, board: &Position) -> Result<(), Error> {
        self.solved_with_values = None;
        // The other board is kept, since a game goes back to it when a bite is undone.
        let held_bytes = self.solved.as_ref().map_or(0, Solution::bytes);
        let solution = self.solver.holding(held_bytes, |solver| solver.solve_with_values(board))?;
        self.solved_with_values = Some(solution);
        Ok(())
    }
}

/// The result of work that can be done without, or `None` if memory was short.
fn if_it_fits<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(error) if error.is_lack_of_memory() => Ok(None),
        result => result.map(Some),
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
