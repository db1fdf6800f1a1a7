//! Writes a tiling as lines, as a grid of numbers or as a picture.

mod lines;
#[cfg(feature = "regions")]
pub mod listing;
#[cfg(all(feature = "regions", feature = "svg"))]
pub mod svg;
