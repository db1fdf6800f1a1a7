//! The solver against the table, the rules and the published answers.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use presolved::chomp::{Error, Openings, Outcome, Position, Solver};
use presolved::{Cancelled, Size};

use crate::oracle::chomp::{Losing, Square, positions_within, transposed};
use crate::support::run;
use crate::table::{entries, square};

fn solver() -> Solver<'static> {
    Solver::new(1 << 30)
}

fn position(lengths: &[u64]) -> Position {
    Position::new(lengths).unwrap()
}

fn size(rows: u64, columns: u64) -> Size {
    Size::new(rows, columns).unwrap()
}

fn listed(board: &[u64]) -> Vec<Vec<u64>> {
    let mut losing = Vec::new();
    let visit = |lengths: &[u64]| {
        losing.push(lengths.to_vec());
        ControlFlow::Continue(())
    };
    solver().for_each_losing(&position(board), visit).unwrap();
    losing
}

fn solved_bites(lengths: &[u64]) -> Vec<Square> {
    solver().winning_bites(&position(lengths)).unwrap().into_iter().map(square).collect()
}

#[test]
fn every_method_agrees_with_the_table() {
    let losing = entries().filter(|entry| entry.outcome() == Outcome::Loss);
    let expected: BTreeSet<Vec<u64>> = losing.map(|it| it.lengths().collect()).collect();
    // A short fourth row sends the same positions through the sweep, and a long one through tiles.
    for board in [&[100, 100, 100][..], &[100, 100, 100, 1], &[100; 4]] {
        let low: BTreeSet<_> = listed(board).into_iter().filter(|it| it.len() <= 3).collect();
        assert_eq!(low, expected);
    }
    let solution = solver().solve(&position(&[100; 3])).unwrap();
    for entry in entries() {
        assert_eq!(solution.winning_bites(&entry.into()), Some(entry.winning_bites().collect()));
    }
}

#[test]
fn the_methods_agree_with_each_other_across_several_bands() {
    let low = listed(&[1500, 1300, 1100, 1]).into_iter().filter(|it| it.len() <= 3);
    assert!(low.collect::<BTreeSet<_>>() == listed(&[1500, 1300, 1100]).into_iter().collect());
}

/// A fifth row sends the same positions through the sweep, which shares no kernel with the tiles.
#[test]
fn four_rows_agree_with_the_sweep() {
    let boards = [[64; 4], [65, 65, 64, 64], [131; 4], [400, 203, 130, 70], [700, 199, 199, 199]];
    for board in boards {
        let swept = listed(&[&board[..], &[1]].concat()).into_iter().filter(|it| it.len() <= 4);
        assert!(swept.eq(listed(&board)), "{board:?}");
    }
}

#[test]
fn thin_shapes_match_the_rules() {
    let tall = |low: &[u64], length: u64, rows: usize| [low, &vec![length; rows]].concat();
    let boards = [
        tall(&[70, 70], 1, 2),
        tall(&[90, 2], 1, 80),
        tall(&[40], 2, 30),
        tall(&[33, 4, 3], 1, 29),
    ];
    for board in boards {
        let oracle = Losing::within(&board);
        assert_eq!(listed(&board).into_iter().collect::<BTreeSet<_>>(), oracle.sorted());
        assert_eq!(solved_bites(&board), oracle.winning_bites(&board), "{board:?}");
    }
}

#[test]
fn every_position_within_8x8_matches_the_rules() {
    let oracle = Losing::within(&[8; 8]);
    assert_eq!(listed(&[8; 8]).into_iter().collect::<BTreeSet<_>>(), oracle.sorted());
    let solution = solver().solve(&position(&[8; 8])).unwrap();
    for rows in positions_within(&[8; 8]) {
        let expected = oracle.winning_bites(&rows);
        let kept = solution.winning_bites(&position(&rows)).unwrap();
        assert_eq!(kept.into_iter().map(square).collect::<Vec<_>>(), expected, "{rows:?}");
        assert_eq!(solved_bites(&rows), expected, "{rows:?}");
    }
}

