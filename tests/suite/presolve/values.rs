//! Plies and Grundy values, from the solver and from theorems.

use std::collections::BTreeMap;

use presolved::Cancelled;
use presolved::chomp::{Analysis, Analyst, Error, Outcome, SavedTable, Solver, Source};
use presolved::internal::chomp::prospects;

use super::{analyst, position, random_rows, solver, square};
use crate::oracle::chomp::{Facts, after, bites, facts_within, transposed, trimmed};
use crate::support::run;

type AllFacts = BTreeMap<Vec<u64>, Facts>;

fn analyse(analyst: &mut Analyst<'_>, rows: &[u64]) -> Analysis {
    analyst.analyse(position(rows).into()).unwrap()
}

#[track_caller]
fn assert_right(analysis: &Analysis, rows: &[u64], all: &AllFacts) {
    let facts = &all[rows];
    let winning_bites: Vec<_> = analysis.winning_bites.iter().copied().map(square).collect();
    assert_eq!(
        (analysis.outcome == Some(Outcome::Loss), &winning_bites, analysis.plies, analysis.grundy),
        (facts.loses, &facts.winning_bites, Some(facts.plies.into()), Some(facts.grundy.into())),
        "{rows:?}"
    );
    let left = analysis.best_bite.map(|bite| &all[&trimmed(&after(rows.to_vec(), square(bite)))]);
    let expected = facts.plies.checked_sub(1).map(|plies| (!facts.loses, plies));
    assert_eq!(left.map(|left| (left.loses, left.plies)), expected, "{rows:?}");
}

fn assert_every_position_right(board: &[u64]) {
    let (all, mut analyst) = (facts_within(board), analyst());
    // The whole board comes first, so that one solve serves all the rest.
    analyse(&mut analyst, board);
    all.keys().for_each(|rows| assert_right(&analyse(&mut analyst, rows), rows, &all));
}

#[test]
fn every_position_of_four_to_eight_rows_has_the_oracles_values() {
    for (rows, columns) in [(4, 16), (5, 11), (6, 9), (7, 7), (8, 8), (8, 5)] {
        assert_every_position_right(&vec![columns; rows]);
    }
}

#[test]
fn so_has_every_position_of_irregular_boards() {
    let mut random = fastrand::Rng::with_seed(21);
    for rows in (4..=10).cycle().take(28) {
        assert_every_position_right(&random_rows(&mut random, rows, 60 / rows as u64 + 3));
    }
    // Their sets of Grundy values take several vectors, and the values two bytes.
    assert_every_position_right(&[480, 2, 1, 1]);
    assert_every_position_right(&transposed(&[256, 3, 2]));
}

#[test]
fn known_values_come_unasked() {
    for (text, plies, grundy) in [
        ("4 1 1 1", 6, 0),
        ("4x7", 17, 19),
        ("8x10", 45, 51),
        ("4x100", 207, 269),
        ("40x5", 129, 131),
        ("12x12", 23, 41),
        ("3x300", 667, 647),
    ] {
        let analysis = analyst().analyse(text.parse().unwrap()).unwrap();
        assert_eq!((analysis.plies, analysis.grundy), (Some(plies), Some(grundy)), "{text}");
    }
}

/// Of equally good bites, a win takes the lowest row, and a defence the highest.
#[test]
fn the_best_bite_breaks_ties_in_the_same_way_everywhere() {
    for (text, source, bite) in [
        ("5 4 2", Source::Table, (4, 2)),
        ("2 1", Source::Table, (1, 2)),
        ("5 5 3 2", Source::Solver, (4, 2)),
        ("6 6 3 3 3", Source::Solver, (3, 5)),
        ("8x10", Source::Solver, (6, 5)),
        ("4 1 1 1", Source::Theorem, (1, 4)),
        ("1000000000000 999999999999", Source::Theorem, (999_999_999_999, 2)),
    ] {
        let analysis = analyst().analyse(text.parse().unwrap()).unwrap();
        assert_eq!(
            (analysis.source, analysis.best_bite.map(square)),
            (source, Some(bite)),
            "{text}"
        );
    }
}

#[test]
fn a_losing_position_shows_its_longest_defence() {
    run("chomp ask 5 5 3", "")
        .says(0, "  3 | # # D\n")
        .says(0, "X poisoned   D longest defence\n")
        .says(0, "loses in 10 bites")
        .says(0, "Longest defence: column 3, row 3, which leaves 5 5 2.\n");
}

