//! What can be wrong with a tiling that can be read.

use std::fmt;

use crate::tromino::{Cell, Error, Piece};

/// What is wrong with a contestant's tiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// A piece is not L-shaped, or lies on a cell that is not to be covered.
    Misplaced(Error),
    /// A piece lies on an earlier one. Either may be the one that is out of place.
    Overlap {
        /// A cell that they share.
        cell: Cell,
        /// The earlier piece and its line, unless it is more than 90,000 pieces back or hundreds of
        /// blank lines in a row lie between the two.
        earlier: Option<(Piece, u64)>,
    },
    /// The list of pieces ends too soon.
    Uncovered {
        /// The first cell that no piece covers.
        cell: Cell,
        /// How many pieces there are.
        placed: u64,
        /// How many a tiling has.
        pieces: u64,
    },
    /// A grid has 0 or −1 on a cell that is to be covered.
    Unnumbered {
        /// The cell.
        cell: Cell,
    },
    /// A grid has a number on a fourth cell.
    TooManyCells {
        /// The piece's number.
        number: u64,
        /// The fourth cell.
        cell: Cell,
    },
    /// A grid has a number on only one or two cells in three rows.
    TooFewCells {
        /// The piece's number.
        number: u64,
        /// Its first cell.
        cell: Cell,
    },
}

impl Fault {
    /// The one cell at which the fault shows, if there is one. It may be off the board.
    #[must_use]
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Misplaced(
                Error::OffBoard { cell, .. } | Error::Hole { cell } | Error::Outside { cell },
            )
            | Self::Overlap { cell, .. }
            | Self::Uncovered { cell, .. }
            | Self::Unnumbered { cell }
            | Self::TooManyCells { cell, .. }
            | Self::TooFewCells { cell, .. } => Some(cell),
            Self::Misplaced(_) => None,
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Misplaced(error)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Misplaced(error) => error.fmt(f),
            Self::Overlap { cell, earlier } => {
                write!(f, "the piece overlaps an earlier one at cell {cell}; either it or ")?;
                match earlier.map(|(piece, line)| (piece.cells(), line)) {
                    Some(([a, b, c], line)) => write!(f, "the piece on line {line} ({a} {b} {c})"),
                    None => f.write_str("that one"),
                }?;
                f.write_str(" is misplaced")
            }
            Self::Uncovered { cell, placed, pieces } => write!(
                f,
                "cell {cell} is uncovered: the output ends after {placed} of {pieces} pieces"
            ),
            Self::Unnumbered { cell } => {
                write!(f, "cell {cell} is uncovered: pieces are numbered from 1")
            }
            Self::TooManyCells { number, cell } => {
                write!(f, "piece {number} has a fourth cell, at {cell}")
            }
            Self::TooFewCells { number, cell } => {
                write!(f, "piece {number} has fewer than three cells around {cell}")
            }
        }
    }
}
