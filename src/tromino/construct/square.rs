//! The classic tiling of a square of side 2^M that lacks one cell.
//!
//! A piece in the centre takes a cell from each of the three quarters that lack no cell. Then all
//! four quarters are smaller squares that lack one cell.
//!
//! Repeated quartering divides the board into squares of side 2^k, which are called the *blocks* of
//! order k. With rows and columns counted from 0, bit k − 1 of a cell's row and column says which
//! quarter of its block of order k the cell is in.

use core::{iter, slice};

use super::pattern::{CellRole, Offset, Stamp, roles_of};
use crate::tromino::geometry::{BOTTOM_RIGHT, Corner};
use crate::tromino::{Board, Cell, Piece};

/// A board of side `1 << order`, less one cell.
#[derive(Clone, Copy, Debug)]
pub struct Square {
    order: u32,
    hole: Cell,
}

/// Blocks of this order that lack a corner are listed from `PATTERNS`.
const PATTERN_ORDER: u32 = 4;
const PATTERN_PIECES: usize = (1 << (2 * PATTERN_ORDER)) / 3;

static PATTERNS: [[Offset; PATTERN_PIECES]; 4] = [pattern(0), pattern(1), pattern(2), pattern(3)];
static SINGLES: [Offset; 4] = [single(0), single(1), single(2), single(3)];

/// The size of the stack of blocks that are still to be listed. Each level of quartering leaves
/// three quarters on the stack.
const MOST_WAITING: usize = 3 * u64::BITS as usize;

const FIRST_CELL: Cell = Cell { row: 1, column: 1 };

impl Square {
    /// The board as a `Square`, or `None` unless it is a square of side 2^M with a hole.
    pub fn whole(board: Board) -> Option<Self> {
        let side = board.size.rows();
        let hole = board.hole.filter(|_| side == board.size.columns() && side.is_power_of_two());
        hole.map(|hole| Self { order: side.ilog2(), hole })
    }

    /// The piece on a cell of the square, other than the hole.
    #[inline]
    pub const fn piece_at(self, cell: Cell) -> Piece {
        let smallest = self.centre(1, cell);
        if smallest.gap != quarter_of(1, cell) {
            return smallest;
        }
        // The cell is the one that its 2×2 block lacks, so it belongs to the central piece of a
        // larger block. Counted from 0, a row next to the centre of a block of order k ends in the
        // k bits 01…1 or 10…0, which gives k.
        self.centre(equal_low_bits(cell.row - 1) + 1, cell)
    }

    /// Lists the piece in the centre, and then each quarter's pieces, taking the quarters in
    /// row-major order.
    pub fn stamps<'a>(self) -> impl Iterator<Item = Stamp<'a>> {
        let mut waiting = [(self.order, FIRST_CELL); MOST_WAITING];
        let mut count = usize::from(self.order > 0);
        iter::from_fn(move || {
            count = count.checked_sub(1)?;
            let (order, origin) = waiting[count];
            let centre = self.centre(order, origin);
            let gap = usize::from(centre.gap);
            if order == PATTERN_ORDER && self.order_with_hole(origin) > order {
                return Some(Stamp { origin, pattern: &PATTERNS[gap] });
            }
            if order > 1 {
                for corner in (0..4).rev() {
                    waiting[count] = (order - 1, corner_cell(origin, corner, 1 << (order - 1)));
                    count += 1;
                }
            }
            Some(Stamp { origin: centre.origin, pattern: slice::from_ref(&SINGLES[gap]) })
        })
    }

    /// The roles of `cell` and of the cells to its right, up to the edge of its block of order
    /// `PATTERN_ORDER` or the corner that the block lacks. The slice is empty if that block
    /// contains the hole, or if `cell` is the missing corner. A role says where a cell comes in its
    /// piece, when the board is read row by row.
    pub fn stamped_roles(self, cell: Cell) -> &'static [CellRole] {
        const SIDE: usize = 1 << PATTERN_ORDER;
        const fn of(gap: usize) -> [[CellRole; SIDE]; SIDE] {
            roles_of(&PATTERNS[gap])
        }
        static ROLES: [[[CellRole; SIDE]; SIDE]; 4] = [of(0), of(1), of(2), of(3)];

