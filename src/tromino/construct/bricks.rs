//! Rectangles that are filled with bricks: 2×3 or 3×2 blocks of two pieces. Such a rectangle is
//! called a wall. A cell's role (`CellRole` in `pattern.rs`) says where the cell comes in its
//! piece, when the board is read row by row.

use super::pattern::{CellRole, Offset, Stamp, roles_of};
use crate::tromino::geometry::{BOTTOM_RIGHT, TOP_LEFT};
use crate::tromino::{Cell, Piece};

/// The most bricks in one stamp, which is a precomputed row of bricks that is listed as a unit.
const RUN: usize = 32;

static LYING_RUN: [Offset; 2 * RUN] = Brick::Lying.run();
static STANDING_RUN: [Offset; 2 * RUN] = Brick::Standing.run();

#[derive(Clone, Copy, Debug)]
enum Brick {
    /// Two rows by three columns.
    Lying,
    /// Three rows by two columns.
    Standing,
}

impl Brick {
    const fn rows_and_columns(self) -> (u64, u64) {
        match self {
            Self::Lying => (2, 3),
            Self::Standing => (3, 2),
        }
    }

    /// The piece in the brick's top left corner, and the piece in its bottom right corner.
    const fn pieces(self) -> [Offset; 2] {
        let (rows, columns) = self.rows_and_columns();
        let second = Offset { down: rows as u8 - 2, right: columns as u8 - 2, gap: TOP_LEFT };
        [Offset { gap: BOTTOM_RIGHT, ..Offset::ZERO }, second]
    }

    /// The pieces of `RUN` bricks side by side.
    const fn run(self) -> [Offset; 2 * RUN] {
        let mut run = [Offset::ZERO; 2 * RUN];
        let mut index = 0;
        while index < run.len() {
            run[index] = self.pieces()[index % 2];
            run[index].right += (index / 2) as u8 * self.rows_and_columns().1 as u8;
            index += 1;
        }
        run
    }
}

/// A rectangle of bricks that all lie the same way. It may be empty.
#[derive(Clone, Copy, Debug)]
pub struct Wall {
    /// The number of the board's rows above the wall.
    above: u64,
    /// The number of the board's columns to the wall's left.
    left: u64,
    rows: u64,
    columns: u64,
    brick: Brick,
}

impl Wall {
    /// Fills a strip with two walls. One side of the strip must be a multiple of 6, and the other
    /// at least 2. If that other side is odd, the first wall takes three cells of it, and otherwise
    /// the first wall is empty. The second wall takes the rest.
    pub fn strip(above: u64, left: u64, rows: u64, columns: u64) -> [Self; 2] {
        let lying = Self { above, left, rows, columns, brick: Brick::Lying };
        let standing = Self { brick: Brick::Standing, ..lying };
        if rows.is_multiple_of(6) {
            let odd = 3 * (columns % 2);
            [
                Self { columns: odd, ..lying },
                Self { left: left + odd, columns: columns - odd, ..standing },
            ]
        } else {
            let odd = 3 * (rows % 2);
            [Self { rows: odd, ..standing }, Self { above: above + odd, rows: rows - odd, ..lying }]
        }
    }

    /// A cell's row and column within the wall, counted from 0, or `None` if it is outside the
    /// wall.
    #[inline]
    fn place_of(&self, cell: Cell) -> Option<(u64, u64)> {
        let down = (cell.row - 1).checked_sub(self.above).filter(|&it| it < self.rows)?;
        let right = (cell.column - 1).checked_sub(self.left).filter(|&it| it < self.columns)?;
        Some((down, right))
    }

    /// The roles of `cell` and of the cells to its right, for at most `RUN` bricks, and no further
    /// than the edge of the wall. Returns `None` if the cell is outside the wall.
    pub fn stamped_roles(&self, cell: Cell) -> Option<&'static [CellRole]> {
        static LYING: [[CellRole; 3 * RUN]; 2] = roles_of(&LYING_RUN);
        static STANDING: [[CellRole; 2 * RUN]; 3] = roles_of(&STANDING_RUN);

        let (down, right) = self.place_of(cell)?;
        let roles = match self.brick {
            Brick::Lying => &LYING[(down % 2) as usize][(right % 3) as usize..],
            Brick::Standing => &STANDING[(down % 3) as usize][(right % 2) as usize..],
        };
        Some(&roles[..(self.columns - right).min(roles.len() as u64) as usize])
    }

    /// The piece on a cell, if the cell is in the wall.
    #[inline]
    pub fn piece_at(&self, cell: Cell) -> Option<Piece> {
        let (down, right) = self.place_of(cell)?;
        let (down, right) = match self.brick {
            Brick::Lying => (down % 2, right % 3),
            Brick::Standing => (down % 3, right % 2),
        };
        let origin = Cell { row: cell.row - down, column: cell.column - right };
        Some(self.brick.pieces()[usize::from(down + right >= 2)].placed(origin))
    }

    /// Lists the wall's pieces, one row of bricks (a course) after another.
    pub fn stamps<'a>(self) -> impl Iterator<Item = Stamp<'a>> {
        let (height, width) = self.brick.rows_and_columns();
        let run: &[Offset] = match self.brick {
            Brick::Lying => &LYING_RUN,
            Brick::Standing => &STANDING_RUN,
        };
        let bricks_across = self.columns / width;
        let courses = if bricks_across == 0 { 0 } else { self.rows / height };
        (0..courses).flat_map(move |course| {
            (0..bricks_across).step_by(RUN).map(move |first| Stamp {
                origin: Cell {
                    row: self.above + course * height + 1,
                    column: self.left + first * width + 1,
                },
                pattern: &run[..2 * (bricks_across - first).min(RUN as u64) as usize],
            })
        })
    }
}
