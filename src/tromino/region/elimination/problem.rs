//! A covering problem, as squares that each choose a piece or none, and the sums that tie them.

use std::collections::BTreeMap;

use crate::tromino::region::mask::{Index, Mask, Placement};

/// Some cells that are known only by their number, modulo 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Room {
    pub number: u32,
    pub area: u32,
}

/// A sum that the chosen pieces add to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Variable {
    /// The pieces on a cell, which must be one.
    Needed(Index),
    /// The pieces on a cell, which may be one or none.
    Optional(Index),
    /// The cells that they take from a room, which must equal its area modulo 3.
    Room(Room),
}

#[derive(Debug)]
pub struct Choice {
    pub placement: Placement,
    /// The variables that it adds 1 to. A room is here once for each cell that it loses.
    pub variables: Vec<usize>,
}

#[derive(Debug, Default)]
pub struct Square {
    /// The pieces that it may hold.
    pub choices: Vec<Choice>,
    /// The row and column of its top left cell.
    pub place: [u64; 2],
    /// A room that it reaches into.
    pub room: Option<Room>,
}

#[derive(Debug)]
pub struct Problem {
    pub variables: Vec<Variable>,
    /// In row-major order. One more comes last and holds no piece, so that there is always a join.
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

    /// Whether a variable's complete sum has only one right value.
    pub fn is_fixed_when_closed(&self, variable: usize) -> bool {
        !matches!(self.variables[variable], Variable::Optional(_))
    }

    /// How many values some variables can have together, or `u64::MAX` if they are more.
    pub fn states(&self, variables: impl Iterator<Item = usize>) -> u64 {
        variables.map(|it| if self.is_room(it) { 3 } else { 2 }).fold(1, u64::saturating_mul)
    }
}
