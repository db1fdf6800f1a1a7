//! SVG pictures of a position, and of where the losing positions lie.

mod picture;
mod plot;

pub use plot::Plot;
