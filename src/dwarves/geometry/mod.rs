//! Points, lines and colours, and what can be wrong with them.

mod error;
mod shapes;

pub use error::Error;
pub use shapes::{Colour, Grid, Line, Point};

impl Grid {
    /// The grid of a side.
    ///
    /// # Errors
    /// [`Error::GridSide`] unless the side is from 1 to 10^9.
    pub const fn new(side: u32) -> Result<Self, Error> {
        if side == 0 || side > Self::CONTEST.side {
            return Err(Error::GridSide { side });
        }
        Ok(Self { side })
    }

    pub(crate) fn check(self, point: Point) -> Result<(), Error> {
        if point.x.max(point.y) > self.side {
            Err(Error::PastGrid { point, grid: self })
        } else {
            Ok(())
        }
    }
}

impl Point {
    /// The point at these coordinates.
    ///
    /// # Errors
    /// [`Error::OffGrid`] unless both are from 0 to 10^9.
    pub const fn new(x: i64, y: i64) -> Result<Self, Error> {
        let side = Grid::CONTEST.side as i64;
        if x < 0 || y < 0 || x > side || y > side {
            return Err(Error::OffGrid { x, y });
        }
        Ok(Self { x: x as u32, y: y as u32 })
    }
}

impl Line {
    /// The line that runs from one point through another.
    ///
    /// # Errors
    /// [`Error::NoLine`] if they are the same point.
    pub fn new(from: Point, to: Point) -> Result<Self, Error> {
        if from == to { Err(Error::NoLine { point: from }) } else { Ok(Self { from, to }) }
    }
}
