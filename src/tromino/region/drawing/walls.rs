//! Much of the world draws walls with `#`. This finds the drawings that may be meant so.

use super::sheet::Sheet;
use super::{CELL, NO_CELL};
use crate::tromino::region::mask::Mask;
use crate::tromino::{Cell, Error, Region};

/// The steps of the search that asks whether the floor has a tiling. They take a tenth of a second.
const SEARCH_STEPS: u64 = 100_000;

/// The places of a drawing that would be its cells if each `#` were a wall.
#[derive(Clone, Debug)]
pub struct Floor {
    /// A dot, or a space in a drawing that has none.
    pub mark: char,
    region: Region,
    /// Whether `#` runs all around it.
    is_enclosed: bool,
    /// Whether at most an eighth of the marks are `#`, like furniture in a room.
    has_few_walls: bool,
}

impl Floor {
    /// `None` if there is too little of it. A few dots are holes in a board, whatever their shape.
    pub fn new(sheet: &Sheet<'_>) -> Result<Option<Self>, Error> {
        let places = || sheet.marks().map(|mark| (sheet.cell(mark), mark.character));
        let (size, has_dots) = (sheet.size(), places().any(|(_, mark)| mark == NO_CELL));
        let (mut mask, mut walls, mut is_enclosed) = (Mask::new(size, |_| false)?, 0, true);
        let mut last: Option<(Cell, char)> = None;
        for (cell, mark) in places() {
            let left = last.filter(|(left, _)| left.row == cell.row);
            if mark == NO_CELL {
                mask.insert(cell);
            } else if let Some((left, _)) = left.filter(|_| !has_dots) {
                (left.column + 1..cell.column)
                    .for_each(|column| mask.insert(Cell { column, ..cell }));
            }
            // A row that starts here, and the one that has ended, need a wall at that end.
            is_enclosed &= left.is_some() || mark == CELL && last.is_none_or(|it| it.1 == CELL);
            walls += usize::from(mark == CELL);
            last = Some((cell, mark));
        }
        let floor = mask.indices().count();
        if 3 * floor < walls {
            return Ok(None);
        }
        is_enclosed &= mask.indices().all(|it| (2..size.rows()).contains(&mask.cell(it).row));
        // Blanks that no wall encloses are the outside of a shape.
        Ok((has_dots || is_enclosed).then(|| Self {
            mark: if has_dots { NO_CELL } else { ' ' },
            region: Region::from_mask(mask),
            is_enclosed,
            has_few_walls: floor >= 7 * walls,
        }))
    }

    /// Whether this is as likely to be the region as `cells`, which are the `#` less the holes.
    pub fn may_be_meant(&self, cells: &Region, holes: &[Cell]) -> bool {
        let has_tiling = || {
            let floor = self.region.clone().without(holes.iter().copied());
            floor.is_ok_and(|floor| floor.decide(SEARCH_STEPS).tiling().is_ok())
        };
        let cells_have_none =
            || matches!(cells.decide(Region::SEARCH_LIMIT).tiling(), Err(Error::Untileable(_)));
        match self.is_enclosed {
            true => cells_have_none(),
            false => has_tiling() && (self.has_few_walls || cells_have_none()),
        }
    }
}
