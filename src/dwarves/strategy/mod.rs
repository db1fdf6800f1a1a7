//! Names points so that one line always separates their colours.

#[cfg(feature = "std")]
mod fan;
#[cfg(feature = "std")]
pub mod gap;

/// A fan is a binary search over the final line's direction, in `fan/mod.rs`. That code allocates,
/// so without `std` this stand-in takes its place. The stand-in never starts a search.
#[cfg(not(feature = "std"))]
mod fan {
    use super::{Grid, Point};

    pub fn guarantee(_: Grid) -> u32 {
        0
    }

    pub fn start_if_needed(_: Grid, _: Point, _: u32) -> Option<Fan> {
        None
    }

    #[derive(Clone, Debug)]
    pub enum Fan {}

    impl Fan {
        pub fn pivot(&self) -> Point {
            match *self {}
        }

        pub fn middle(&self) -> Point {
            match *self {}
        }

        pub fn halve(&mut self, _: bool, _: u32) {
            match *self {}
        }
    }
}

use super::{Colour, Error, Grid, Line, Point};

/// What the strategy does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The strategy names this point, and waits for its colour in [`Strategy::observe`].
    Name(Point),
    /// The strategy has named every point, and this line separates their colours.
    Draw(Line),
}

/// A strategy that wins against any colours, as a state machine with no I/O.
///
/// The origin is named first, and its colour is the *left* colour. From then on the strategy keeps
/// a range of lines, each of which has the points of that colour on its left and the others on its
/// right. It names a point that halves the range, and keeps the half that the point's colour
/// allows. First it narrows down the *pivot*, where the line meets y = 0, and then the line's
/// direction.
#[derive(Clone, Debug)]
pub struct Strategy {
    grid: Grid,
    /// How many points are still to be observed.
    remaining: u32,
    left_colour: Option<Colour>,
    phase: Phase,
}

#[derive(Clone, Debug)]
enum Phase {
    /// The pivot is at one of `count` consecutive odd values of x, starting at `first`. The points
    /// that are named have even x, so none of them can be the pivot.
    Axis { first: u32, count: u32 },
    /// The line meets the grid's top edge at one of `count` consecutive values of x, starting at
    /// `first`. None of those points has been named.
    TopEdge { pivot: Point, first: u32, count: u32 },
    /// The line has one of a range of directions from the pivot, which is called a fan. A direction
    /// may lead to any grid point, so there are more candidates than on the top edge.
    Fan(fan::Fan),
}

impl Strategy {
    /// The most points that the strategy guarantees on a grid. On the contest's grid that is 87
    /// with the `std` feature, and 57 without.
    #[must_use]
    pub fn guarantee(grid: Grid) -> u32 {
        let directions = top_edge_points(grid).max(fan::guarantee(grid));
        1 + pivots(grid).ilog2() + directions
    }

    /// Starts a game of this many points.
    ///
    /// # Errors
    /// [`Error::PointCount`] unless `points` is from 1 to the [guarantee](Self::guarantee).
    pub fn new(grid: Grid, points: u32) -> Result<Self, Error> {
        let most = Self::guarantee(grid);
        if !(1..=most).contains(&points) {
            return Err(Error::PointCount { points, most });
        }
        let phase = Phase::Axis { first: 1, count: pivots(grid) };
        Ok(Self { grid, remaining: points, left_colour: None, phase })
    }

    /// The next point, or the final line. It stays the same until a colour is observed.
    #[must_use]
    pub fn step(&self) -> Step {
        let top = self.grid.side();
        let (pivot, middle) = match self.phase {
            _ if self.left_colour.is_none() => return Step::Name(Point { x: 0, y: 0 }),
            Phase::Axis { first, count } if self.remaining > 0 => {
                return Step::Name(Point { x: first + count / 2 * 2 - 1, y: 0 });
            }
            Phase::Axis { first, .. } => (Point { x: first, y: 0 }, Point { x: first, y: top }),
            Phase::TopEdge { pivot, first, count } => {
                (pivot, Point { x: first + count / 2, y: top })
            }
            Phase::Fan(ref fan) => (fan.pivot(), fan.middle()),
        };
        match self.remaining {
            0 => Step::Draw(Line { from: pivot, to: middle }),
            _ => Step::Name(middle),
        }
    }

    /// Takes the colour of the point that [`step`](Self::step) names. After the last point it
    /// does nothing.
    pub fn observe(&mut self, colour: Colour) {
        let Some(remaining) = self.remaining.checked_sub(1) else { return };
        self.remaining = remaining;
        match self.left_colour {
            None => self.left_colour = Some(colour),
            Some(left) => self.halve(colour == left),
        }
        if let Phase::Axis { first, count } = self.phase
            && count == 1
        {
            self.phase = self.directions_from(Point { x: first, y: 0 });
        }
    }

    fn halve(&mut self, is_left: bool) {
        match &mut self.phase {
            Phase::Axis { first, count } => {
                *count /= 2;
                *first += if is_left { 2 * *count } else { 0 };
            }
            Phase::TopEdge { first, count, .. } if is_left => {
                *first += *count / 2 + 1;
                *count = (*count - 1) / 2;
            }
            Phase::TopEdge { count, .. } => *count /= 2,
            Phase::Fan(fan) => fan.halve(is_left, self.remaining),
        }
    }

    /// The phase that follows once the pivot is fixed. Halving the top edge needs no counting of
    /// directions, so the slower fan is used only if the top edge has too few points.
    fn directions_from(&self, pivot: Point) -> Phase {
        let top_edge = Phase::TopEdge { pivot, first: 0, count: self.grid.side() + 1 };
        fan::start_if_needed(self.grid, pivot, self.remaining).map_or(top_edge, Phase::Fan)
    }
}

/// How many odd values of x are candidates for the pivot. It is a power of two, so that every
/// halving is exact.
fn pivots(grid: Grid) -> u32 {
    1 << grid.side().div_ceil(2).ilog2()
}

fn top_edge_points(grid: Grid) -> u32 {
    points_within(u64::from(grid.side()) + 1)
}

/// How many points a binary search over this many candidates can name, while it leaves one
/// candidate unnamed for the final line. k points need 2^(k+1) − 1 candidates.
fn points_within(candidates: u64) -> u32 {
    (candidates + 1).ilog2().saturating_sub(1)
}
