//! An `Analyst`'s solver, and the cache of its results. Everything in the cache counts against the
//! solver's memory limit.
//!
//! The cache holds up to two solved boards and one set of *periods*. Periods are the repeating
//! patterns of losing positions that answer a position with two very long rows. The rows above
//! those two are the position's *top*.

use super::sharing::{History, Work};
use crate::chomp::solver::periods::{Found, LongRows, Periods};
use crate::chomp::{Error, Position, Solution, Solver};

#[derive(Debug)]
pub struct Kept<'a> {
    pub solver: Solver<'a>,
    /// `losing` is the last board that was solved without values (game lengths and Grundy values),
    /// and `values` is the last board that was solved with them.
    pub losing: Option<Solution>,
    pub values: Option<Solution>,
    pub periods: Option<Periods>,
    /// The bytes that the analyst's caller is using, which also count against the memory limit.
    pub held_bytes: u64,
    losing_history: History,
    values_history: History,
}

/// Whether the periods that answer a position are now kept, or why not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PeriodsKept {
    Yes,
    RowsTooShort,
    OutOfWork,
}

impl<'a> Kept<'a> {
    pub fn new(solver: Solver<'a>) -> Self {
        let (losing_history, values_history) = Default::default();
        Self {
            solver,
            losing: None,
            values: None,
            periods: None,
            held_bytes: 0,
            losing_history,
            values_history,
        }
    }

    /// Frees the boards, and forgets the questions that led to them.
    pub fn forget_boards(&mut self) {
        (self.losing, self.values) = (None, None);
        (self.losing_history, self.values_history) = Default::default();
    }

    /// Runs the solver in the memory that is left beside what is kept.
    pub fn solve_beside<T>(&mut self, solve: impl FnOnce(&mut Solver<'a>) -> T) -> T {
        let boards = self.losing.iter().chain(&self.values).map(Solution::bytes);
        let bytes = boards.chain(self.periods.iter().map(Periods::bytes)).sum::<u64>();
        self.solver.holding(bytes + self.held_bytes, solve)
    }

    /// Like `solve_beside`, for work that is required. If memory is short, this frees all that is
    /// kept and tries again.
    pub fn solve_at_any_cost<T>(
        &mut self,
        solve: impl Fn(&mut Solver<'a>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let keeps_any = self.losing.is_some() || self.values.is_some() || self.periods.is_some();
        match self.solve_beside(&solve) {
            Err(error) if error.is_lack_of_memory() && keeps_any => {
                (self.losing, self.values, self.periods) = (None, None, None);
                self.solve_beside(solve)
            }
            result => result,
        }
    }

    /// Solves a board and keeps it, in place of the last board solved for the same `work`. If
    /// memory is short and `is_needed` is true, this frees the other kept results and tries again.
    /// Optional work leaves them alone, because they may be needed again: for example, a `Game`
    /// looks up earlier positions in its starting board when the player undoes a bite.
    pub fn keep(&mut self, board: &Position, work: Work, is_needed: bool) -> Result<(), Error> {
        let solve = |solver: &mut Solver<'a>| match work {
            Work::Values => solver.solve_with_values(board),
            _ => solver.solve(board),
        };
        *self.slot(work) = None;
        let solution =
            if is_needed { self.solve_at_any_cost(solve) } else { self.solve_beside(solve) };
        *self.slot(work) = Some(solution?);
        Ok(())
    }

    /// Records a position that must be solved. If it is now cheaper to solve one board that holds
    /// this position and the earlier ones (see the `sharing` module), and that board fits in
    /// memory, this solves the board and returns true.
    pub fn keep_shared(&mut self, position: &Position, work: Work) -> Result<bool, Error> {
        for board in self.history(work).note(position, work) {
            if if_it_fits(self.keep(&Position::new(&board)?, work, false))?.is_some() {
                self.history(work).note_shared(board);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Finds and keeps the periods that answer a position with two long rows, unless the rows are
    /// too short or the search reaches its work limit.
    pub fn keep_periods(&mut self, rows: &LongRows) -> Result<PeriodsKept, Error> {
        if self.periods.as_ref().is_some_and(|periods| periods.cover(rows)) {
            return Ok(PeriodsKept::Yes);
        }
        // If the position has outgrown the kept periods, we first try a longer top than it needs,
        // to be ready for later questions. We do so only when both tops are a single row, because
        // the cost of a search can be estimated only for such a top.
        let outgrown = self.periods.as_ref().map(Periods::largest_top);
        let outgrown = outgrown.filter(|top| top.len() == 1 && rows.top.len() == 1);
        let ahead =
            outgrown.and_then(|top| Work::Periods.ahead(&top, &rows.top)).map(LongRows::under);
        let ahead =
            ahead.map(|ahead| if_it_fits(self.solve_beside(|solver| solver.periods(&ahead))));
        let found = match ahead.transpose()?.flatten() {
            Some(found) => found,
            None => self.solve_at_any_cost(|solver| solver.periods(rows))?,
        };
        Ok(match found {
            Found::Periods(periods) if periods.cover(rows) => {
                self.periods = Some(periods);
                PeriodsKept::Yes
            }
            Found::Periods(_) | Found::TooShort => PeriodsKept::RowsTooShort,
            Found::OutOfWork => PeriodsKept::OutOfWork,
        })
    }

    fn slot(&mut self, work: Work) -> &mut Option<Solution> {
        if work == Work::Values { &mut self.values } else { &mut self.losing }
    }

    fn history(&mut self, work: Work) -> &mut History {
        if work == Work::Values { &mut self.values_history } else { &mut self.losing_history }
    }
}

/// Turns a lack of memory into `Ok(None)`, for work that is optional.
pub fn if_it_fits<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(error) if error.is_lack_of_memory() => Ok(None),
        result => result.map(Some),
    }
}
