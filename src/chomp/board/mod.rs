//! Positions on any board, and how people type them.

mod position;
mod rows;

pub use position::Position;
pub use rows::{ParsePositionError, Rows};
