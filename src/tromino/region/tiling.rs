//! A tiling of a region, whether it was constructed or searched for.

use super::layout::Layout;
use super::mask::{Mask, bounds};
use super::search::{self, Failure};
use super::shape::Shape;
use crate::tromino::{Board, Cell, Error, Obstacle, Piece, Region, Tiling};

/// A tiling of a region, from [`Region::tile`].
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

impl Region {
    /// The steps after which [`tile`](Self::tile) gives up. A million take about a second.
    pub const SEARCH_LIMIT: u64 = 20_000_000;

    /// Finds a tiling, and always the same one. A board gets that of [`Tiling`].
    ///
    /// # Errors
    /// [`Error::Untileable`] if it proves that there is none, [`Error::Undecided`] if the search
    /// reaches its limit first, or [`Error::OutOfMemory`].
    pub fn tile(&self) -> Result<RegionTiling, Error> {
        self.tile_within(Self::SEARCH_LIMIT)
    }

    /// Like [`tile`](Self::tile), with another limit on the search's steps. A limit that cuts the
    /// usual search short may still give a tiling, though another one.
    ///
    /// # Errors
    /// As for `tile`.
    pub fn tile_within(&self, steps: u64) -> Result<RegionTiling, Error> {
        self.search(steps).map_err(|failure| failure.error)
    }

    /// The obstacle that [`tile_within`](Self::tile_within) would give.
    pub(crate) fn obstacle_within(&self, steps: u64) -> Option<Obstacle> {
        match &self.0 {
            Shape::Board(board) => board.obstacle(),
            Shape::Mask(mask) => match board_within(mask) {
                Some((board, ..)) => board.obstacle(),
                None => match search::tile(mask, steps).err()?.error {
                    Error::Untileable(obstacle) => Some(obstacle),
                    _ => None,
                },
            },
        }
    }

    pub(super) fn search(&self, steps: u64) -> Result<RegionTiling, Failure> {
        let build = |board: Board, above: u64, left: u64| {
            let hole = board.hole.map(|hole| hole.moved(above, left));
            let tiling = Tiling::new(board).map_err(|error| Failure::of_board(error, hole))?;
            Ok::<_, Failure>(Plan::Built { tiling: Box::new(tiling), above, left })
        };
        let plan = match &self.0 {
            Shape::Board(board) => build(*board, 0, 0)?,
            Shape::Mask(mask) => match board_within(mask) {
                Some((board, above, left)) => build(board, above, left)?,
                None => Plan::Found(search::tile(mask, steps)?),
            },
        };
        Ok(RegionTiling { region: self.clone(), plan })
    }
}

impl RegionTiling {
    /// The region that is tiled.
    #[must_use]
    pub fn region(&self) -> &Region {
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
