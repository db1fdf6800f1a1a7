//! Asks a SAT solver to cover some cells, with a variable for each piece that could help.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use crate::tromino::region::mask::{Index, Mask, Placement};

/// A decision of the solver's is one step. These take about as long as so many decisions.
const STEPS_PER_CELL: u64 = 10;
const STEPS_PER_CONFLICT: u64 = 50;

pub enum Outcome {
    Covered(Vec<Placement>),
    Impossible,
    GaveUp,
}

/// Covers every `needed` cell with pieces that do not overlap, and that lie on open cells. It
/// gives up after `step_limit` steps, or when none are left.
pub fn cover(
    mask: &Mask,
    needed: &BTreeSet<Index>,
    is_open: impl Fn(Index) -> bool + Copy,
    step_limit: u64,
    steps_left: &mut u64,
) -> Outcome {
    *steps_left = steps_left.saturating_sub(STEPS_PER_CELL * needed.len() as u64);
    let mut placements: Vec<Placement> =
        needed.iter().flat_map(|&index| mask.placements(index, is_open)).collect();
    placements.sort_unstable();
    placements.dedup();

    let budget = Budget { allowed: step_limit.min(*steps_left), spent: Cell::new(0) };
    let mut solver = Solver::new(SolverOpts::default(), budget);
    let choices: Vec<Lit> =
        placements.iter().map(|_| Lit::new(solver.new_var_default(), true)).collect();
    let mut choices_on: BTreeMap<Index, Vec<Lit>> =
        needed.iter().map(|&index| (index, Vec::new())).collect();
    for (&placement, &choice) in placements.iter().zip(&choices) {
        for index in mask.cells_of(placement) {
            choices_on.entry(index).or_default().push(choice);
        }
    }
    // A solver is slow to see what counting shows at once.
    if choices_on.len() == needed.len() && !needed.len().is_multiple_of(3) {
        return Outcome::Impossible;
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

    let answer = solver.solve_limited(&[]);
    *steps_left = steps_left.saturating_sub(solver.cb().spent.get());
    if answer == lbool::TRUE {
        let chosen = placements.into_iter().zip(choices);
        let chosen = chosen.filter(|&(_, choice)| solver.value_lit(choice) == lbool::TRUE);
        Outcome::Covered(chosen.map(|(placement, _)| placement).collect())
    } else if answer == lbool::FALSE {
        Outcome::Impossible
    } else {
        Outcome::GaveUp
    }
}

/// Stops the solver by the work that it has done, which is the same on every machine.
struct Budget {
    allowed: u64,
    spent: Cell<u64>,
}

impl Callbacks for Budget {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            *self.spent.get_mut() += STEPS_PER_CONFLICT;
        }
    }

    /// The solver asks before each decision.
    fn stop(&self) -> bool {
        self.spent.replace(self.spent.get() + 1) >= self.allowed
    }
}
