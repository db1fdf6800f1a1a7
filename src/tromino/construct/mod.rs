//! Tiles a rectangle that has at most one hole. The memory and the amount of searching are bounded,
//! whatever the rectangle's size.

mod bricks;
#[cfg(all(feature = "regions", feature = "svg"))]
pub mod induction;
mod patch;
pub mod pattern;
mod peeled;
mod square;

use core::iter::FusedIterator;

use crate::tromino::{Board, Cell, Error, Piece};
use pattern::{CellRole, Stamp};
use peeled::Peeled;
use square::Square;

/// A tiling of a board. It takes constant memory, whatever the board's size.
#[derive(Clone, Debug)]
pub struct Tiling {
    board: Board,
    construction: Construction,
}

/// How the tiling is built. Listing all pieces and looking up one piece both use this description,
/// so they always agree.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is no allocator to box with")]
enum Construction {
    /// A square of side 2^M with a hole, tiled by cutting it into quarters recursively.
    Quartered(Square),
    /// Any other board, tiled with strips of 2×3 blocks around a small rectangle that holds the
    /// hole, if there is one.
    Peeled(Peeled),
}

impl Tiling {
    /// Tiles a board. A square of side 2^M with a hole gets the classic recursive tiling.
    ///
    /// # Errors
    /// [`Error::Untileable`], with the reason, if the board has no tiling.
    ///
    /// ```
    /// use presolved::Size;
    /// use presolved::tromino::{Board, Error, Obstacle, Tiling};
    ///
    /// let board = Board::new(Size::new(3, 5).unwrap(), None)?;
    /// assert_eq!(Tiling::new(board).err(), Some(Error::Untileable(Obstacle::ThreeByOdd)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(board: Board) -> Result<Self, Error> {
        if let Some(obstacle) = board.obstacle() {
            return Err(Error::Untileable(obstacle));
        }
        let construction = match Square::whole(board) {
            Some(square) => Construction::Quartered(square),
            None => Construction::Peeled(Peeled::new(board)),
        };
        Ok(Self { board, construction })
    }

    /// Lists every piece exactly once, in constant time for each piece.
    pub fn pieces(&self) -> impl FusedIterator<Item = Piece> + '_ {
        let stamps = match &self.construction {
            Construction::Quartered(square) => Stamps::Quartered(square.stamps()),
            Construction::Peeled(peeled) => Stamps::Peeled(peeled.stamps()),
        };
        stamps.fuse().flatten()
    }

    /// The piece that covers a cell, in constant time.
    ///
    /// # Errors
    /// [`Error::OffBoard`] or [`Error::Hole`] if no piece covers it.
    #[inline]
    pub fn piece_at(&self, cell: Cell) -> Result<Piece, Error> {
        self.board.check(cell)?;
        Ok(match &self.construction {
            Construction::Quartered(square) => square.piece_at(cell),
            Construction::Peeled(peeled) => peeled.piece_at(cell),
        })
    }

    /// The roles of `cell` and of the cells to its right, as far as a precomputed pattern gives
    /// them. A role says where a cell comes in its piece, when the board is read row by row. The
    /// slice is empty if no such pattern covers `cell`.
    pub(crate) fn stamped_roles(&self, cell: Cell) -> &'static [CellRole] {
        match &self.construction {
            Construction::Quartered(square) => square.stamped_roles(cell),
            Construction::Peeled(peeled) => peeled.stamped_roles(cell),
        }
    }
}

/// An iterator over the stamps (groups of pieces) of either kind of construction.
enum Stamps<Q, P> {
    Quartered(Q),
    Peeled(P),
}

impl<'a, Q, P> Iterator for Stamps<Q, P>
where
    Q: Iterator<Item = Stamp<'a>>,
    P: Iterator<Item = Stamp<'a>>,
{
    type Item = Stamp<'a>;

    // This is not inlined, so that the caller's loop over one stamp's pieces stays small.
    #[inline(never)]
    fn next(&mut self) -> Option<Stamp<'a>> {
        match self {
            Self::Quartered(stamps) => stamps.next(),
            Self::Peeled(stamps) => stamps.next(),
        }
    }
}
