//! Points, lines and colours, in exact integer arithmetic.

mod error;

use core::fmt;

pub use error::Error;

/// The square of points whose coordinates run from 0 to its side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    side: u32,
}

impl Grid {
    /// The contest's grid, of side 10^9. It is also the largest.
    pub const CONTEST: Self = Self { side: 1_000_000_000 };

    /// The grid whose coordinates run from 0 to `side`.
    ///
    /// # Errors
    /// [`Error::GridSide`] unless the side is from 1 to 10^9.
    pub const fn new(side: u32) -> Result<Self, Error> {
        if side == 0 || side > Self::CONTEST.side {
            return Err(Error::GridSide { side });
        }
        Ok(Self { side })
    }

    /// The largest coordinate.
    #[must_use]
    pub const fn side(self) -> u32 {
        self.side
    }

    /// The point at these coordinates, if it is on this grid.
    pub(crate) const fn point(self, x: i64, y: i64) -> Result<Point, Error> {
        let side = self.side as i64;
        if x < 0 || y < 0 || x > side || y > side {
            return Err(Error::OffGrid { x, y, grid: self });
        }
        Ok(Point { x: x as u32, y: y as u32 })
    }
}

/// The colour that a point is given. In the puzzle, it is the colour of the hat of the dwarf who
/// stands on that point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// It displays as `black`.
    Black,
    /// It displays as `white`.
    White,
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Black => "black",
            Self::White => "white",
        })
    }
}

/// A point of the contest's grid. It displays as `(x, y)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Point {
    pub(crate) x: u32,
    pub(crate) y: u32,
}

impl Point {
    /// The point at these coordinates.
    ///
    /// # Errors
    /// [`Error::OffGrid`] unless both are from 0 to 10^9.
    pub const fn new(x: i64, y: i64) -> Result<Self, Error> {
        Grid::CONTEST.point(x, y)
    }

    /// The first coordinate.
    #[must_use]
    pub const fn x(self) -> u32 {
        self.x
    }

    /// The second coordinate.
    #[must_use]
    pub const fn y(self) -> u32 {
        self.y
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// The line through two different points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    pub(crate) from: Point,
    pub(crate) to: Point,
}

impl Line {
    /// The line that runs from one point through another.
    ///
    /// # Errors
    /// [`Error::NoLine`] if they are the same point.
    pub fn new(from: Point, to: Point) -> Result<Self, Error> {
        if from == to { Err(Error::NoLine { point: from }) } else { Ok(Self { from, to }) }
    }

    /// The two points that give the line.
    #[must_use]
    pub const fn points(self) -> [Point; 2] {
        [self.from, self.to]
    }

    /// A cross product that tells which side of the line a point is on. It is positive on the
    /// line's left, negative on its right, and 0 on the line. Its magnitude is the point's distance
    /// from the line, times the distance between the line's two points.
    #[must_use]
    pub fn cross(self, point: Point) -> i64 {
        let arm = |to: Point| {
            (i64::from(to.x) - i64::from(self.from.x), i64::from(to.y) - i64::from(self.from.y))
        };
        let (along, out) = (arm(self.to), arm(point));
        along.0 * out.1 - along.1 * out.0
    }
}