        if self.order_with_hole(cell) <= PATTERN_ORDER {
            return &[];
        }
        let gap = usize::from(self.centre(PATTERN_ORDER, cell).gap);
        match &ROLES[gap][(cell.row - 1) as usize % SIDE][(cell.column - 1) as usize % SIDE..] {
            [CellRole::Bare, ..] => &[],
            [roles @ .., CellRole::Bare] | roles => roles,
        }
    }

    /// The piece in the centre of the block of this order that contains `cell`. Every piece is the
    /// centre of some block, so this function defines the whole tiling.
    #[inline]
    const fn centre(self, order: u32, cell: Cell) -> Piece {
        let (row, column, half) = (cell.row - 1, cell.column - 1, 1 << (order - 1));
        let origin =
            Cell { row: (row >> order << order) + half, column: (column >> order << order) + half };
        let with_hole = self.order_with_hole(cell);
        if with_hole <= order {
            return Piece { origin, gap: quarter_of(order, self.hole) };
        }
        // A block without the hole lacks one corner: either the one that faces the centre of its
        // parent block, or the one that the parent itself lacks. Either way, a block lacks the same
        // corner as its parent if both are quarters on the same diagonal (main or anti) of their
        // own parents. So go up to the first ancestor that lies on the other diagonal, or that
        // contains the hole.
        let off_diagonal = order + equal_low_bits((row ^ column) >> order);
        let source = if off_diagonal < with_hole { off_diagonal } else { with_hole };
        Piece { origin, gap: quarter_of(source, cell) ^ BOTTOM_RIGHT }
    }

    /// The order of the smallest block that holds both a cell and the hole.
    const fn order_with_hole(self, cell: Cell) -> u32 {
        let rows = (cell.row - 1) ^ (self.hole.row - 1);
        let columns = (cell.column - 1) ^ (self.hole.column - 1);
        u64::BITS - (rows | columns).leading_zeros()
    }
}

/// Which quarter of its block of this order a cell is in.
const fn quarter_of(order: u32, cell: Cell) -> Corner {
    let bit = order - 1;
    (2 * (((cell.row - 1) >> bit) & 1) + (((cell.column - 1) >> bit) & 1)) as Corner
}

/// The length of the run of zeros or of ones that a number ends in.
const fn equal_low_bits(bits: u64) -> u32 {
    (bits ^ (bits >> 1)).trailing_zeros() + 1
}

/// A corner cell of the square whose top left is `origin`, and whose bottom right is `reach` rows
/// and columns further on.
const fn corner_cell(origin: Cell, corner: Corner, reach: u64) -> Cell {
    origin.moved((corner >> 1) as u64 * reach, (corner & 1) as u64 * reach)
}

const fn single(gap: Corner) -> Offset {
    Offset { gap, ..Offset::ZERO }
}

const fn pattern(corner: Corner) -> [Offset; PATTERN_PIECES] {
    /// Fills the front of `offsets` with a block's pieces, and returns the rest.
    const fn fill(square: Square, order: u32, at: Cell, offsets: &mut [Offset]) -> &mut [Offset] {
        let Piece { origin, gap } = square.centre(order, at);
        let (first, mut rest) = offsets.split_at_mut(1);
        first[0] = Offset { down: origin.row as u8 - 1, right: origin.column as u8 - 1, gap };
        let mut corner = 0;
        while order > 1 && corner <= BOTTOM_RIGHT {
            rest = fill(square, order - 1, corner_cell(at, corner, 1 << (order - 1)), rest);
            corner += 1;
        }
        rest
    }
    let hole = corner_cell(FIRST_CELL, corner, (1 << PATTERN_ORDER) - 1);
    let mut offsets = [Offset::ZERO; PATTERN_PIECES];
    fill(Square { order: PATTERN_ORDER, hole }, PATTERN_ORDER, FIRST_CELL, &mut offsets);
    offsets
}
