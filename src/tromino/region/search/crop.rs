//! Some cells of a mask, as a mask of their own, so that work on them does not cost the whole.

use crate::tromino::region::mask::{Index, Mask, bounds};
use crate::tromino::{Cell, Error};

pub struct Crop {
    pub mask: Mask,
    /// The rows and columns of the whole that come before it.
    pub above: u64,
    pub left: u64,
}

impl Crop {
    /// `None` if there are no cells.
    pub fn new(
        whole: &Mask,
        indices: impl Iterator<Item = Index> + Clone,
    ) -> Result<Option<Self>, Error> {
        let cells = indices.map(|index| whole.cell(index));
        let Some((first, size)) = bounds(cells.clone()) else { return Ok(None) };
        let (above, left) = (first.row - 1, first.column - 1);
        let mut mask = Mask::new(size, |_| false)?;
        cells.for_each(|it| mask.insert(Cell { row: it.row - above, column: it.column - left }));
        Ok(Some(Self { mask, above, left }))
    }

    /// The cell of the whole that is at one of this mask's places, or on its border.
    pub fn cell(&self, index: Index) -> Cell {
        self.mask.cell(index).moved(self.above, self.left)
    }
}
