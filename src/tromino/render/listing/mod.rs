//! Writes a region's tiling as text, in any of its formats.

mod grid;

use super::lines;
use crate::text::{self, Kind, Writer};
use crate::tromino::RegionTiling;

/// The most cells in a board that is listed or checked.
pub const MOST_LISTED_CELLS: u128 = 1 << 32;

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

impl RegionTiling {
    /// Writes the tiling, in constant memory. A grid's pieces are numbered from 1 in row-major
    /// order.
    ///
    /// # Errors
    /// If a write fails, or the region has more than 2^32 cells.
    pub fn write(&self, format: Format, output: &mut Writer<'_>) -> text::Result {
        let size = self.region().size();
        if size.area() > MOST_LISTED_CELLS {
            let cells = size.area();
            return Err(text::Error::new(
                Kind::Limit,
                format_args!(
                    "{size} has {cells} cells, and a listing takes at most {MOST_LISTED_CELLS}"
                ),
            ));
        }
        match (format, self.of_board()) {
            (Format::Cells, Some(tiling)) => tiling.write_cells(output),
            (Format::Cells, None) => lines::write(size, self.pieces(), output),
            _ => grid::write(self, format == Format::AlignedGrid, output),
        }
    }
}