#[test]
fn irregular_positions_and_their_transposes_match_the_rules() {
    let mut random = fastrand::Rng::with_seed(4);
    for (height, width) in [(1, 70), (2, 40), (3, 24), (4, 18), (6, 12), (10, 8), (16, 4)].repeat(3)
    {
        let mut rows: Vec<u64> = (0..height).map(|_| random.u64(1..=width)).collect();
        rows.sort_by(|a, b| b.cmp(a));
        rows[0] += random.u64(0..3) * 10;
        for board in [transposed(&rows), rows] {
            let (oracle, losing) = (Losing::within(&board), listed(&board));
            assert_eq!(solved_bites(&board), oracle.winning_bites(&board), "{board:?}");
            assert_eq!(losing.len(), oracle.sorted().len());
            assert_eq!(losing.into_iter().collect::<BTreeSet<_>>(), oracle.sorted(), "{board:?}");
            let kept = solver().solve(&position(&board)).unwrap().winning_bites(&position(&board));
            assert_eq!(
                kept.unwrap().into_iter().map(square).collect::<Vec<_>>(),
                solved_bites(&board)
            );
        }
    }
}

#[test]
fn long_last_rows_match_the_rules() {
    let board = [54, 52, 50, 48];
    assert_eq!(
        listed(&board).into_iter().collect::<BTreeSet<_>>(),
        Losing::within(&board).sorted()
    );
}

#[test]
fn a_position_is_listed_after_those_inside_it() {
    for board in [&[30; 3][..], &[3; 30], &[7; 6], &[6; 7]] {
        let losing = listed(board);
        for (index, later) in losing.iter().enumerate() {
            let holds_later = |it: &Vec<u64>| {
                it.len() >= later.len() && it.iter().zip(later).all(|(a, b)| a >= b)
            };
            assert!(!losing[..index].iter().any(holds_later));
        }
    }
}

/// The checksums are those of what 0.3.0 printed, by each method.
#[test]
fn the_order_of_a_listing_is_the_same_in_every_release() {
    for (board, checksum) in [
        ("3x1200", 0x8728_6e70),
        ("4x120", 0x24b0_9a8f),
        ("120x4", 0x3df8_2d45),
        ("6x40", 0x488b_dda3),
        ("9x11", 0x36c3_4ac6),
        ("9 7 4 4", 0xdadb_e7ec),
    ] {
        for threads in [1, 3] {
            let listing = run(&format!("chomp losing {board} --threads {threads}"), "").ok();
            assert_eq!(crc32fast::hash(listing.as_bytes()), checksum, "{board} {threads}");
        }
    }
}

#[test]
fn the_cost_follows_the_position_and_not_its_bounding_box() {
    let hook = |columns: u64, rows: usize| [vec![columns], vec![1; rows - 1]].concat();
    assert_eq!(solved_bites(&hook(300, 300)), []);
    assert_eq!(solved_bites(&hook(1_100, 1_200)), [(1, 1_101)]);
    assert_eq!(solved_bites(&hook(u64::MAX, 5)), [(6, 1)]);
    assert_eq!(solved_bites(&[u64::MAX]), [(2, 1)]);
    assert_eq!(solved_bites(&[1_000_000, 1_000_000]), [(1_000_000, 2)]);
}

#[test]
fn openings_match_the_rules() {
    for (rows, columns) in [(1, 1), (1, 5), (5, 1), (2, 9), (3, 20), (20, 3), (7, 8), (8, 5)] {
        let oracle = Losing::within(&vec![columns; rows]);
        let mut expected = Vec::new();
        for (height, width) in (1..=rows).flat_map(|it| (1..=columns).map(move |width| (it, width)))
        {
            let bar = [vec![width; height], vec![0; rows - height]].concat();
            expected.extend(
                oracle.winning_bites(&bar).into_iter().map(|it| (size(height as u64, width), it)),
            );
        }
        let found = solver().openings(size(rows as u64, columns)).unwrap();
        assert_eq!(found.finished, Some(size(rows as u64, columns)));
        assert_eq!(Vec::from_iter(found.bites.iter().map(|it| (it.0, square(it.1)))), expected);
    }
}

