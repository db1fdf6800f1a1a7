//! Pictures of Chomp positions, as text and as SVG.

mod bar;
#[cfg(feature = "svg")]
pub mod svg;

pub use bar::Mark;
