//! Positions on a board of any size, and the parsers that read them from text.

#[cfg(feature = "std")]
pub mod lines;
mod position;
mod rows;

use super::Error;
use crate::memory::OutOfMemory;
use crate::progress::Cancelled;
pub use position::Position;
pub use rows::{ParsePositionError, Rows};

impl From<OutOfMemory> for Error {
    fn from(OutOfMemory(needed): OutOfMemory) -> Self {
        Self::OutOfMemory { needed }
    }
}

impl From<Cancelled> for Error {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}