#[test]
fn the_published_answers_hold() {
    let count =
        |rows, columns| solver().count_losing(&Position::rectangle(size(rows, columns)).unwrap());
    // Counted by `chomp_three_openings_fast.cpp`, in DomTheDeveloper/ProofPlaygrond at e4ecbf9.
    assert_eq!(count(14, 14), Ok(256_366));
    assert_eq!(count(16, 16), Ok(3_317_972));
    assert_eq!(count(3, 10_000), Ok(17_169_755));
    // These two have runs of many words, in the tiles and in the sweep's planes.
    assert_eq!(count(4, 1_100), Ok(46_698_964));
    assert_eq!(count(5, 210), Ok(9_857_663));
    // Listed by Padhi, in jaideepsaipadhi/zeilberger-challenges, as are the other bars here.
    assert_eq!(solved_bites(&[10; 8]), [(9, 4), (6, 5)]);
    assert_eq!(solved_bites(&[13; 6]), [(12, 4), (9, 5)]);

    let openings = solver().openings(size(14, 14)).unwrap().bites;
    let repeated = openings.windows(2).filter(|pair| pair[0].0 == pair[1].0);
    let expected = "6x13 8x10 9x10 10x8 10x9 10x14 12x13 13x6 13x12 14x10";
    assert_eq!(repeated.map(|pair| pair[0].0.to_string()).collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn boards_past_the_limit_are_refused_with_a_figure() {
    let huge = [
        (1_000, 1_000),
        (3, 99_999_999_999),
        (4, 99_999_999_999),
        (40, 40),
        (2, u64::MAX),
        (9, u64::MAX),
    ];
    for (rows, columns) in huge.into_iter().chain([(1_000_000, 1_000_000), (20, 20)]) {
        let board = Position::rectangle(size(rows, columns)).unwrap();
        for error in [
            solver().winning_bites(&board).err(),
            solver().solve(&board).err(),
            solver().openings(size(rows, columns)).err(),
        ] {
            assert!(
                matches!(error, Some(Error::MemoryLimit { needed, limit }) if needed > limit),
                "{rows}x{columns}"
            );
        }
    }
    let unlimited = Solver::new(u64::MAX).count_losing(&position(&[1_000; 1_000]));
    assert!(matches!(unlimited, Err(Error::MemoryLimit { needed: u64::MAX, .. })));
}

#[test]
fn a_visitor_can_stop_early() {
    for board in [position(&[5_000; 3]), position(&[500; 4]), position(&[15; 15])] {
        let mut visits = 0;
        let visit = |_: &[u64]| {
            visits += 1;
            if visits == 10 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        assert_eq!(solver().for_each_losing(&board, visit), Ok(()));
        assert_eq!(visits, 10);
    }
}

/// One thread reports by the work done and not by the clock, so these shares never vary.
#[test]
fn progress_rises_in_small_steps_to_the_end() {
    for board in [position(&[8_000; 3]), position(&[600; 4]), position(&[16; 16])] {
        let mut shares = Vec::new();
        let solver = Solver::new(1 << 30).threads(NonZeroUsize::MIN);
        let record = |share| {
            shares.push(share);
            Ok(())
        };
        solver.on_progress(record).count_losing(&board).unwrap();
        assert_eq!((shares.first(), shares.last()), (Some(&0.0), Some(&1.0)));
        assert!(shares.windows(2).all(|it| (0.0..0.35).contains(&(it[1] - it[0]))), "{shares:?}");
    }
}

#[test]
fn a_cancelled_search_gives_the_openings_of_the_widths_that_it_finished() {
    for (rows, columns) in [(14, 15), (15, 14), (3, 6000), (5, 130), (4, 400)] {
        let mut shorter = 0;
        for stop_at in [0.0, 0.3, 0.7] {
            let cancel = |share| if share < stop_at { Ok(()) } else { Err(Cancelled) };
            let mut watched = solver().threads(NonZeroUsize::MIN).on_progress(cancel);
            let Openings { bites, finished, .. } = watched.openings(size(rows, columns)).unwrap();
            assert_eq!(
                bites,
                finished.map_or(Vec::new(), |it| solver().openings(it).unwrap().bites)
            );
            shorter += u32::from(finished.is_some_and(|it| it != size(rows, columns)));
        }
        assert!(shorter > 0, "{rows}x{columns}");
    }
}

#[test]
fn every_method_can_be_cancelled_on_any_number_of_threads() {
    let boards =
        [position(&[40_000; 3]), position(&[2_000; 4]), position(&[150; 6]), position(&[18; 18])];
    for (board, threads) in boards.iter().flat_map(|board| [(board, 1), (board, 3)]) {
        let cancel = |share| if share > 0.0 { Err(Cancelled) } else { Ok(()) };
        let mut solver = solver().threads(NonZeroUsize::new(threads).unwrap()).on_progress(cancel);
        assert_eq!(solver.count_losing(board), Err(Error::Cancelled), "{board} {threads}");
    }
}
