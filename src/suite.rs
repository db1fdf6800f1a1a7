//! Tests for other people's solutions, within each contest's limits.
//!
//! Each puzzle has a type of [`Case`]. Its suite is designed from the ways in which solutions go
//! wrong, and runs from small to large, so the first failure is already close to the smallest.
//!
//! ```
//! use presolved::suite::{Case, Depth, TrominoCase, shrink};
//!
//! // A solution that fails whenever the hole is in row 3.
//! let fails = |case: &TrominoCase| case.to_string().contains("\n3 ");
//! let large = TrominoCase::suite(Depth::Usual, 0).into_iter().rfind(fails).unwrap();
//! let run = |case: &TrominoCase| Ok::<_, ()>(fails(case).then_some(None));
//! assert!(shrink(large, None, run).unwrap().to_string().starts_with("2\n3 "));
//! ```

pub use crate::chomp::ChompCase;
pub use crate::contest::suite::{Case, Depth, shrink, validate};
pub use crate::tromino::TrominoCase;
