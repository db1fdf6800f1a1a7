//! Analyses every position in a board, much faster than one by one.

use super::Analysis;
use super::sources::{Lookup, Sources};
use crate::chomp::solver::ranking::Ranking;
use crate::chomp::solver::shape::Shape;
use crate::chomp::{Position, Rows, Solution};

/// In lexicographic order, each with all the board's rows. `solution` is the board's, with values.
pub fn analyses<'a>(board: &'a Position, solution: &'a Solution) -> impl Iterator<Item = Analysis> {
    let shape = Shape::of(board);
    let ranking = |caps| Ranking::new(caps).expect("solving has freed more memory than this");
    let (order, turned) = (ranking(board.lengths()), ranking(&shape.lengths));
    let values = solution.values_by_rank().expect("the board was solved with values");
    let squares = turned.squares() as usize;
    let mut lengths = vec![0; board.lengths().len()];
    (1..order.positions()).map(move |rank| {
        order.decode(0, rank, &mut lengths);
        let rows = Rows::new(&lengths).expect("a rank names a position");
        let position = rows.position().expect("only rank 0 is empty");
        let known = Sources::default().first_that(position, Lookup::has_grundy);
        if let Some(lookup) = known.expect("only a file can fail") {
            return lookup.analyse(rows).expect("only a file can fail");
        }
        let (lengths, mut bites) =
            (Shape::turned(position, shape.transposed).lengths, Vec::with_capacity(squares));
        // Rank 0 is what biting the poisoned square leaves.
        turned.for_each_bite(0, &lengths, |bite, rank| {
            bites.extend((rank > 0).then(|| (shape.restore(bite), values(rank))));
        });
        Analysis::from_options(rows, values(turned.rank(&lengths)), bites)
    })
}
