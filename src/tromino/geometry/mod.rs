//! Cells, boards and pieces, and what can be wrong with them.

mod board;
mod cell;
mod error;
mod obstacle;
pub mod piece;

pub use board::Board;
pub use cell::Cell;
pub use error::Error;
pub use obstacle::Obstacle;
pub use piece::Piece;
