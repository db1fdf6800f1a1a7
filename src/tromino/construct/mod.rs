//! Tiles a rectangle with one hole or none, in constant memory and with no search that grows with it.

mod bricks;
#[cfg(feature = "regions")]
mod induction;
pub mod marks;
mod patch;
mod peeled;
mod square;
mod tiling;

#[cfg(feature = "regions")]
pub use induction::Induction;
pub use tiling::Tiling;
