//! A tiling of a region, whether it was constructed or searched for.

use super::Shape;
use super::budget::Budget;
use super::layout::Layout;
use super::mask::{Mask, bounds};
use super::search::{self, Failure};
use crate::text::{self, Kind, Writer};
use crate::tromino::render::{self, Format, MOST_LISTED_CELLS, grid};
use crate::tromino::{Board, Cell, Piece, Region, Tiling};
#[cfg(feature = "svg")]
use crate::tromino::{Error, render::svg};

/// A tiling of a region, from [`Decision::tiling`](crate::tromino::Decision::tiling).
#[derive(Clone, Debug)]
pub struct RegionTiling {
    region: Region,
    plan: Plan,
}

#[derive(Clone, Debug)]
enum Plan {
    /// A board, with `above` empty rows and `left` empty columns before it.
    Built {
        tiling: Box<Tiling>,
        above: u64,
        left: u64,
    },
    Found(Layout),
}

impl Plan {
    fn build(board: Board, above: u64, left: u64) -> Result<Self, Failure> {
        let hole = board.hole.map(|hole| hole.moved(above, left));
        let tiling = Tiling::new(board).map_err(|error| Failure::of_board(error, hole))?;
        Ok(Self::Built { tiling: Box::new(tiling), above, left })
    }
}

impl RegionTiling {
    /// Constructs the tiling of a board, with or without a margin, and searches for any other.
    pub(super) fn find(region: &Region, budget: &Budget<'_>) -> Result<Self, Failure> {
        let plan = match &region.0 {
            Shape::Board(board) => Plan::build(*board, 0, 0)?,
            Shape::Mask(mask) => match board_within(mask) {
                Some((board, above, left)) => Plan::build(board, above, left)?,
                None => Plan::Found(search::tile(mask, budget)?),
            },
        };
        Ok(Self { region: region.clone(), plan })
    }

    pub(crate) fn region(&self) -> &Region {
        &self.region
    }

    /// Every piece, once.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> + '_ {
        let pieces: Box<dyn Iterator<Item = Piece>> = match &self.plan {
            Plan::Built { tiling, above, left } => {
                Box::new(tiling.pieces().map(|piece| piece.moved(*above, *left)))
            }
            Plan::Found(layout) => Box::new(layout.pieces()),
        };
        pieces
    }

    /// The piece that covers a cell, if the cell is in the region.
    #[must_use]
    pub fn piece_at(&self, cell: Cell) -> Option<Piece> {
        self.region.check(cell).ok()?;
        match &self.plan {
            Plan::Built { tiling, above, left } => {
                let cell = Cell { row: cell.row - above, column: cell.column - left };
                Some(tiling.piece_at(cell).ok()?.moved(*above, *left))
            }
            Plan::Found(layout) => layout.piece_at(cell),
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
            (Format::Cells, Some(tiling)) => render::write_lines(size, tiling.pieces(), output),
            (Format::Cells, None) => render::write_lines(size, self.pieces(), output),
            _ => grid::write(self, format == Format::AlignedGrid, output),
        }
    }

    /// Each piece with the number of its colour in the picture, from 0 to 8, for a front end that
    /// draws its own.
    ///
    /// # Errors
    /// [`Error::TooLargeToDraw`].
    #[cfg(feature = "svg")]
    #[doc(hidden)]
    pub fn coloured_pieces(&self) -> Result<impl Iterator<Item = (Piece, u8)> + '_, Error> {
        Ok(svg::whole_frame(&self.region)?.colour(self.pieces()))
    }

    /// The same tiling, if the region is a board. That one is listed faster.
    pub(crate) fn of_board(&self) -> Option<&Tiling> {
        match (&self.region.0, &self.plan) {
            (Shape::Board(_), Plan::Built { tiling, .. }) => Some(tiling),
            _ => None,
        }
    }
}

/// The board that a mask is, apart from an empty margin, and the rows and columns before it.
fn board_within(mask: &Mask) -> Option<(Board, u64, u64)> {
    let (first, size) = bounds(mask.indices().map(|index| mask.cell(index)))?;
    let (above, left) = (first.row - 1, first.column - 1);
    let mut holes = Cell::all(size).filter(|cell| !mask.has(mask.index(cell.moved(above, left))));
    let hole = holes.next();
    holes.next().is_none().then_some((Board { size, hole }, above, left))
}
