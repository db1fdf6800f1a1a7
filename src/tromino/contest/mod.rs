//! The tromino contest: its judge format, its checker and its test suite.

#[cfg(feature = "regions")]
pub mod check;
mod judge;
#[cfg(feature = "regions")]
pub mod problem;
mod suite;

pub use judge::answer;
pub use suite::TrominoCase;
