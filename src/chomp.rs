//! Chomp, on any board.
//!
//! Two players take turns biting a chocolate bar. A bite removes a square with every square
//! above it and to its right. The bottom-left square is poisoned, and whoever is left with it
//! loses. A position is its row lengths, bottom row first.
//!
//! [`tables`](crate::tables) answers up to 3×100 by lookup. With the `std` feature, `Analyst`
//! answers any position: from that table, a saved one, a theorem or `Solver`. With the `saved`
//! feature alone, `SavedTable` looks positions up in a saved table.

#[cfg(feature = "std")]
mod analysis;
#[cfg(feature = "std")]
mod analyst;
#[cfg(feature = "std")]
mod bar;
#[cfg(feature = "std")]
mod check;
#[cfg(feature = "std")]
pub mod export;
#[cfg(feature = "std")]
mod game;
#[cfg(feature = "std")]
mod judge;
#[cfg(feature = "svg")]
mod plot;
#[cfg(feature = "alloc")]
mod position;
#[cfg(feature = "alloc")]
mod rows;
#[cfg(feature = "saved")]
mod saved;
#[cfg(feature = "std")]
mod solution;
#[cfg(feature = "std")]
mod solver;
#[cfg(feature = "std")]
mod theorems;
#[cfg(feature = "std")]
mod values;

pub use crate::chomp_rules::{Bite, Error, Outcome, TableFault};
#[cfg(feature = "svg")]
pub use plot::Plot;
#[cfg(feature = "saved")]
pub use saved::{SavedTable, Values};
#[cfg(feature = "std")]
pub use {
    analysis::{Analysis, Source},
    analyst::{Analyst, Batch, BatchError, Prospect},
    check::{Fault, RightAnswers, check},
    game::{Ending, Game, Hint, Level, Player, Review, Turn, Undone},
    judge::answer,
    saved::TableFile,
    solution::Solution,
    solver::{Opening, Solver},
};
#[cfg(feature = "alloc")]
pub use {
    position::Position,
    rows::{ParsePositionError, Rows},
};
