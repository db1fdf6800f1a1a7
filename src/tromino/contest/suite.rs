//! The test cases of the tromino contest. They concentrate on where solutions tend to fail: the
//! smallest board, holes next to a line that divides the board into quarters, and the largest
//! board.

use std::fmt;

use oorandom::Rand32;

use crate::contest::{Depth, without_repeats};
use crate::text::{self, Place, Reader};
use crate::tromino::judge::read_board;

/// The contest's largest M, for a board of side 2^M.
pub const CONTEST_ORDER: u32 = 9;

/// An input of the tromino contest: M, for a board of side 2^M, and the hole. The original contest
/// limits M to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TrominoCase {
    pub(super) order: u32,
    hole: [u32; 2],
}

impl TrominoCase {
    /// Smaller cases that may show the same failure. Each smaller M gives two: one takes the hole's
    /// coordinates modulo the new side, and one scales them down with the board.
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
    // Boards with M up to `complete` are tested with every possible hole. Every board also gets
    // `random_holes` holes at random.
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
            // Holes on the two diagonals reach every row and every column, and each of the four
            // quarters at every depth of the recursion.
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
