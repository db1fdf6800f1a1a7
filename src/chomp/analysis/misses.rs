//! Decides when a run of questions is worth one board that answers them all.
//!
//! Each position is solved alone until that has cost as much as the smallest board that holds them
//! all. Then that board is solved. So the work is at most about twice that of solving each alone,
//! and a loop over a board's positions soon becomes lookups.

use super::passes::{cost, union};
use crate::chomp::Position;
use crate::chomp::solver::shape::Shape;

/// A position starts a new run if the common board would cost this many times all the run's work.
/// Otherwise one unlike question would put that board out of reach for good.
const OUT_OF_REACH: u64 = 256;

/// A position with both sides longer than this is not noted. Its copies could take megabytes, whose
/// refusal would abort, and no board of like positions could be solved.
const LONGEST_SHORT_SIDE: u64 = 1000;

/// The positions that had to be solved.
#[derive(Debug, Default)]
pub struct Misses {
    /// The smallest board that holds them all.
    board: Option<Shape>,
    /// The cost of solving each alone.
    total_cost: u64,
    /// The part of that since the board was last solved.
    recent_cost: u64,
}

impl Misses {
    /// Notes a position that must be solved, and gives a larger board if that is now due instead.
    pub fn note(&mut self, position: &Position, with_values: bool) -> Option<Position> {
        let size = position.size();
        if size.rows().min(size.columns()) > LONGEST_SHORT_SIDE {
            return None;
        }
        let shape = Shape::of(position);
        let alone = cost(&shape, with_values);
        self.total_cost = self.total_cost.saturating_add(alone);
        self.recent_cost = self.recent_cost.saturating_add(alone);

        let common = self.board.take().map(|board| union(board, &shape));
        let common = common.map(|board| (cost(&board, with_values), board));
        let in_reach = self.total_cost.saturating_mul(OUT_OF_REACH);
        let Some((together, board)) = common.filter(|&(together, _)| together < in_reach) else {
            *self = Self { board: Some(shape), total_cost: alone, recent_cost: alone };
            return None;
        };
        let board = self.board.insert(board);
        if together > self.recent_cost {
            return None;
        }
        self.recent_cost = 0;
        Position::new(&board.lengths).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn note(misses: &mut Misses, position: &str) -> Option<String> {
        misses.note(&position.parse().unwrap(), true).map(|board| board.to_string())
    }

    #[test]
    fn like_positions_earn_their_common_board_even_after_an_unlike_one() {
        let mut misses = Misses::default();
        assert_eq!(note(&mut misses, "1000 5 5 2"), None);
        assert_eq!(note(&mut misses, "12 12 12 12 12 12 12 12 12 11"), None);
        let board = note(&mut misses, "13 12 12 12 12 12 12 12 12 2");
        let board = board.or_else(|| note(&mut misses, "13 12 12 12 12 12 12 12 12 2"));
        assert_eq!(board.unwrap(), "13 12 12 12 12 12 12 12 12 11");
    }

    #[test]
    fn a_small_position_does_not_earn_a_large_board() {
        let mut misses = Misses::default();
        assert_eq!(note(&mut misses, "40 40 40 40"), None);
        assert_eq!(note(&mut misses, "6 6 6 6 6 5"), None);
    }
}
