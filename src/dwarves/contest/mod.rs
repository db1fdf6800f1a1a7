//! The dwarves' contest: its dialogue, its checker and its test suite.

mod check;
mod judge;
pub mod problem;
mod suite;

pub use check::check;
pub use judge::answer;
