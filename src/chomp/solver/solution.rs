//! The answers for a whole board, kept for lookup.

use std::fmt;
use std::ops::ControlFlow;

use super::Solver;
use super::bits::Bits;
use super::interest::Interest;
use super::ranking::Ranking;
use super::shape::Shape;
use crate::chomp::{Bite, Error, Position};

/// The answer to every position that fits in a board, from [`Solver::solve`].
///
/// ```
/// use presolved::chomp::{Bite, Position, Solver};
///
/// let solution = Solver::new(1 << 30).solve(&Position::new(&[6, 6, 6, 6])?)?;
/// let square = Position::new(&[4, 4, 4, 4])?;
/// assert_eq!(solution.winning_bites(&square), Some(vec![Bite::new(2, 2)?]));
/// assert_eq!(solution.winning_bites(&Position::new(&[7])?), None);
/// # Ok::<(), presolved::chomp::Error>(())
/// ```
pub struct Solution {
    board: Position,
    transposed: bool,
    ranking: Ranking,
    /// For each stack of upper rows, the one bottom length that loses under it, or 0.
    bottoms: Bits,
    width: usize,
}

impl Solver<'_> {
    /// Solves every position that fits in `board`, and keeps the answers for lookup.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn solve(&mut self, board: &Position) -> Result<Solution, Error> {
        let shape = Shape::of(board);
        let job = self.plan_fold(&shape, Solution::bytes(&shape, self.settings.memory_limit))?;
        let mut solution = Solution::empty(board, &shape).ok_or(job.out_of_memory())?;
        let ranking = solution.ranking.clone();
        job.fold(&mut |share| self.watch(share), <[u64]>::to_vec, |ranks| {
            let Ok(()) = Interest::Everything.select(&ranking, &ranks, |_, lengths| {
                solution.add_losing(lengths);
                Ok::<_, std::convert::Infallible>(())
            });
            ControlFlow::Continue(())
        })?;
        Ok(solution)
    }
}

impl Solution {
    /// The winning bites of a position, by rising row. `None` if it does not fit in the board.
    #[must_use]
    pub fn winning_bites(&self, position: &Position) -> Option<Vec<Bite>> {
        let (inner, outer) = (position.lengths(), self.board.lengths());
        if inner.len() > outer.len() || inner.iter().zip(outer).any(|(inner, outer)| inner > outer)
        {
            return None;
        }
        let shape = Shape::turned(position, self.transposed);
        let mut bites = Vec::new();
        for (row, cap) in shape.caps().into_iter().enumerate() {
            let mut left = shape.lengths.clone();
            let shortest = u64::from(row == 0);
            let winning = (shortest..=cap.min(left[row] - 1)).rev().find(|&length| {
                left[row..].iter_mut().for_each(|above| *above = length.min(*above));
                self.bottoms.field(self.place(&left), self.width) == left[0]
            });
            bites.extend(winning.map(|length| shape.restore(Bite::shortening(row, length))));
        }
        bites.sort_unstable_by_key(|bite| bite.row());
        Some(bites)
    }

    pub(super) fn bytes(shape: &Shape, limit: u64) -> u64 {
        Ranking::within(&shape.caps(), limit).map_or_else(
            |bytes| bytes,
            |ranking| Bits::bytes(layout(&ranking).1).saturating_add(ranking.bytes()),
        )
    }

    pub(super) fn empty(board: &Position, shape: &Shape) -> Option<Self> {
        let ranking = Ranking::new(&shape.caps());
        let (width, bits) = layout(&ranking);
        let bottoms = Bits::zeroed(bits).ok()?;
        Some(Self { board: board.clone(), transposed: shape.transposed, ranking, bottoms, width })
    }

    pub(super) fn add_losing(&mut self, lengths: &[u64]) {
        self.bottoms.set_field(self.place(lengths), lengths[0]);
    }

    fn place(&self, lengths: &[u64]) -> usize {
        self.ranking.upper_rank(lengths) * self.width
    }
}

/// The bits in one bottom length, and in all of them.
fn layout(ranking: &Ranking) -> (usize, usize) {
    let width = ranking.cap(0).ilog2() as usize + 1;
    (width, ranking.count(1, ranking.cap(1)).saturating_mul(width))
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution").field("board", &self.board).finish_non_exhaustive()
    }
}
