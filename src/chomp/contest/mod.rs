//! The Chomp contest: its judge format, its checker and its test suite.

mod answers;
mod check;
mod judge;
#[cfg(feature = "svg")]
pub mod problem;
mod suite;

pub use check::{Fault, Mistake, RightAnswers, check};
pub use judge::answer;
pub use suite::ChompCase;
