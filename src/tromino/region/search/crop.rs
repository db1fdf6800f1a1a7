//! One part of a mask, as a mask of its own.

use crate::Size;
use crate::tromino::region::layout::Layout;
use crate::tromino::region::mask::{Index, Mask, Placement, bounds};
use crate::tromino::{Cell, Error, Piece};

/// Work on it does not cost the whole mask. It is turned to a standard position, so that a part
/// and its reflections are searched alike, and get the same reason.
pub struct Crop {
    pub mask: Mask,
    position: Position,
}

/// Where a crop lies in the whole.
#[derive(Clone, Copy)]
struct Position {
    /// The rectangle around the part, in the whole.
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
        // Other parts may reach into the rectangle.
        let inside = |it: Cell| Cell { row: it.row - first.row, column: it.column - first.column };
        let mut own = Mask::new(size, |_| false)?;
        cells.for_each(|cell| own.insert(inside(cell).moved(1, 1)));
        let has = |position: Position, cell| {
            own.has(own.index(inside(position.in_whole(cell)).moved(1, 1)))
        };
        let marks = |at: Position| Cell::all(at.crop_size()).map(move |cell| has(at, cell));
        let positions = (0..8).map(|bits| {
            let [is_transposed, flips_rows, flips_columns] = [4, 2, 1].map(|bit| bits & bit != 0);
            Position { first, size, is_transposed, flips_rows, flips_columns }
        });
        // Of the positions that are no wider than tall, the one whose cells come earliest.
        let position = positions
            .filter(|it| it.crop_size().columns() <= it.crop_size().rows())
            .min_by(|&one, &other| marks(other).cmp(marks(one)))
            .expect("one side is the shorter");
        Ok(Self { mask: Mask::new(position.crop_size(), |cell| has(position, cell))?, position })
    }

    /// The cell of the whole that is at one of this mask's cells.
    pub fn cell(&self, index: Index) -> Cell {
        self.position.in_whole(self.mask.cell(index))
    }

    /// Lays some of this mask's pieces on the whole.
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
