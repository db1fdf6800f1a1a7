//! The formats in which a tiling is written, and the code that renders it as a grid of numbers, as
//! a text sketch or as an SVG picture.

pub mod grid;
#[cfg(feature = "svg")]
pub mod sketch;
#[cfg(feature = "svg")]
pub mod svg;

/// How a tiling is written down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A line for each piece: the row and column of its three cells.
    Cells,
    /// A line for each row: the number of the piece on each cell, or 0 for a hole.
    Grid,
    /// The grid, with its numbers padded into columns. A checker reads both grids alike.
    AlignedGrid,
}

/// The most cells that a board may have for its tiling to be written out or checked.
pub const MOST_LISTED_CELLS: u128 = 1 << 32;
