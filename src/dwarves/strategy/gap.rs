//! Shows which final lines a strategy can still choose, for a front end that draws the game. The
//! final line is the one that must separate the black points from the white.

use super::{Phase, Strategy};
use crate::dwarves::Point;

/// The range of possible final lines that a [`Strategy`] halves with each point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gap {
    /// Where the line meets y = 0, once that is settled. Until then the range is a range of places
    /// on y = 0. From then on it is a range of directions from this point.
    pub pivot: Option<Point>,
    /// A point at the range's left end, and one at its right. Either may be just off the grid.
    pub ends: [Point; 2],
    /// How many places or directions the line can still take.
    pub choices: u64,
}

impl Gap {
    /// The range that the strategy's next point halves. The first point, at the origin, is an
    /// exception: it leaves the range as it is.
    #[must_use]
    pub fn of(strategy: &Strategy) -> Self {
        match strategy.phase {
            Phase::Axis { first, count } => {
                let ends = [first - 1, first - 1 + 2 * count].map(|x| Point { x, y: 0 });
                Self { pivot: None, ends, choices: count.into() }
            }
            Phase::TopEdge { pivot, first, count } => {
                let y = strategy.grid.side();
                let ends = [first.saturating_sub(1), y.min(first + count)].map(|x| Point { x, y });
                Self { pivot: Some(pivot), ends, choices: count.into() }
            }
            Phase::Fan(ref fan) => {
                Self { pivot: Some(fan.pivot()), ends: fan.edges(), choices: fan.choices() }
            }
        }
    }
}
