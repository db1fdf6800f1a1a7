//! Regions of any shape: how they are read, tiled and counted.

mod count;
mod decision;
pub mod drawing;
pub mod layout;
pub mod mask;
mod search;
mod shape;
mod sweep;
mod tiling;

use super::Error;
use crate::memory::OutOfMemory;
use crate::progress::Cancelled;
pub use count::{Count, Counter};
pub use decision::Decision;
pub use drawing::Drawing;
pub use shape::Region;
pub use tiling::RegionTiling;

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
