//! Decides when to answer several positions by solving one board that contains them all, and
//! chooses that board. Such a board is called *shared*.
//!
//! There is one rule: a shared board is solved once it costs no more than solving each of its
//! positions alone. A batch knows all its positions, and so [`group`]s them in advance. A caller
//! who asks one at a time has a [`History`], which uses the past positions to predict later ones.
//! So the work is at most a few times that of solving each alone, and in a long series of similar
//! questions most are answered by lookups.

use std::ops::Range;

use crate::chomp::Position;
use crate::chomp::solver::ranking::Ranking;
use crate::chomp::solver::shape::Shape;
use crate::chomp::solver::{periods, values};

/// The fixed cost of starting the solver. Costs are counted in positions solved.
const START_COST: u64 = 1 << 20;
/// For a board of three rows, the solver takes one step for each pair of middle and top lengths. A
/// step costs as much as this many positions.
const PAIR_COST: u64 = 32;
/// Keeping every losing position costs this many times as much as finding one position's bites.
const KEEPING_COST: u64 = 2;
/// When a position does not fit in the last shared board, the new shared board may cost up to this
/// many times as much as the smallest board that would do. A caller who asks about ever larger
/// positions then causes only a few boards to be solved, and not one for each question.
const AHEAD: u64 = 4;
/// A position starts a new history if the board that holds it and the earlier positions would cost
/// at least this many times all the work so far. Otherwise one position of a very different shape
/// would make that board too costly ever to be shared.
const OUT_OF_REACH: u64 = 256;
/// A position with both sides longer than this is left out of the history. Copying it could take
/// megabytes, and a failure to allocate those would abort the process. No board that holds such
/// positions could be solved anyway.
const LONGEST_SHORT_SIDE: u64 = 1000;

/// What the solver computes for a board. `Losing` finds only which positions lose, and `Values`
/// finds every position's game length and Grundy value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Losing,
    Values,
    /// The periods of the losing positions, as the two lowest rows grow. Here the "board" is only
    /// the single row above those two.
    Periods,
}

impl Work {
    /// Estimates the cost of solving a board, in proportion to the time it takes. The cost is
    /// `u64::MAX` for a board that is plainly too large.
    fn cost(self, lengths: &[u64]) -> u64 {
        let pairs =
            |middle, top: u64| Ranking::count_positions(&[middle, top]).saturating_mul(PAIR_COST);
        match (self, lengths) {
            (Self::Values, _) => values::steps(lengths),
            (Self::Periods, _) => {
                periods::first_search(lengths).saturating_mul(lengths[0]).saturating_add(START_COST)
            }
            (Self::Losing, &[_, middle, top]) => pairs(middle, top).saturating_add(START_COST),
            (Self::Losing, _) => {
                Ranking::count_positions(&Shape::caps_of(lengths)).saturating_add(START_COST)
            }
        }
    }

    /// The cost of solving a board and keeping its answers.
    fn shared_cost(self, lengths: &[u64]) -> u64 {
        self.cost(lengths).saturating_mul(if self == Self::Losing { KEEPING_COST } else { 1 })
    }

    /// Chooses a board larger than `wanted`, to be ready for later questions, by extending the rows
    /// in which `wanted` has outgrown `kept`. Returns `None` if `wanted` costs so much more than
    /// `kept` that it shows no steady trend, or if no larger board is cheap enough.
    pub fn ahead(self, kept: &[u64], wanted: &[u64]) -> Option<Vec<u64>> {
        let most = self.cost(wanted).checked_mul(AHEAD)?;
        if self.cost(wanted) / AHEAD > self.cost(kept) {
            return None;
        }
        let further = |steps: u64| {
            let grown = |(row, &length): (usize, &u64)| {
                let growth = length.saturating_sub(kept.get(row).copied().unwrap_or(0));
                length.saturating_add(growth.saturating_mul(steps))
            };
            let mut lengths = Vec::from_iter(wanted.iter().enumerate().map(grown));
            (1..lengths.len())
                .rev()
                .for_each(|row| lengths[row - 1] = lengths[row - 1].max(lengths[row]));
            lengths
        };
        // We find the largest `steps` whose board costs at most `most`, one binary digit at a time,
        // starting with the highest.
        let add_bit = |steps: u64, bit: u32| {
            if self.cost(&further(steps + (1_u64 << bit))) <= most {
                steps + (1_u64 << bit)
            } else {
                steps
            }
        };
        Some(further((0..16).rev().fold(0, add_bit))).filter(|it| it != wanted)
    }
}

/// A summary of a set of positions: the smallest board that holds them all, and the cost of
/// answering them without solving that board.
#[derive(Clone, Debug)]
struct Demand {
    board: Vec<u64>,
    cost_apart: u64,
}

impl Demand {
    fn of(lengths: &[u64], work: Work) -> Self {
        Self { board: lengths.into(), cost_apart: work.cost(lengths) }
    }

    fn and(mut self, other: &Self) -> Self {
        self.board.resize(self.board.len().max(other.board.len()), 0);
        self.board.iter_mut().zip(&other.board).for_each(|(own, &other)| *own = other.max(*own));
        Self { cost_apart: self.cost_apart.saturating_add(other.cost_apart), ..self }
    }

