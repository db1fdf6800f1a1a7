//! The Chomp contest: its judge format, its checker and its test suite.

mod check;
mod judge;
#[cfg(feature = "svg")]
pub mod problem;
mod suite;

pub use check::{Fault, RightAnswers, check};
pub use judge::answer;
pub use suite::ChompCase;
