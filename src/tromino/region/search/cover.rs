//! Asks a SAT solver to cover some cells, with a variable for each piece that could help. A *cover*
//! is a choice of pieces that do not overlap and that cover all those cells. A *step* is the unit
//! of work that a `Budget` counts, about a microsecond.

use std::collections::{BTreeMap, BTreeSet};

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use crate::memory::{self, OutOfMemory};
use crate::tromino::region::budget::Budget;
use crate::tromino::region::mask::{Index, Mask, Placement};

/// The costs, in steps of the budget, of encoding one cell and (below) of learning from one
/// conflict. For comparison, one decision of the solver costs one step.
const STEPS_PER_CELL: u64 = 10;
const STEPS_PER_CONFLICT: u64 = 50;
/// The solver is given at most about this many cells, for which it takes about 100 MB.
pub const MOST_CELLS: usize = 1 << 15;

pub enum Outcome {
    Covered(Vec<Placement>),
    Impossible,
    GaveUp,
}

/// Checks that there is enough memory for a formula over this many cells. The solver aborts the
/// process if an allocation fails, so the check must come first. It is only an estimate: the
/// clauses that the solver learns in a long search can outgrow it.
pub fn check_memory(cells: usize, budget: &Budget<'_>) -> Result<(), OutOfMemory> {
    const BYTES: usize = 6 << 20;
    const BYTES_PER_CELL: usize = 8 << 10;
    budget.holding(BYTES_PER_CELL * cells)?;
    memory::check_available(BYTES + BYTES_PER_CELL * cells)
}

/// A SAT formula which says that the chosen pieces cover every needed cell and do not overlap. The
/// pieces may also cover other cells, if those pass the `is_open` test that is given to `new`.
pub struct Formula<'a> {
    solver: Solver<Meter<'a>>,
    budget: &'a Budget<'a>,
    /// Each piece that covers a needed cell, and the variable that says whether it is used.
    choices: Vec<(Placement, Lit)>,
}

impl<'a> Formula<'a> {
    pub fn new(
        mask: &Mask,
        needed: &BTreeSet<Index>,
        is_open: impl Fn(Index) -> bool + Copy,
        budget: &'a Budget<'a>,
    ) -> Self {
        budget.spend(STEPS_PER_CELL * needed.len() as u64);
        let placements = mask.placements_on(needed.iter().copied(), is_open);
        let mut solver = Solver::new(SolverOpts::default(), Meter(budget.share(0)));
        let choices: Vec<(Placement, Lit)> = placements
            .into_iter()
            .map(|it| (it, Lit::new(solver.new_var_default(), true)))
            .collect();
        let mut choices_on: BTreeMap<Index, Vec<Lit>> =
            needed.iter().map(|&index| (index, Vec::new())).collect();
        for &(placement, choice) in &choices {
            for index in mask.cells_of(placement) {
                choices_on.entry(index).or_default().push(choice);
            }
        }
        // If the pieces can cover only needed cells, the number of those cells must be a multiple
        // of 3. A solver is slow to prove that, so for any other number add the empty clause, which
        // makes the formula unsatisfiable.
        if choices_on.len() == needed.len() && !needed.len().is_multiple_of(3) {
            solver.add_clause_reuse(&mut Vec::new());
            return Self { solver, budget, choices };
        }
        let mut clause = Vec::new();
        for (index, mut rivals) in choices_on {
            for (rank, &one) in rivals.iter().enumerate() {
                for &other in &rivals[..rank] {
                    clause.clear();
                    clause.extend([!one, !other]);
                    solver.add_clause_reuse(&mut clause);
                }
            }
            if needed.contains(&index) {
                solver.add_clause_reuse(&mut rivals);
            }
        }
        Self { solver, budget, choices }
    }

    pub fn choices(&self) -> &[(Placement, Lit)] {
        &self.choices
    }

    pub fn new_variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    pub fn add_clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut literals.into_iter().collect());
    }

    /// Gives up after `step_limit` steps, or when none are left.
    pub fn solve(&mut self, assumptions: &[Lit], step_limit: u64) -> Outcome {
        *self.solver.cb_mut() = Meter(self.budget.share(step_limit));
        let answer = self.solver.solve_limited(assumptions);
        if answer == lbool::TRUE {
            let chosen = self.choices.iter().filter(|it| self.holds(it.1));
            Outcome::Covered(chosen.map(|it| it.0).collect())
        } else if answer == lbool::FALSE {
            Outcome::Impossible
        } else {
            Outcome::GaveUp
        }
    }

    /// Whether a literal is true in the cover that has just been found.
    pub fn holds(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }

    /// Whether the proof of impossibility that has just been found uses this assumption, that is,
    /// whether the assumption is in the unsatisfiable core.
    pub fn is_in_core(&self, assumption: Lit) -> bool {
        self.solver.unsat_core_contains_var(assumption.var())
    }
}

/// Charges the solver's work to a budget, and stops the solver when the budget is spent.
struct Meter<'a>(Budget<'a>);

impl Callbacks for Meter<'_> {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.0.spend(STEPS_PER_CONFLICT);
        }
    }

    /// The solver calls this before each decision, so each call costs one step.
    fn stop(&self) -> bool {
        !self.0.spend(1)
    }
}
