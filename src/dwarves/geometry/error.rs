//! What can be wrong in a game of dwarves. A player names points on a grid, each point is coloured
//! black or white, and the player then gives a line that must separate the two colours.

use core::fmt;

use crate::dwarves::{Colour, Grid, Point};

/// What can be wrong in a game of dwarves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A grid's side is 0, or larger than the contest's 10^9.
    GridSide {
        /// The side that was given.
        side: u32,
    },
    /// The number of points is 0, or more than the strategy guarantees.
    PointCount {
        /// The number that was asked for.
        points: u32,
        /// The most points that the strategy guarantees on the grid.
        most: u32,
    },
    /// A point is outside the grid.
    OffGrid {
        /// The first coordinate.
        x: i64,
        /// The second coordinate.
        y: i64,
        /// The grid that the point is outside.
        grid: Grid,
    },
    /// The two points that should give a line are the same point.
    NoLine {
        /// That point.
        point: Point,
    },
    /// A point is named twice.
    Repeated {
        /// That point.
        point: Point,
    },
    /// The line runs through a named point.
    Touches {
        /// That point.
        point: Point,
    },
    /// The line has points of both colours on one side.
    Mixes {
        /// A black point on that side.
        black: Point,
        /// A white point on that side.
        white: Point,
    },
    /// The line has points of one colour on both sides.
    Splits {
        /// Their colour.
        colour: Colour,
        /// One point from each side of the line.
        points: [Point; 2],
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let largest = Grid::CONTEST.side();
        match self {
            Self::GridSide { side } => {
                write!(f, "a grid's side is from 1 to {largest}, not {side}")
            }
            Self::PointCount { points, most } => {
                write!(f, "the strategy guarantees from 1 to {most} points, not {points}")
            }
            Self::OffGrid { x, y, grid } => {
                write!(f, "({x}, {y}) is off the grid: coordinates run from 0 to {}", grid.side())
            }
            Self::NoLine { point } => {
                write!(f, "a line needs two different points, and both are {point}")
            }
            Self::Repeated { point } => write!(f, "{point} is named twice"),
            Self::Touches { point } => write!(f, "the line runs through the named point {point}"),
            Self::Mixes { black, white } => {
                write!(f, "black {black} and white {white} are on the same side of the line")
            }
            Self::Splits { colour, points: [one, other] } => {
                write!(f, "{one} and {other} are both {colour}, but the line parts them")
            }
        }
    }
}

impl core::error::Error for Error {}
