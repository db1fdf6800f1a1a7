//! An exact solver for any position. `docs/solver.md` explains its methods.

mod bits;
mod blocks;
mod filter;
mod four_rows;
mod job;
mod method;
mod pipeline;
mod queries;
pub(super) mod ranking;
pub(super) mod shape;
mod solution;
mod sweep;
mod three_rows;
pub(super) mod values;

pub use queries::{Opening, Solver};
pub use solution::Solution;
