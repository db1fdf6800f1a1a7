//! The one way in to every source of answers.

use super::{Analysis, Error, Position, Rows, Solution, Solver};
use crate::tables::Entry;

/// Analyses any position, from the cheapest source that covers it.
///
/// ```
/// use presolved::chomp::{Analyst, Bite, Solver};
///
/// let mut analyst = Analyst::new(Solver::new(1 << 30));
/// let analysis = analyst.analyse("8x10".parse()?)?;
/// assert_eq!(analysis.winning_bites, [Bite::new(9, 4)?, Bite::new(6, 5)?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Analyst<'a> {
    solver: Solver<'a>,
    solution: Option<Solution>,
}

impl<'a> Analyst<'a> {
    /// An analyst that turns to this solver when nothing cheaper will do.
    #[must_use]
    pub fn new(solver: Solver<'a>) -> Self {
        Self { solver, solution: None }
    }

    /// Solves a board once, so that every position inside it is then a lookup.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn prepare(&mut self, board: &Position) -> Result<(), Error> {
        if Entry::new(board.lengths()).is_err() {
            self.solution = Some(self.solver.solve(board)?);
        }
        Ok(())
    }

    /// Says who wins, and how.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn analyse(&mut self, rows: Rows) -> Result<Analysis, Error> {
        let Some(position) = rows.position() else { return Ok(Analysis::from_table(rows, None)) };
        if let Ok(entry) = Entry::new(position.lengths()) {
            return Ok(Analysis::from_table(rows, Some(entry)));
        }
        let winning_bites = match self.solution.as_ref().and_then(|it| it.winning_bites(position)) {
            Some(bites) => bites,
            None => self.solver.winning_bites(position)?,
        };
        Ok(Analysis::from_solver(rows, winning_bites))
    }
}
