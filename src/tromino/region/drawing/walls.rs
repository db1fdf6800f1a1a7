//! By default `#` is a cell, but many people draw walls with it. This module detects the drawings
//! that may be meant that way, so that they can be rejected as ambiguous. A drawing's *floor* is
//! the set of squares that would be its cells if each `#` were a wall. A *mark* is the label on one
//! square.

use super::{CELL, Grid};
use crate::Cancelled;
use crate::progress::Progress;
use crate::tromino::{Cell, Decision, Error, Region};

/// The limit on the steps of the search for a tiling of the floor. This many steps take about a
/// tenth of a second.
const SEARCH_STEPS: u64 = 100_000;

/// The squares of a drawing that would be its cells if each `#` were a wall.
#[derive(Clone, Debug)]
pub struct Floor {
    /// The character that the floor is drawn with: a dot, or a space if the drawing has no dots.
    pub mark: char,
    region: Region,
    /// Whether `#` surrounds the floor on all sides.
    pub is_enclosed: bool,
    /// Whether at most an eighth of the marks are `#`, like furniture in a room.
    has_few_walls: bool,
}

impl Floor {
    /// Finds the floor of a drawing. Returns `None` if the floor has fewer than a third as many
    /// squares as the walls, because a few dots are holes in a board, whatever their shape. It also
    /// returns `None` if the floor is drawn with blanks that the walls do not enclose.
    pub fn new(grid: &Grid<'_>) -> Result<Option<Self>, Error> {
        let walls = grid.marks().filter(|&mark| mark == CELL).count();
        let has_dots = grid.marks().count() > walls;
        let (mut mask, mut is_enclosed) = (grid.mask(|mark| mark != CELL, false)?, true);
        for (marks, row) in grid.rows.iter().zip(1..) {
            let filled = || marks.iter().zip(1..).filter(|(mark, _)| !mark.is_empty());
            is_enclosed &= filled().take(1).chain(filled().last()).all(|(&mark, _)| mark == CELL);
            for (left, right) in filled().zip(filled().skip(1)).take_while(|_| !has_dots) {
                (left.1 + 1..right.1).for_each(|column| mask.insert(Cell { row, column }));
            }
        }
        let floor = mask.indices().count();
        if 3 * floor < walls {
            return Ok(None);
        }
        is_enclosed &=
            mask.indices().all(|it| (2..mask.size().rows()).contains(&mask.cell(it).row));
        // Blanks that no wall encloses are the outside of a shape.
        Ok((has_dots || is_enclosed).then(|| Self {
            mark: if has_dots { '.' } else { ' ' },
            region: Region::from_mask(mask),
            is_enclosed,
            has_few_walls: floor >= 7 * walls,
        }))
    }

    /// Whether the user may have meant the floor as the region, and not `cells`, which are the `#`
    /// squares without the holes. The floor must be enclosed or have a tiling. In addition, either
    /// `cells` must have no tiling, or the floor must be unenclosed and have few `#`.
    pub fn may_be_meant(
        &self,
        cells: &Region,
        holes: &[Cell],
        progress: &mut Progress<'_>,
    ) -> Result<bool, Cancelled> {
        let mut decide =
            |region: &Region, steps| region.decide_with_progress(steps, &mut *progress);
        let is_plausible = match self.region.clone().without(holes.iter().copied()) {
            Ok(floor) if !self.is_enclosed => decide(&floor, SEARCH_STEPS)?.tiling().is_ok(),
            _ => self.is_enclosed,
        };
        let is_untileable = |it: Decision| matches!(it.tiling(), Err(Error::Untileable(_)));
        let is_room = self.has_few_walls && !self.is_enclosed;
        Ok(is_plausible && (is_room || is_untileable(decide(cells, Region::SEARCH_LIMIT)?)))
    }
}