    /// The cost of solving `board` and keeping its answers, or `None` if that exceeds `cost_apart`
    /// or the board is too large to solve.
    fn cost_together(&self, work: Work) -> Option<u64> {
        Some(work.shared_cost(&self.board))
            .filter(|&cost| cost <= self.cost_apart && cost < u64::MAX)
    }
}

/// Some neighbouring positions of a batch, and the smallest board that holds them all.
pub struct Group {
    pub members: Range<usize>,
    pub board: Vec<u64>,
}

/// Divides the `members` range of `shapes` into groups that each share a board. Only neighbours are
/// grouped, so the caller should sort `shapes` to put similar ones together.
pub fn group(shapes: &[Shape], members: Range<usize>, work: Work) -> Vec<Group> {
    let mut groups = Vec::new();
    if !members.is_empty() {
        divide(shapes, members, work, &mut groups);
    }
    groups
}

pub fn halves(members: &Range<usize>) -> [Range<usize>; 2] {
    let middle = members.start + members.len() / 2;
    [members.start..middle, middle..members.end]
}

/// Adds one group of all the members, or else the best groups of each half, whichever costs less.
fn divide(shapes: &[Shape], members: Range<usize>, work: Work, groups: &mut Vec<Group>) -> Demand {
    if let [shape] = &shapes[members.clone()] {
        groups.push(Group { members, board: shape.lengths.clone() });
        return Demand::of(&shape.lengths, work);
    }
    let earlier = groups.len();
    let [first, second] = halves(&members).map(|half| divide(shapes, half, work, groups));
    let mut both = first.and(&second);
    if let Some(cost) = both.cost_together(work) {
        groups.truncate(earlier);
        groups.push(Group { members, board: both.board.clone() });
        both.cost_apart = cost;
    }
    both
}

/// A summary of the positions that have needed the solver, for a caller who asks about one position
/// at a time.
#[derive(Debug, Default)]
pub struct History {
    /// The board that holds the positions so far. Its `cost_apart` counts only the positions since
    /// a board was last shared.
    demand: Option<Demand>,
    /// The cost of all the positions.
    total_cost: u64,
    /// The board that was last shared.
    shared: Option<Vec<u64>>,
}

impl History {
    /// Records a position that must be solved. If solving a shared board is now worthwhile, this
    /// returns the boards to try, largest first. Otherwise it returns an empty list.
    pub fn note(&mut self, position: &Position, work: Work) -> Vec<Vec<u64>> {
        let size = position.size();
        if size.rows().min(size.columns()) > LONGEST_SHORT_SIDE {
            return Vec::new();
        }
        let own = Demand::of(&Shape::of(position).lengths, work);
        self.total_cost = self.total_cost.saturating_add(own.cost_apart);
        let in_reach = self.total_cost.saturating_mul(OUT_OF_REACH);
        let common = self.demand.take().map(|demand| demand.and(&own));
        let Some(common) = common.filter(|it| work.cost(&it.board) < in_reach) else {
            *self = Self { total_cost: own.cost_apart, demand: Some(own), shared: None };
            return Vec::new();
        };
        let demand = self.demand.insert(common);
        if demand.cost_together(work).is_none() {
            return Vec::new();
        }
        let ahead = self.shared.as_ref().and_then(|shared| work.ahead(shared, &demand.board));
        let boards = Vec::from_iter(ahead.into_iter().chain([demand.board.clone()]));
        demand.cost_apart = 0;
        boards
    }

    /// Records which of the boards that `note` returned was solved.
    pub fn note_shared(&mut self, board: Vec<u64>) {
        self.demand = Some(Demand { board: board.clone(), cost_apart: 0 });
        self.shared = Some(board);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn note(history: &mut History, position: &str) -> Vec<Vec<u64>> {
        history.note(&position.parse().unwrap(), Work::Values)
    }

    #[test]
    fn like_positions_earn_their_common_board_even_after_an_unlike_one() {
        let mut history = History::default();
        assert!(note(&mut history, "1000 5 5 2").is_empty());
        assert!(note(&mut history, "12 12 12 12 12 12 12 12 12 11").is_empty());
        let boards = [(); 2].map(|()| note(&mut history, "13 12 12 12 12 12 12 12 12 2")).concat();
        assert_eq!(boards[0], [13, 12, 12, 12, 12, 12, 12, 12, 12, 11]);
    }

    #[test]
    fn a_small_position_does_not_earn_a_large_board() {
        let mut history = History::default();
        assert!(note(&mut history, "40 40 40 40").is_empty());
        assert!(note(&mut history, "6 6 6 6 6 5").is_empty());
    }

    #[test]
    fn a_board_ahead_grows_only_the_rows_that_have_grown() {
        let ahead = Work::Losing.ahead(&[900, 900, 40, 40], &[901, 901, 40, 40]).unwrap();
        assert!(matches!(ahead[..], [1700..1900, 1700..1900, 40, 40]), "{ahead:?}");
        assert_eq!(Work::Losing.ahead(&[9; 9], &[16; 16]), None);
    }
}
