//! Tests that force `bands.rs` and `blocks.rs` to divide a board into tiny pieces.

use super::Board;
use crate::chomp::solver::shape::Shape;
use crate::chomp::solver::tests::instruction_sets;
use crate::chomp::solver::{Settings, Solver, oracle};
use crate::chomp::{Position, Values};

/// Seeded random boards, and some chosen ones whose sets of Grundy values take several vectors, or
/// that have very few or very many rows.
fn boards() -> Vec<Vec<u64>> {
    let mut random = fastrand::Rng::with_seed(32);
    let seeded = [(2, 90), (3, 40), (4, 22), (5, 14), (7, 10), (9, 9)].repeat(3).into_iter();
    let mut boards = Vec::from_iter(seeded.map(|(rows, longest)| {
        let mut board = Vec::from_iter((0..rows).map(|_| random.u64(1..=longest)));
        board.sort_unstable_by(|a, b| b.cmp(a));
        board
    }));
    boards.extend([vec![1], vec![224], vec![225], vec![600], vec![530, 3, 2, 1], vec![250, 9, 4]]);
    boards.push([&[50, 3, 2][..], &[1; 42]].concat());
    boards
}

/// Settings that force the band method or the block method, with a few sizes of band or block, on a
/// few numbers of threads.
fn divisions() -> impl Iterator<Item = Settings> {
    let usual = Solver::new(u64::MAX).settings;
    let sizes = [(1, 1, 1), (2, 2, 30), (3, 5, 700), (7, 1, 100), (1, 1000, 1 << 20)];
    sizes.into_iter().zip(Vec::from_iter(instruction_sets()).into_iter().cycle()).flat_map(
        move |((threads, band, block), instructions)| {
            let settings = Settings { threads, instructions, ..usual };
            [
                Settings { band: Some(band), ..settings },
                Settings { block_bits: Some(block), ..settings },
            ]
        },
    )
}

#[test]
fn tiny_bands_and_blocks_give_the_oracles_values_on_any_number_of_threads() {
    for lengths in boards() {
        let shape = Shape::of(&Position::new(&lengths).unwrap());
        let facts = oracle::facts_within(&shape.lengths);
        let expected = |rows: &[u64]| {
            let facts = &facts[&oracle::trimmed(rows)];
            Values { plies: facts.plies.into(), grundy: facts.grundy.into() }
        };
        for settings in divisions() {
            let board = Board::new(&shape.lengths, settings).unwrap();
            let words = board.table(0, &mut |_| Ok(())).unwrap();
            for rows in facts.keys() {
                let found = board.layout.get(&words, board.ranking.rank(rows));
                assert_eq!(found, expected(rows), "{rows:?} in {lengths:?}, {settings:?}");
            }

            let options = board.options(&shape, &mut |_| Ok(())).unwrap();
            assert_eq!(options.own, expected(&shape.lengths));
            assert_eq!(options.bites.len(), oracle::bites(&lengths).count());
            for (bite, found) in options.bites {
                let bite = shape.restore(bite);
                let left = oracle::after(shape.lengths.clone(), (bite.column(), bite.row()));
                assert_eq!(found, expected(&left), "{bite} in {lengths:?}, {settings:?}");
            }
        }
    }
}

/// A table uses 32 bits for each value only on boards of more than 65,536 squares, which are too
/// large to test. So this test forces each width on a small board.
#[test]
fn every_size_of_cell_holds_the_same_values() {
    for settings in divisions().take(2) {
        let values = [8, 16, 32].map(|width| {
            let mut board = Board::new(&[9, 9, 7, 4, 4], settings).unwrap();
            board.layout.width = width;
            let words = board.table(0, &mut |_| Ok(())).unwrap();
            Vec::from_iter((0..board.ranking.positions()).map(|it| board.layout.get(&words, it)))
        });
        assert!(values[0] == values[1] && values[0] == values[2]);
    }
}
