//! The classic tiling of a square of side 2^M that lacks one cell.
//!
//! A piece in the centre takes a cell from each quarter that lacks none. Then all four quarters
//! are smaller squares that lack one cell.

use core::{iter, slice};

use super::piece::{BOTTOM_RIGHT, Corner, Offset, Piece, Stamp};
use super::{Board, Cell};

/// A square of side `1 << order`, less one cell. Its top left is a multiple of that side away
/// from the board's, so the bits of a cell's coordinates spell out its quarters.
#[derive(Clone, Copy, Debug)]
pub struct Square {
    order: u32,
    lacks: Cell,
}

/// Squares of this order that lack a corner are listed from `PATTERNS`.
const PATTERN_ORDER: u32 = 4;
const PATTERN_PIECES: usize = (1 << (2 * PATTERN_ORDER)) / 3;

static PATTERNS: [[Offset; PATTERN_PIECES]; 4] = [pattern(0), pattern(1), pattern(2), pattern(3)];
static SINGLES: [Offset; 4] = [single(0), single(1), single(2), single(3)];

/// Each order below the largest leaves three quarters waiting.
const MOST_WAITING: usize = 3 * u64::BITS as usize;

impl Square {
    /// The board itself, if it is such a square.
    pub fn whole(board: Board) -> Option<Self> {
        let side = board.size.rows();
        let lacks = board.hole.filter(|_| side == board.size.columns() && side.is_power_of_two());
        lacks.map(|lacks| Self { order: side.ilog2(), lacks })
    }

    /// The piece on a cell of the square, other than the one it lacks.
    #[inline]
    pub fn piece_at(mut self, cell: Cell) -> Piece {
        loop {
            let quarter = self.quarter(self.quarter_of(cell));
            if quarter.lacks == cell {
                return self.centre();
            }
            self = quarter;
        }
    }

    /// The centre's piece, then each quarter's pieces in row-major order of quarters.
    pub fn stamps<'a>(self) -> impl Iterator<Item = Stamp<'a>> {
        let mut waiting = [self; MOST_WAITING];
        let mut count = usize::from(self.order > 0);
        iter::from_fn(move || {
            count = count.checked_sub(1)?;
            let square = waiting[count];
            if let Some(pattern) = square.pattern() {
                return Some(Stamp { origin: square.origin(), pattern });
            }
            if square.order > 1 {
                for corner in (0..4).rev() {
                    waiting[count] = square.quarter(corner);
                    count += 1;
                }
            }
            let Piece { origin, gap } = square.centre();
            Some(Stamp { origin, pattern: slice::from_ref(&SINGLES[usize::from(gap)]) })
        })
    }

    fn pattern(self) -> Option<&'static [Offset]> {
        let corner = self.quarter_of(self.lacks);
        let lacks_corner = self.lacks == corner_cell(self.origin(), corner, (1 << self.order) - 1);
        (self.order == PATTERN_ORDER && lacks_corner).then(|| &PATTERNS[usize::from(corner)][..])
    }

    const fn origin(self) -> Cell {
        let mask = u64::MAX << self.order;
        Cell {
            row: ((self.lacks.row - 1) & mask) + 1,
            column: ((self.lacks.column - 1) & mask) + 1,
        }
    }

    const fn quarter_of(self, cell: Cell) -> Corner {
        let bit = self.order - 1;
        (2 * (((cell.row - 1) >> bit) & 1) + (((cell.column - 1) >> bit) & 1)) as Corner
    }

    const fn centre(self) -> Piece {
        let inset = (1 << (self.order - 1)) - 1;
        Piece { origin: self.origin().moved(inset, inset), gap: self.quarter_of(self.lacks) }
    }

    const fn quarter(self, corner: Corner) -> Self {
        let Piece { origin, gap } = self.centre();
        let lacks = if corner == gap { self.lacks } else { corner_cell(origin, corner, 1) };
        Self { order: self.order - 1, lacks }
    }
}

/// A corner of the square that spans `reach` cells past `origin`.
const fn corner_cell(origin: Cell, corner: Corner, reach: u64) -> Cell {
    origin.moved((corner >> 1) as u64 * reach, (corner & 1) as u64 * reach)
}

const fn single(gap: Corner) -> Offset {
    Offset { gap, ..Offset::ZERO }
}

const fn pattern(corner: Corner) -> [Offset; PATTERN_PIECES] {
    const fn fill(square: Square, offsets: &mut [Offset], mut count: usize) -> usize {
        let Piece { origin, gap } = square.centre();
        offsets[count] = Offset { down: origin.row as u8 - 1, right: origin.column as u8 - 1, gap };
        count += 1;
        let mut corner = 0;
        while square.order > 1 && corner <= BOTTOM_RIGHT {
            count = fill(square.quarter(corner), offsets, count);
            corner += 1;
        }
        count
    }
    let lacks = corner_cell(Cell { row: 1, column: 1 }, corner, (1 << PATTERN_ORDER) - 1);
    let mut offsets = [Offset::ZERO; PATTERN_PIECES];
    fill(Square { order: PATTERN_ORDER, lacks }, &mut offsets, 0);
    offsets
}
