//! Tromino's suite. Solutions go wrong on the smallest board, where the hole touches a line that
//! divides the quarters, and on the size of the largest board.

use std::fmt;

use oorandom::Rand32;

use super::judge::read_board;
use crate::contest::{Depth, without_repeats};
use crate::text::{self, Place, Reader};

/// The contest's largest M.
pub const CONTEST_ORDER: u32 = 9;

/// An input of the tromino contest: M, which the contest limits to 9, and the hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TrominoCase {
    pub(super) order: u32,
    hole: [u32; 2],
}

impl TrominoCase {
    /// Each smaller board, with the hole where it is in its block, or scaled down with the board.
    pub(super) fn smaller(&self) -> Vec<Self> {
        let on = |order: u32| {
            let in_block = self.hole.map(|place| (place - 1) % (1 << order) + 1);
            let scaled = self.hole.map(|place| ((place - 1) >> (self.order - order)) + 1);
            [in_block, scaled].map(|hole| Self { order, hole })
        };
        (1..self.order).flat_map(on).collect()
    }
}

impl fmt::Display for TrominoCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{} {}", self.order, self.hole[0], self.hole[1])
    }
}

/// The suite for boards up to side 2^`max`.
pub fn cases(max: u32, depth: Depth, seed: u64) -> Vec<TrominoCase> {
    // The largest M that gets every hole, and the number of random holes on each larger board.
    let (complete, random_holes) = match depth {
        Depth::Stored => (2, 2),
        Depth::Usual => (3, 4),
        Depth::Exhaustive => (5, 100),
    };
    let (mut random, mut cases) = (Rand32::new(seed), Vec::new());
    for order in 1..=max {
        let (side, half) = (1 << order, 1 << (order - 1));
        let crossings = |lines: &[u32]| -> Vec<[u32; 2]> {
            lines.iter().flat_map(|&row| lines.iter().map(move |&column| [row, column])).collect()
        };
        let mut holes = match depth {
            _ if order <= complete => crossings(&(1..=side).collect::<Vec<_>>()),
            Depth::Stored => {
                [crossings(&[1, side]), vec![[half, half + 1], [half + 1, half]]].concat()
            }
            // The corners, the middle of each edge, and the centre.
            Depth::Usual => crossings(&[1, half, half + 1, side]),
            Depth::Exhaustive => {
                let quarters = (1..4).flat_map(|quarter| [0, 1].map(|it| quarter * side / 4 + it));
                crossings(
                    &[1, 2].into_iter().chain(quarters).chain([side - 1, side]).collect::<Vec<_>>(),
                )
            }
        };
        if depth == Depth::Usual && order == complete + 1 {
            // The diagonals meet every row and column, and every quarter at every depth.
            holes.extend((1..=side).flat_map(|row| [[row, row], [row, side + 1 - row]]));
        }
        holes.extend((0..random_holes).map(|_| [0; 2].map(|_| random.rand_range(1..side + 1))));
        cases.extend(holes.into_iter().map(|hole| TrominoCase { order, hole }));
    }
    without_repeats(cases)
}

pub fn read(max: u32, input: &mut Reader<'_>) -> text::Result<TrominoCase> {
    let (order, hole) = read_board(input, 1..=max.into())?;
    input.end(Place::AnyLine, "the hole")?;
    Ok(TrominoCase { order: order as u32, hole: [hole.row as u32, hole.column as u32] })
}
