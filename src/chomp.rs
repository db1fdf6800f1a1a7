//! Chomp, on any board.
//!
//! Two players take turns biting a chocolate bar. A bite removes a square with every square
//! above it and to its right. The bottom-left square is poisoned, and whoever is left with it
//! loses. A position is its row lengths, bottom row first.
//!
//! [`tables`](crate::tables) answers positions of up to 3×100 from a built-in table. With the `std`
//! feature, `Analyst` answers any position, by using that table, a saved table, a theorem or
//! `Solver`. With the `saved` feature alone, `SavedTable` looks positions up in a saved table.

#[cfg(feature = "std")]
pub(crate) mod analysis;
#[cfg(feature = "alloc")]
mod board;
#[cfg(feature = "std")]
pub(crate) mod contest;
#[cfg(feature = "std")]
pub(crate) mod export;
#[cfg(feature = "std")]
pub(crate) mod game;
#[cfg(feature = "std")]
pub(crate) mod render;
#[cfg(feature = "saved")]
mod saved;
#[cfg(feature = "std")]
mod solver;

pub use crate::chomp_rules::{Bite, Error, Outcome, TableFault};
#[cfg(feature = "alloc")]
pub use board::{ParsePositionError, Position, Rows};
#[cfg(feature = "saved")]
pub use saved::{SavedTable, Values};
#[cfg(feature = "std")]
pub use {
    analysis::{Analysis, Analyst, Source, WithValues},
    contest::{ChompCase, ChompContest, Fault, RightAnswers, answer, check},
    saved::TableFile,
    solver::{Openings, Solution, Solver, periods::Period},
};
