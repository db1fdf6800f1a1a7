//! A tiling of a region, whether it was constructed or searched for. A *board* is a rectangle with
//! at most one hole, and a *mask* is any set of cells inside a rectangle.

use super::Shape;
use super::budget::Budget;
use super::layout::Layout;
use super::mask::{Mask, bounds};
use super::search::{self, Failure};
use crate::text::{self, Kind, Writer};
use crate::tromino::render::{Format, MOST_LISTED_CELLS, grid};
use crate::tromino::{Board, Cell, Piece, Region, Tiling, judge};

/// A tiling of a region, from [`Decision::tiling`](crate::tromino::Decision::tiling).
#[derive(Clone, Debug)]
pub struct RegionTiling {
    region: Region,
    arrangement: Arrangement,
}

#[derive(Clone, Debug)]
enum Arrangement {
    /// A directly constructed tiling of a board that has `above` empty rows above it and `left`
    /// empty columns to its left.
    Built { tiling: Box<Tiling>, above: u64, left: u64 },
    /// A tiling that the search found.
    Found(Layout),
}

impl Arrangement {
    fn build(board: Board, above: u64, left: u64) -> Result<Self, Failure> {
        let hole = board.hole.map(|hole| hole.moved(above, left));
        let tiling = Tiling::new(board).map_err(|error| Failure::of_board(error, hole))?;
        Ok(Self::Built { tiling: Box::new(tiling), above, left })
    }
}

impl RegionTiling {
    /// Constructs the tiling directly if the region is a rectangle with at most one hole, possibly
    /// inside an empty margin. For any other region, it searches for one.
    pub(super) fn find(region: &Region, budget: &Budget<'_>) -> Result<Self, Failure> {
        let arrangement = match &region.0 {
            Shape::Board(board) => Arrangement::build(*board, 0, 0)?,
            Shape::Mask(mask) => match board_within(mask) {
                Some((board, above, left)) => Arrangement::build(board, above, left)?,
                None => Arrangement::Found(search::tile(mask, budget)?),
            },
        };
        Ok(Self { region: region.clone(), arrangement })
    }

    pub(crate) fn region(&self) -> &Region {
        &self.region
    }

    /// Lists every piece exactly once.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> + '_ {
        let pieces: Box<dyn Iterator<Item = Piece>> = match &self.arrangement {
            Arrangement::Built { tiling, above, left } => {
                Box::new(tiling.pieces().map(|piece| piece.moved(*above, *left)))
            }
            Arrangement::Found(layout) => Box::new(layout.pieces()),
        };
        pieces
    }

    /// The piece that covers a cell, if the cell is in the region.
    #[must_use]
    pub fn piece_at(&self, cell: Cell) -> Option<Piece> {
        self.region.check(cell).ok()?;
        match &self.arrangement {
            Arrangement::Built { tiling, above, left } => {
                let cell = Cell { row: cell.row - above, column: cell.column - left };
                Some(tiling.piece_at(cell).ok()?.moved(*above, *left))
            }
            Arrangement::Found(layout) => layout.piece_at(cell),
        }
    }

    /// Writes the tiling, in constant memory. A grid's pieces are numbered from 1 in row-major
    /// order.
    ///
    /// # Errors
    /// If a write fails, or the region has more than 2^32 cells.
    pub fn write(&self, format: Format, output: &mut Writer<'_>) -> text::Result {
        let size = self.region.size();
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
            (Format::Cells, Some(tiling)) => judge::write_lines(size, tiling.pieces(), output),
            (Format::Cells, None) => judge::write_lines(size, self.pieces(), output),
            _ => grid::write(self, format == Format::AlignedGrid, output),
        }
    }

    /// The underlying [`Tiling`], if the region is a board with no margin. Listing its pieces
    /// directly is faster than calling [`pieces`](Self::pieces).
    pub(crate) fn of_board(&self) -> Option<&Tiling> {
        match (&self.region.0, &self.arrangement) {
            (Shape::Board(_), Arrangement::Built { tiling, .. }) => Some(tiling),
            _ => None,
        }
    }
}

impl Piece {
    const fn moved(self, down: u64, right: u64) -> Self {
        Self { origin: self.origin.moved(down, right), ..self }
    }
}

/// If a mask is a rectangle with at most one hole, apart from an empty margin, returns that board,
/// the number of rows above it and the number of columns to its left.
fn board_within(mask: &Mask) -> Option<(Board, u64, u64)> {
    let (first, size) = bounds(mask.indices().map(|index| mask.cell(index)))?;
    let (above, left) = (first.row - 1, first.column - 1);
    let mut holes = Cell::all(size).filter(|cell| !mask.has(mask.index(cell.moved(above, left))));
    let hole = holes.next();
    holes.next().is_none().then_some((Board { size, hole }, above, left))
}
