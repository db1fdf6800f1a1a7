//! Why a question about trominoes has no answer. A board is a rectangle with at most one hole, and
//! a region is any set of cells to cover. A drawing is a region given as text, and a count is the
//! computation of how many tilings there are.

use core::fmt;

use crate::tromino::{Cell, Obstacle};
use crate::{Cancelled, Size};

pub(crate) const COUNTING: &str = "rows and columns count from 1";

/// Why a question about trominoes has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A row or column is 0.
    NoSuchCell {
        /// The row that was given.
        row: u64,
        /// The column that was given.
        column: u64,
    },
    /// A cell lies outside the board.
    OffBoard {
        /// The cell at fault.
        cell: Cell,
        /// The board's size.
        size: Size,
    },
    /// A cell is the board's hole, which no piece covers.
    Hole {
        /// The cell at fault.
        cell: Cell,
    },
    /// Three cells do not form an L.
    NotAnL {
        /// The cells as they were given.
        cells: [Cell; 3],
    },
    /// The board is valid, but has no tiling.
    Untileable(Obstacle),
    /// The board has more cells than a picture may show.
    TooLargeToDraw {
        /// The board's size.
        size: Size,
        /// The limit, in cells.
        most: u64,
    },
    /// The search reached its limit, with neither a tiling nor a proof that there is none.
    Undecided {
        /// The limit, in steps.
        limit: u64,
    },
    /// The rectangle around a region has too many cells.
    RegionTooLarge {
        /// The rectangle's size.
        size: Size,
        /// The most cells that it may have.
        most: u64,
    },
    /// The system refused some memory.
    OutOfMemory {
        /// The bytes that were asked for.
        needed: u64,
    },
    /// A count needs more memory than its limit.
    MemoryLimit {
        /// A lower bound on the bytes that the count needs, or `u64::MAX` if that overflows.
        needed: u64,
        /// The limit, in bytes.
        limit: u64,
        /// Whether the search for a tiling ran out of steps, so that the count may well be 0.
        is_undecided: bool,
    },
    /// The caller stopped a count or a search.
    Cancelled,
    /// A cell is inside a region's rectangle, but not in the region.
    Outside {
        /// The cell at fault.
        cell: Cell,
    },
    /// The steps of the proof by induction were requested for a board that is not a square of side
    /// 2^M with one hole.
    NoInduction,
    /// A drawing or a list of cells contains no cell to cover.
    NoCell,
    /// It is unclear whether the `#` characters of a drawing are its cells or the walls around
    /// them.
    UnclearWalls {
        /// The character that stands for a cell if `#` is a wall.
        floor: char,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchCell { row, column } => {
                write!(f, "there is no cell {row},{column}: {COUNTING}")
            }
            Self::OffBoard { cell, size } => write!(f, "cell {cell} is off the {size} board"),
            Self::Hole { cell } => write!(f, "cell {cell} is the hole"),
            Self::NotAnL { cells: [a, b, c] } => {
                write!(f, "cells {a} and {b} and {c} do not form an L")
            }
            Self::Untileable(obstacle) => write!(f, "the board cannot be tiled: {obstacle}"),
            Self::TooLargeToDraw { size, most } => {
                let (cells, side) = (size.area(), most.isqrt());
                write!(
                    f,
                    "{size} has {cells} cells, and a picture takes at most {most}, as in {side}x{side}"
                )
            }
            Self::Undecided { limit } => write!(
                f,
                "undecided: the search reached its limit of {limit} steps, \
                 with neither a tiling nor a proof that there is none"
            ),
            Self::RegionTooLarge { size, most } => write!(
                f,
                "{size} is past the limit of {most} cells for a drawing, several holes or a count"
            ),
            Self::OutOfMemory { needed } => {
                write!(f, "the system refused the {needed} bytes that this board needs")
            }
            Self::MemoryLimit { needed, limit, .. } => {
                write!(
                    f,
                    "counting needs at least {needed} bytes of memory, and the limit is {limit}"
                )
            }
            Self::Cancelled => f.write_str("the work was cancelled"),
            Self::Outside { cell } => write!(f, "cell {cell} is not part of the region"),
            Self::NoInduction => {
                f.write_str("the induction's steps need a square of side 2^M with one hole")
            }
            Self::NoCell => f.write_str("the drawing has no cell"),
            Self::UnclearWalls { floor } => {
                write!(
                    f,
                    "each # of the drawing may be a cell, or a wall with {floor:?} for the cells"
                )
            }
        }
    }
}

impl core::error::Error for Error {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        if let Self::Untileable(obstacle) = self { Some(obstacle) } else { None }
    }
}

impl From<Cancelled> for Error {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}
