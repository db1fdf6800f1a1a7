//! States a covering problem as constraints. Each 2×2 square chooses one piece or none. Each
//! variable is a sum that the chosen pieces add to, and it must end with a permitted value.

use std::collections::BTreeMap;

use crate::tromino::region::mask::{Index, Mask, Placement};

/// An area that is tiled separately later. All that matters here is that the number of cells left
/// in it is a multiple of 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Room {
    pub number: u32,
    pub area: u32,
}

/// A sum that the chosen pieces add to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Variable {
    /// The number of pieces on a cell, which must be exactly 1.
    Needed(Index),
    /// The number of pieces on a cell, which may be 0 or 1.
    Optional(Index),
    /// The number of a room's cells that are covered by pieces that cross its edge. This must equal
    /// the room's area modulo 3.
    Room(Room),
}

#[derive(Debug)]
pub struct Choice {
    pub placement: Placement,
    /// The indices of the variables that this piece adds 1 to. A room's variable is listed once for
    /// each cell that the piece takes from that room.
    pub variables: Vec<usize>,
}

#[derive(Debug, Default)]
pub struct Square {
    /// The pieces that the square may hold.
    pub choices: Vec<Choice>,
    /// The row and column of its top left cell.
    pub place: [u64; 2],
    /// A room that the square's first piece overlaps, if there is one.
    pub room: Option<Room>,
}

#[derive(Debug)]
pub struct Problem {
    pub variables: Vec<Variable>,
    /// The squares, in row-major order. An extra square with no pieces comes last, because the
    /// solver in `mod.rs` merges sets of squares in pairs and needs at least two to start from.
    pub squares: Vec<Square>,
}

impl Problem {
    pub fn new(
        mask: &Mask,
        mut needed: Vec<Index>,
        room_at: impl Fn(Index) -> Option<Room>,
    ) -> Self {
        needed.sort_unstable();
        let (mut variables, mut numbers) = (Vec::new(), BTreeMap::new());
        let mut choice = |&placement: &Placement| {
            let cells = mask.cells_of(placement);
            let on_cells = cells.map(|index| match needed.binary_search(&index) {
                Ok(_) => Variable::Needed(index),
                Err(_) => Variable::Optional(index),
            });
            let rooms = cells.map(&room_at);
            let crosses_an_edge = rooms != [rooms[0]; 3];
            let on_rooms = rooms.into_iter().flatten().filter(|_| crosses_an_edge);
            let numbered = on_cells.into_iter().chain(on_rooms.map(Variable::Room)).map(|it| {
                *numbers.entry(it).or_insert_with(|| {
                    variables.push(it);
                    variables.len() - 1
                })
            });
            Choice { placement, variables: numbered.collect() }
        };
        let placements = mask.placements_on(needed.iter().copied(), |it| mask.has(it));
        let squares = placements.chunk_by(|one, other| one.origin == other.origin);
        let squares = squares.map(|square| {
            let origin = mask.cell(square[0].origin);
            Square {
                choices: square.iter().map(&mut choice).collect(),
                place: [origin.row, origin.column],
                room: mask.cells_of(square[0]).into_iter().find_map(&room_at),
            }
        });
        let squares = squares.chain([Square::default()]).collect();
        Self { variables, squares }
    }

    pub fn is_room(&self, variable: usize) -> bool {
        matches!(self.variables[variable], Variable::Room(_))
    }

    /// Whether a variable has only one permitted value once all pieces have been added to it.
    pub fn is_fixed_when_closed(&self, variable: usize) -> bool {
        !matches!(self.variables[variable], Variable::Optional(_))
    }

    /// The number of combinations of values that these variables can have, or `u64::MAX` if that
    /// overflows.
    pub fn states(&self, variables: impl Iterator<Item = usize>) -> u64 {
        variables.map(|it| if self.is_room(it) { 3 } else { 2 }).fold(1, u64::saturating_mul)
    }
}
