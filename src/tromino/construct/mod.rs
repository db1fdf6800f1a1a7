//! Tiles a rectangle with one hole or none, in constant memory and with no search that grows with it.

mod bricks;
#[cfg(all(feature = "regions", feature = "svg"))]
pub mod induction;
mod patch;
pub mod pattern;
mod peeled;
mod square;

use core::iter::FusedIterator;

use crate::tromino::{Board, Cell, Error, Piece};
use pattern::{Mark, Stamp};
use peeled::Peeled;
use square::Square;

/// A tiling of a board. It takes constant memory, whatever the board's size.
#[derive(Clone, Debug)]
pub struct Tiling {
    board: Board,
    plan: Plan,
}

/// The one description from which pieces are both listed and found.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is no allocator to box with")]
enum Plan {
    Quartered(Square),
    Peeled(Peeled),
}

impl Tiling {
    /// Tiles a board. One of side 2^M gets the classic recursive tiling.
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
        let plan = match Square::whole(board) {
            Some(square) => Plan::Quartered(square),
            None => Plan::Peeled(Peeled::new(board)),
        };
        Ok(Self { board, plan })
    }

    /// Every piece, once, in constant time each.
    pub fn pieces(&self) -> impl FusedIterator<Item = Piece> + '_ {
        let stamps = match &self.plan {
            Plan::Quartered(square) => Stamps::Quartered(square.stamps()),
            Plan::Peeled(peeled) => Stamps::Peeled(peeled.stamps()),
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
        Ok(match &self.plan {
            Plan::Quartered(square) => square.piece_at(cell),
            Plan::Peeled(peeled) => peeled.piece_at(cell),
        })
    }

    /// The marks along a row from a cell on, as far as a pattern gives them. There may be none.
    pub(crate) fn stamped_marks(&self, cell: Cell) -> &'static [Mark] {
        match &self.plan {
            Plan::Quartered(square) => square.stamped_marks(cell),
            Plan::Peeled(peeled) => peeled.stamped_marks(cell),
        }
    }
}

/// The stamps of either kind of plan.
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

    // Out of line, to keep the caller's loop over a stamp's pieces small.
    #[inline(never)]
    fn next(&mut self) -> Option<Stamp<'a>> {
        match self {
            Self::Quartered(stamps) => stamps.next(),
            Self::Peeled(stamps) => stamps.next(),
        }
    }
}