#[test]
fn slower_values_must_be_asked_for_and_unasked_ones_give_way() {
    run("chomp ask 3x500 --json", "").says(0, r#""plies":null,"grundy":null,"source":"solver""#);
    run("chomp ask 3x500 --json --values", "").says(0, r#""plies":1001,"grundy":1076,"#);
    run("chomp ask 3x500", "").says(0, "were not worked out.\nAdd --values");
    run("chomp ask 4x120 --json --memory-limit 15MB", "").says(0, r#""plies":null,"#);
    run("chomp ask 8x10", "").says(0, "which leaves 10 10 10 10 5 5 5 5 and wins in 45.");
}

/// In so little memory, only the values of the position and of its bites are kept.
#[test]
fn a_long_board_has_the_same_analysis_without_its_table() {
    let mut random = fastrand::Rng::with_seed(23);
    let mut boards =
        vec![vec![199, 199, 150], vec![300, 30, 30, 30], vec![200; 3], vec![400, 300, 20]];
    boards.extend(
        (0..8).map(|_| random_rows(&mut random, 3, 30).iter().map(|it| it + 200).collect()),
    );
    for rows in boards.iter().flat_map(|rows| [rows.clone(), transposed(rows)]) {
        let limit = 4 << 20;
        let mut short_of_memory = Analyst::new(Solver::new(limit)).with_values();
        assert_eq!(analyse(&mut short_of_memory, &rows), analyse(&mut analyst(), &rows));
        assert!(Solver::new(limit).solve_with_values(&position(&rows)).is_err(), "{rows:?}");
    }
}

#[test]
fn finding_values_can_be_cancelled_halfway() {
    for (board, threads) in [("3x300", 1), ("3x1200", 2), ("12x12", 1), ("15x15", 2)] {
        let solver = solver().threads(threads.try_into().unwrap());
        let solver = solver.on_progress(|share| match share {
            0.0 | 1.0 => Ok(()),
            _ => Err(Cancelled),
        });
        let cancelled = Analyst::new(solver).with_values().analyse(board.parse().unwrap());
        assert_eq!(cancelled, Err(Error::Cancelled), "{board}");
    }
}

#[test]
fn finding_values_can_be_cancelled() {
    let solver = solver().on_progress(|_| Err(Cancelled));
    let cancelled = Analyst::new(solver).analyse("8x10".parse().unwrap());
    assert_eq!(cancelled, Err(Error::Cancelled));
}

#[test]
fn every_bite_has_the_oracles_prospect() {
    let (all, mut analyst) = (facts_within(&[6; 5]), analyst());
    analyse(&mut analyst, &[6; 5]);
    for rows in all.keys() {
        let expected = bites(rows).map(|bite| {
            let left = &all[&trimmed(&after(rows.clone(), bite))];
            (bite, left.loses, Some(u64::from(left.plies) + 1))
        });
        let bar = position(rows);
        let prospects = prospects(&mut analyst, &bar).unwrap().map(Result::unwrap);
        let found = prospects.map(|it| (square(it.bite), it.outcome == Outcome::Win, it.plies));
        assert!(found.eq(expected), "{rows:?}");
    }
}

/// With no memory, only a theorem can answer past the built-in table.
fn theorist() -> Analyst<'static> {
    Analyst::new(Solver::new(0))
}

#[test]
fn two_rows_and_hooks_agree_with_the_oracle_and_the_solver() {
    let hook = [&[30][..], &[1; 29]].concat();
    for board in [vec![130, 130], vec![2; 110], hook, vec![120], vec![1; 120]] {
        let (all, mut bytes, mut proven) = (facts_within(&board), Vec::new(), 0);
        solver().solve_with_values(&position(&board)).unwrap().save(&mut bytes).unwrap();
        let table = SavedTable::new(&bytes).unwrap();
        for rows in all.keys() {
            let analysis = analyse(&mut theorist(), rows);
            assert_right(&analysis, rows, &all);
            let solved = table.values(rows).unwrap().unwrap();
            assert_eq!(
                (analysis.plies, analysis.grundy),
                (Some(solved.plies), Some(solved.grundy))
            );
            proven += u32::from(analysis.source == Source::Theorem);
        }
        assert!(proven >= 20);
    }
}

#[test]
fn squares_agree_with_the_solver() {
    for side in 4..=10 {
        let rows = vec![side; side as usize];
        let (proven, solved) = (analyse(&mut theorist(), &rows), analyse(&mut analyst(), &rows));
        assert_eq!(
            (proven.source, proven.grundy, solved.source),
            (Source::Theorem, None, Source::Solver)
        );
        assert_eq!((proven.winning_bites, proven.plies), (solved.winning_bites, solved.plies));
    }
}

#[test]
fn theorems_hold_at_any_size() {
    let hook = format!("100000{}", " 1".repeat(99_998));
    for (text, bite, plies, grundy) in [
        ("1000000x1000000", (2, 2), Some(1_999_999), None),
        (
            "2x1000000000000",
            (1_000_000_000_000, 2),
            Some(1_999_999_999_999),
            Some(1_499_999_999_999),
        ),
        ("1000000x2", (2, 1_000_000), Some(1_999_999), Some(1_499_999)),
        (&hook, (100_000, 1), Some(199_997), Some(1)),
        ("18446744073709551615", (2, 1), Some(1), Some(u64::MAX - 1)),
        ("2x18446744073709551615", (u64::MAX, 2), None, None),
    ] {
        let analysis = theorist().analyse(text.parse().unwrap()).unwrap();
        assert_eq!(analysis.winning_bites.into_iter().map(square).collect::<Vec<_>>(), [bite]);
        assert_eq!(
            (analysis.plies, analysis.grundy, analysis.source),
            (plies, grundy, Source::Theorem)
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_tall_position_is_answered_or_refused_in_little_memory() {
    let ask = |arguments: &str| {
        crate::support::Folder::new()
            .shell(&format!("ulimit -v 40000; presolved chomp {arguments}"))
    };
    for arguments in ["ask 1000000x2 --json", "ask 1000000x1000000 --json", "ask 1000000x2"] {
        ask(arguments).says(0, "1999999");
    }
    for arguments in
        ["ask 1000000x3", "ask 1000000x3 --values", "ask 1000000x1000001", "play 1000000x999999"]
    {
        ask(arguments).says(2, "of memory");
    }
}
