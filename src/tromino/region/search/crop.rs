//! Copies one connected part of a mask (a set of cells) into a mask of its own.

use crate::Size;
use crate::tromino::region::layout::Layout;
use crate::tromino::region::mask::{Index, Mask, Placement, bounds};
use crate::tromino::{Cell, Error, Piece};

/// A connected part in a mask of its own, so that the cost of working on it does not depend on the
/// size of the whole mask. The part is rotated or reflected into a canonical orientation, so that
/// all its rotations and reflections are searched alike and give the same reason for having no
/// tiling.
pub struct Crop {
    pub mask: Mask,
    position: Position,
}

/// Where a crop lies in the whole mask, and how it is oriented there.
#[derive(Clone, Copy)]
struct Position {
    /// The top left cell of the part's bounding rectangle, in the whole mask.
    first: Cell,
    size: Size,
    is_transposed: bool,
    flips_rows: bool,
    flips_columns: bool,
}

impl Crop {
    pub fn new(whole: &Mask, part: &[u32]) -> Result<Self, Error> {
        let cells = part.iter().map(|&index| whole.cell(index as Index));
        let (first, size) = bounds(cells.clone()).expect("a part has a cell");
        // Other parts may reach into the bounding rectangle, so copy only this part's cells into
        // `own`.
        let inside = |it: Cell| Cell { row: it.row - first.row, column: it.column - first.column };
        let mut own = Mask::new(size, |_| false)?;
        cells.for_each(|cell| own.insert(inside(cell).moved(1, 1)));
        let has = |position: Position, cell| {
            own.has(own.index(inside(position.in_whole(cell)).moved(1, 1)))
        };
        let occupancy = |at: Position| Cell::all(at.crop_size()).map(move |cell| has(at, cell));
        let positions = (0..8).map(|bits| {
            let [is_transposed, flips_rows, flips_columns] = [4, 2, 1].map(|bit| bits & bit != 0);
            Position { first, size, is_transposed, flips_rows, flips_columns }
        });
        // Among the orientations that are no wider than they are tall, choose the one whose cells
        // come earliest in row-major order.
        let position = positions
            .filter(|it| it.crop_size().columns() <= it.crop_size().rows())
            .min_by(|&one, &other| occupancy(other).cmp(occupancy(one)))
            .expect("one side is the shorter");
        Ok(Self { mask: Mask::new(position.crop_size(), |cell| has(position, cell))?, position })
    }

    /// Converts an index in the cropped mask to the corresponding cell of the whole mask.
    pub fn cell(&self, index: Index) -> Cell {
        self.position.in_whole(self.mask.cell(index))
    }

    /// Converts pieces from the cropped mask to the whole mask, and places them in its layout.
    pub fn place(&self, placements: impl IntoIterator<Item = Placement>, layout: &mut Layout) {
        for placement in placements {
            let cells = self.mask.cells_of(placement).map(|index| self.cell(index));
            layout.place_piece(Piece::new(cells).expect("a turned L is an L"));
        }
    }
}

impl Position {
    fn crop_size(self) -> Size {
        if self.is_transposed { self.size.transposed() } else { self.size }
    }

    fn in_whole(self, cell: Cell) -> Cell {
        let Cell { row, column } = if self.is_transposed { cell.transposed() } else { cell };
        self.first.moved(
            if self.flips_rows { self.size.rows() - row } else { row - 1 },
            if self.flips_columns { self.size.columns() - column } else { column - 1 },
        )
    }
}
