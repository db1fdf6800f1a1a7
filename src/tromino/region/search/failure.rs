//! Why a search has no tiling to give, with the cells to show for it.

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

    /// For cells that no pieces can cover. The reason names the first.
    pub fn exhausted(cells: impl Iterator<Item = Cell> + Clone) -> Self {
        let cell = cells.clone().next().expect("nothing is needed to cover no cells");
        Self::new(Obstacle::Exhausted { cell, cells: cells.clone().count() as u64 }, cells)
    }

    /// For an obstacle that shows at a glance.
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

    /// For a rectangle with one hole or none.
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
