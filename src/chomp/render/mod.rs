//! Pictures of Chomp positions, as text and as SVG.

pub mod bar;
pub mod listing;
#[cfg(feature = "svg")]
mod picture;
#[cfg(feature = "svg")]
pub mod plot;
