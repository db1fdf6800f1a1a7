//! The reason that a search returned no tiling, with the cells to highlight when it is shown. An
//! *obstacle* is a proved reason why there is no tiling.

use crate::memory::{OutOfMemory, with_capacity};
use crate::tromino::region::mask::{Index, Mask, Parts};
use crate::tromino::{Cell, Error, Obstacle};

pub struct Failure {
    pub error: Error,
    /// The cells that an obstacle concerns, in row-major order.
    pub cells: Vec<Cell>,
}

impl Failure {
    pub fn new(obstacle: Obstacle, cells: impl Iterator<Item = Cell> + Clone) -> Self {
        // The proof stands even if there is no memory to list its cells.
        let listed = with_capacity(cells.clone().count()).map(|mut listed| {
            listed.extend(cells);
            listed.sort_unstable();
            listed
        });
        Self { error: Error::Untileable(obstacle), cells: listed.unwrap_or_default() }
    }

    /// The failure for a set of cells that a search proved impossible to cover. The message names
    /// the first of them.
    pub fn exhausted(cells: impl Iterator<Item = Cell> + Clone) -> Self {
        let cell = cells.clone().next().expect("nothing is needed to cover no cells");
        Self::new(Obstacle::Exhausted { cell, cells: cells.clone().count() as u64 }, cells)
    }

    /// The failure for an obstacle that was found without a search, such as a connected part whose
    /// area is not a multiple of 3.
    pub fn plain(obstacle: Obstacle, mask: &Mask, parts: &Parts) -> Self {
        match obstacle {
            Obstacle::PartArea { cell, .. } => {
                let part = parts.iter().find(|part| part[0] as Index == mask.index(cell));
                Self::new(
                    obstacle,
                    part.unwrap_or_default().iter().map(|&it| mask.cell(it as Index)),
                )
            }
            Obstacle::Stranded { cell } => Self::new(obstacle, [cell].into_iter()),
            _ => Error::Untileable(obstacle).into(),
        }
    }

    /// The failure for a rectangle with at most one hole. It lists the hole if the hole's position
    /// is the cause.
    pub fn of_board(error: Error, hole: Option<Cell>) -> Self {
        use Obstacle::{FiveByFive, FiveWide, TwoWide};
        let blames_hole = matches!(error, Error::Untileable(TwoWide | FiveByFive | FiveWide));
        Self { error, cells: hole.filter(|_| blames_hole).into_iter().collect() }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { error, cells: Vec::new() }
    }
}

impl From<OutOfMemory> for Failure {
    fn from(refusal: OutOfMemory) -> Self {
        Error::from(refusal).into()
    }
}
