//! The reasons that a board or region has no tiling, and the message for each.

use core::fmt;

use crate::tromino::Cell;

/// A reason that there is no tiling. A reason that names a board's shape, such as 2×n, also applies
/// with rows and columns exchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The number of cells to cover is no multiple of 3.
    Area {
        /// The number of cells to cover.
        cells: u128,
    },
    /// The board is 1×n.
    OneWide,
    /// The board is 2×n, and the hole's column is a multiple of 3.
    TwoWide,
    /// The board is 3×n with n odd.
    ThreeByOdd,
    /// The board is 5×5, and the hole's row or column is even.
    FiveByFive,
    /// The board is 5×n, and the hole is at 3,2 or 3,n−1.
    FiveWide,
    /// The area of a connected part of a region is no multiple of 3.
    PartArea {
        /// The part's first cell, in row-major order.
        cell: Cell,
        /// The part's area.
        cells: u64,
    },
    /// There is a cell that no piece can cover without leaving the region.
    Stranded {
        /// The cell.
        cell: Cell,
    },
    /// An exhaustive search found no way to cover a set of cells around `cell`.
    Exhausted {
        /// One of the cells that cannot all be covered. It is named only to show where they are.
        cell: Cell,
        /// How many cells the search tried to cover.
        cells: u64,
    },
    /// A room is a wide area that is joined to the rest of the region only by narrow doors or
    /// corridors. However those are covered, the number of cells left in this room is not a
    /// multiple of 3.
    Room {
        /// The room's first cell, in row-major order.
        cell: Cell,
        /// The room's area.
        cells: u64,
        /// How many doors and corridors lead out of it.
        doors: u64,
        /// The pieces that cover the doors also cover either this many of the room's cells, or
        /// `most_taken` of them.
        fewest_taken: u64,
        /// The other possible number. It equals `fewest_taken` if only one number is possible.
        most_taken: u64,
    },
    /// A group of rooms, as `Room` defines them, cannot all be tiled. However their doors are
    /// covered, the number of cells left in at least one of the rooms is not a multiple of 3. This
    /// is also used for a single room whose possibilities cannot be given as the two numbers of
    /// [`Room`](Self::Room).
    Rooms {
        /// The rooms' first cell, in row-major order.
        cell: Cell,
        /// How many rooms there are.
        rooms: u64,
    },
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Area { cells } => write!(f, "the area to cover, {cells}, is not a multiple of 3"),
            Self::PartArea { cell, cells } => {
                let (cell, plural) = (Spelled(cell), if cells == 1 { "" } else { "s" });
                write!(
                    f,
                    "the part that contains {cell} has {cells} cell{plural}, \
                     which is not a multiple of 3"
                )
            }
            Self::Stranded { cell } => {
                write!(f, "no piece can cover the cell in {}", Spelled(cell))
            }
            Self::Exhausted { cell, cells } => write!(
                f,
                "an exhaustive search found no way to cover the {cells} cells around {}",
                Spelled(cell)
            ),
            Self::Room { cell, cells, doors, fewest_taken, most_taken } => {
                let cell = Spelled(cell);
                let exits = if doors == 1 { "door or corridor" } else { "doors and corridors" };
                write!(
                    f,
                    "the room that contains {cell} has {cells} cells, and the pieces that fill \
                     its {exits} can take {fewest_taken}"
                )?;
                if most_taken != fewest_taken {
                    write!(f, " or {most_taken}")?;
                }
                f.write_str(" of them, which never leaves a multiple of 3")
            }
            Self::Rooms { cell, rooms: 1 } => write!(
                f,
                "no way to cover the doors of the room that contains {} leaves a multiple \
                 of 3 cells in it",
                Spelled(cell)
            ),
            Self::Rooms { cell, rooms } => write!(
                f,
                "no way to cover the doors of {rooms} rooms, the first of which contains {}, \
                 leaves a multiple of 3 cells in each",
                Spelled(cell)
            ),
            // The messages below name no row or column, since a drawing may have an empty margin
            // around the board, which would shift the numbers.
            Self::OneWide => f.write_str("it is one cell wide, and no L fits"),
            Self::TwoWide => f.write_str(
                "it is two cells wide, and the hole leaves a part on each side \
                 that pieces cannot fill",
            ),
            Self::ThreeByOdd => f.write_str(
                "it is three cells wide, so pieces pair up into 3x2 blocks, and its length is odd",
            ),
            Self::FiveByFive => f.write_str(
                "on a 5x5 square, the hole must be at a corner, the middle of a side or the centre",
            ),
            Self::FiveWide => f.write_str(
                "it is five cells wide, and the hole is on its middle line, second from an end",
            ),
        }
    }
}

impl core::error::Error for Obstacle {}

/// Displays a cell as "row R, column C".
struct Spelled(Cell);

impl fmt::Display for Spelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.0.row, self.0.column)
    }
}
