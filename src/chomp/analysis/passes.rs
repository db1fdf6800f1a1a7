//! Groups the positions of a batch, so that few passes of the solver answer them all.

use std::ops::Range;

use crate::chomp::Position;
use crate::chomp::solver::ranking::Ranking;
use crate::chomp::solver::shape::Shape;
use crate::chomp::solver::values;

/// The cost of starting a pass at all, in positions.
const START_COST: u64 = 1 << 20;
/// Three rows are solved a pair of upper rows at a time, and a pair costs this many positions.
const PAIR_COST: u64 = 32;
/// Keeping every answer costs this many times as much as finding one position's.
const KEEPING_COST: u64 = 2;

/// Some neighbouring positions, and the smallest board that holds them all.
pub struct Pass {
    pub members: Range<usize>,
    pub board: Position,
}

/// Divides `members` of `shapes`, in which like shapes stand together, into passes.
pub fn plan(shapes: &[Shape], members: Range<usize>, with_values: bool) -> Vec<Pass> {
    let mut passes = Vec::new();
    if !members.is_empty() {
        divide(shapes, members, with_values, &mut passes);
    }
    let pass = |(members, board): (_, Shape)| Pass {
        members,
        board: Position::new(&board.lengths).expect("the union of positions is one"),
    };
    passes.into_iter().map(pass).collect()
}

pub fn halves(members: &Range<usize>) -> [Range<usize>; 2] {
    let middle = members.start + members.len() / 2;
    [members.start..middle, middle..members.end]
}

/// Adds one pass for all the members, or else the best passes for each half, whichever costs
/// less. Gives the members' union, and that cost.
fn divide(
    shapes: &[Shape],
    members: Range<usize>,
    with_values: bool,
    passes: &mut Vec<(Range<usize>, Shape)>,
) -> (Shape, u64) {
    if let [shape] = &shapes[members.clone()] {
        passes.push((members, shape.clone()));
        return (shape.clone(), cost(shape, with_values));
    }
    let earlier = passes.len();
    let [(first, first_cost), (second, second_cost)] =
        halves(&members).map(|half| divide(shapes, half, with_values, passes));
    let (board, apart) = (union(first, &second), first_cost.saturating_add(second_cost));
    let together =
        cost(&board, with_values).saturating_mul(if with_values { 1 } else { KEEPING_COST });
    if together <= apart && together < u64::MAX {
        passes.truncate(earlier);
        passes.push((members, board.clone()));
    }
    (board, together.min(apart))
}

pub fn union(mut shape: Shape, other: &Shape) -> Shape {
    shape.lengths.resize(shape.lengths.len().max(other.lengths.len()), 0);
    shape.lengths.iter_mut().zip(&other.lengths).for_each(|(own, &other)| *own = other.max(*own));
    shape
}

/// In proportion to the time. It is `u64::MAX` for a board that is plainly too large.
pub fn cost(shape: &Shape, with_values: bool) -> u64 {
    let caps = if with_values { shape.lengths.clone() } else { shape.caps() };
    let Ok(ranking) = Ranking::within(&caps, 0) else { return u64::MAX };
    match caps.len() {
        _ if with_values => values::steps(&ranking),
        ..=3 => (ranking.count(1, ranking.cap(0)) as u64).saturating_mul(PAIR_COST),
        _ => ranking.positions(),
    }
    .saturating_add(if with_values { 0 } else { START_COST })
}
