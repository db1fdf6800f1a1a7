//! The proof that a square of side 2^M, less any one cell, can be tiled, level by level.

use core::fmt;

use super::square::Square;
use crate::tromino::{Board, Cell, Error, Piece, Region};
use crate::{Picture, tromino::render::svg};

/// The classic tiling of a square of side 2^M with one hole, in the order of its proof.
///
/// Level 1 is the piece in the centre, which leaves four quarters that each lack one cell. Level
/// 2 is the pieces in their centres, and so on. Level M fills the 2×2 boards.
///
/// ```
/// use presolved::Size;
/// use presolved::tromino::{Board, Cell, Tiling};
/// use presolved::internal::tromino::Induction;
///
/// let board = Board::new(Size::new(8, 8).unwrap(), Some(Cell::new(1, 1)?))?;
/// let (induction, tiling) = (Induction::new(&board.into())?, Tiling::new(board)?);
/// assert_eq!(induction.levels(), 3);
/// assert_eq!(induction.level(tiling.piece_at(Cell::new(5, 5)?)?), Some(1));
/// # Ok::<(), presolved::tromino::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Induction {
    pub(crate) board: Board,
    square: Square,
}

impl Induction {
    /// Prepares the steps of the proof for a region.
    ///
    /// # Errors
    /// [`Error::NoInduction`] unless the region is a square of side 2^M with one hole.
    pub fn new(region: &Region) -> Result<Self, Error> {
        let board = region.board().ok_or(Error::NoInduction)?;
        Ok(Self { board, square: Square::whole(board).ok_or(Error::NoInduction)? })
    }

    /// M, which is the number of levels.
    #[must_use]
    pub const fn levels(self) -> u32 {
        self.board.size.rows().ilog2()
    }

    /// The level at which a piece is placed, from 1 to M, if it is in the tiling.
    #[must_use]
    pub fn level(self, piece: Piece) -> Option<u32> {
        let [cell, ..] = piece.cells();
        // The centre of a board of side 2^k is just below a row whose number is an odd multiple of
        // 2^(k − 1). That is the central piece's upper row, so its trailing zeros give k − 1, and
        // the level is M − (k − 1).
        (self.piece_at(cell)? == piece).then(|| self.levels() - piece.origin.row.trailing_zeros())
    }

    /// What happens at a level, in two sentences. Level 0 is the empty board, and a level past M
    /// is taken as M.
    pub fn explain(self, level: u32) -> impl fmt::Display {
        let level = level.min(self.levels());
        Explanation { level, side: 1 << (self.levels() - level) }
    }

    /// Draws the whole proof, with a panel and an explanation for each level.
    ///
    /// # Errors
    /// [`Error::TooLargeToDraw`].
    pub fn picture(self) -> Result<Picture<'static>, Error> {
        svg::steps::picture(self)
    }

    pub(crate) fn piece_at(self, cell: Cell) -> Option<Piece> {
        self.board.check(cell).ok().map(|()| self.square.piece_at(cell))
    }
}

struct Explanation {
    level: u32,
    /// The side, in cells, of the smaller boards that remain after this level.
    side: u64,
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { level, side } = *self;
        let (whole, boards) = (2 * u128::from(side), 1_u128 << (2 * level));
        match (level, side) {
            (0, 1) => f.write_str("The 1×1 board is all hole. It needs no piece."),
            (0, _) => write!(f, "The {side}×{side} board lacks one cell. Cover all the others."),
            (_, 1) => f.write_str(
                "A 2×2 board that lacks one cell has the shape of a piece. \
                 So one piece fills it, and the tiling is complete.",
            ),
            _ => write!(
                f,
                "Cut {} {whole}×{whole} board into quarters, and put a piece in the centre, \
                 on the three quarters that lack no cell. \
                 Now there are {boards} boards of {side}×{side}, and each lacks one cell.",
                if level == 1 { "the" } else { "each" }
            ),
        }
    }
}
