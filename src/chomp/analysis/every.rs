//! Analyses every position in a board, much faster than one by one.

use super::sources::{Lookup, Sources};
use super::{Analysis, Source};
use crate::chomp::solver::ranking::Ranking;
use crate::chomp::solver::shape::Shape;
use crate::chomp::{Position, Rows, Solution};

/// In lexicographic order, each with all the board's rows. `solution` is the board's, with values.
pub fn analyses<'a>(board: &'a Position, solution: &'a Solution) -> impl Iterator<Item = Analysis> {
    let shape = Shape::of(board);
    let ranking = |caps| Ranking::new(caps).expect("solving has freed more memory than this");
    let (order, turned) = (ranking(board.lengths()), ranking(&shape.lengths));
    let values = solution.values_by_rank().expect("the board was solved with values");
    let mut lengths = vec![0; board.lengths().len()];
    (1..order.positions()).map(move |rank| {
        order.decode(0, rank, &mut lengths);
        let rows = Rows::new(&lengths).expect("a rank names a position");
        let position = rows.position().expect("only rank 0 is empty");
        let known = Sources::default().first_that(position, Lookup::has_grundy);
        if let Some(lookup) = known.expect("only a file can fail") {
            return lookup.analyse(rows).expect("only a file can fail");
        }
        let (mut winning_bites, mut best) = (Vec::new(), None);
        let lengths = Shape::turned(position, shape.transposed).lengths;
        // Rank 0 is what biting the poisoned square leaves.
        turned.for_each_bite(0, &lengths, |bite, rank| {
            let Some(left) = (rank > 0).then(|| values(rank)) else { return };
            let bite = shape.restore(bite);
            winning_bites.extend((left.grundy == 0).then_some(bite));
            if best.is_none_or(|(merit, _)| left.merit(bite) > merit) {
                best = Some((left.merit(bite), bite));
            }
        });
        winning_bites.sort_unstable_by_key(|bite| bite.row());
        let (own, best_bite) = (values(turned.rank(&lengths)), best.map(|(_, bite)| bite));
        let (plies, grundy) = (Some(own.plies), Some(own.grundy));
        let plain = Analysis::without_values(rows, winning_bites, Source::Solver);
        Analysis { best_bite, plies, grundy, ..plain }
    })
}
