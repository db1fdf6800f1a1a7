//! Cells, boards and pieces, and what can be wrong with them.

mod board;
mod error;
pub mod piece;

pub use board::{Board, Cell};
pub use error::{Error, Obstacle};
pub use piece::Piece;
