//! Regions of any shape: how they are read, tiled and counted.

mod count;
pub mod drawing;
pub mod layout;
pub mod mask;
pub mod memory;
mod search;
mod shape;
mod tiling;

pub use count::{Count, Counter};
pub use shape::Region;
pub use tiling::RegionTiling;
