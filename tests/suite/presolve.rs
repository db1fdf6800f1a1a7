//! Boards past the built-in table: values, theorems, periods, saved tables and batches.

mod batch;
mod periods;
mod saved;
mod values;

use presolved::chomp::{Analyst, Bite, Position, Solver};

use crate::oracle::chomp::Square;

fn solver() -> Solver<'static> {
    Solver::new(1 << 30)
}

fn analyst() -> Analyst<'static> {
    Analyst::new(solver())
}

fn position(rows: &[u64]) -> Position {
    Position::new(rows).unwrap()
}

fn square(bite: Bite) -> Square {
    (bite.column(), bite.row())
}

fn random_rows(random: &mut fastrand::Rng, rows: usize, longest: u64) -> Vec<u64> {
    let mut lengths: Vec<u64> = (0..rows).map(|_| random.u64(1..=longest)).collect();
    lengths.sort_by(|a, b| b.cmp(a));
    lengths
}
