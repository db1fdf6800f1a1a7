//! Three long rows, which are answered by a period.

use std::ops::ControlFlow;

use presolved::chomp::{Analysis, Analyst, Error, Outcome, Solver};
use serde_json::{Value, json};

use super::{analyst, position, solver, square};
use crate::oracle::chomp::{after, transposed};
use crate::support::run;

/// The first tops with periods of 2, 4 and 3, and some that settle or end.
const TOPS: [u64; 10] = [1, 2, 5, 6, 119, 120, 121, 400, 402, 2027];

fn analyse(analyst: &mut Analyst<'_>, rows: &[u64]) -> Analysis {
    analyst.analyse(position(rows).into()).unwrap()
}

fn period(analysis: &Analysis) -> Value {
    serde_json::to_value(analysis).unwrap()["period"].take()
}

/// The shortest middle that is sure to be answered by a period, and too long for values.
fn long_middle(top: u64) -> u64 {
    12 * top + 6000
}

#[test]
fn every_lead_has_the_plain_solvers_bites_in_both_orientations() {
    let mut random = fastrand::Rng::with_seed(41);
    for top in TOPS.into_iter().filter(|&top| top < 1000) {
        let (shortest, mut analyst) = (long_middle(top), analyst());
        let plain = solver().solve(&position(&[shortest + 1000, shortest + 500, top])).unwrap();
        for lead in 0..top + 4 {
            let middle = shortest + random.u64(..500);
            let rows = [middle + lead, middle, top];
            // A tall position is slow to make, so only some are turned.
            let turned = (lead < 10 || lead % 16 == 0).then(|| transposed(&rows));
            for rows in turned.into_iter().chain([rows.to_vec()]) {
                let analysis = analyse(&mut analyst, &rows);
                assert!(!period(&analysis).is_null());
                let expected = plain.winning_bites(&position(&rows)).unwrap();
                assert_eq!(analysis.winning_bites, expected, "{middle} + {lead}, {top}");
            }
        }
    }
}

#[test]
fn seeded_tops_have_the_plain_solvers_bites() {
    let mut random = fastrand::Rng::with_seed(42);
    let tops = Vec::from_iter((0..20).map(|_| random.u64(1..700)));
    for top in tops.into_iter().chain([2027]) {
        let middle = long_middle(top) + random.u64(..5000);
        let rows = [middle + random.u64(..=top * 3 / 4), middle, top];
        let analysis = analyse(&mut analyst(), &rows);
        assert!(!period(&analysis).is_null());
        assert_eq!(Ok(analysis.winning_bites), solver().winning_bites(&position(&rows)));
    }
}

#[test]
fn the_shortest_middle_that_takes_a_period_has_the_plain_solvers_bites() {
    for (top, lead) in [1, 2, 5, 6].into_iter().flat_map(|top| (0..9).map(move |it| (top, it))) {
        for (middle, has_period) in [(12 * top + 1023, false), (12 * top + 1024, true)] {
            // With this little memory, no values are found.
            let (rows, mut analyst) =
                ([middle + lead, middle, top], Analyst::new(Solver::new(2 << 20)));
            let analysis = analyse(&mut analyst, &rows);
            assert_eq!(!period(&analysis).is_null(), has_period);
            assert_eq!(Ok(analysis.winning_bites), solver().winning_bites(&position(&rows)));
        }
    }
}

#[test]
fn the_period_is_that_of_the_losing_positions_and_starts_no_sooner() {
    for top in TOPS {
        let (longest, mut leads) = (2 * top + 100, Vec::new());
        let listed = solver().for_each_losing(&position(&[2 * longest, longest, top]), |rows| {
            leads.extend((rows.get(2) == Some(&top)).then(|| rows[0] - rows[1]));
            ControlFlow::Continue(())
        });
        listed.unwrap();
        let period = period(&analyse(&mut analyst(), &[u64::MAX, u64::MAX, top]));
        let start = (period["start"].as_u64().unwrap() - top) as usize;
        let cycle: Vec<u64> = serde_json::from_value(period["leads"].clone()).unwrap();
        if cycle.is_empty() {
            assert_eq!(leads.len(), start);
            continue;
        }
        assert_eq!(leads.len() as u64, longest - top + 1);
        assert!(leads[start..].chunks(cycle.len()).all(|it| cycle.starts_with(it)), "{top}");
        assert!(start == 0 || leads[start - 1] != cycle[cycle.len() - 1], "{top}");
    }
}

#[test]
fn known_periods_are_found() {
    let mut analyst = analyst();
    let mut period_under = |top| period(&analyse(&mut analyst, &[1 << 60, 1 << 60, top]));
    for (top, length) in [(2027, 3), (402, 4), (120, 2), (5, 1), (6, 0)] {
        assert_eq!(period_under(top)["leads"].as_array().unwrap().len(), length, "{top}");
    }
    assert_eq!(period_under(2), json!({"start": 2, "leads": [2]}));
}

#[test]
fn the_longest_rows_have_the_bites_of_those_that_are_whole_periods_shorter() {
    let mut analyst = analyst();
    for top in [402, 120, 6, 5] {
        let plain = solver().solve(&position(&[13_000, 13_000, top])).unwrap();
        for lead in 0..top + 4 {
            let rows = [u64::MAX, u64::MAX - lead, top];
            let shift = (u64::MAX - 12_000) / 4 * 4;
            let shorter = position(&[rows[0] - shift, rows[1] - shift, top]);
            let expected = plain.winning_bites(&shorter).unwrap().into_iter().map(square);
            let expected = expected.map(|(column, row)| match column > 6000 {
                true => (column + shift, row),
                false => (column, row),
            });
            let bites =
                Vec::from_iter(analyse(&mut analyst, &rows).winning_bites.into_iter().map(square));
            assert_eq!(bites, Vec::from_iter(expected), "{rows:?}");
            for bite in bites {
                let left = analyse(&mut analyst, &after(rows, bite));
                assert_eq!(left.outcome, Some(Outcome::Loss));
            }
        }
    }
}

#[test]
fn a_huge_bottom_is_cut_down_over_a_middle_of_any_length() {
    // The first of these comes before the period's start.
    for middle in [150, 1000, 9000] {
        let bites = analyse(&mut analyst(), &[u64::MAX, middle, 120]).winning_bites;
        assert_eq!(Ok(bites), solver().winning_bites(&position(&[20_000, middle, 120])));
    }
}

#[test]
fn the_answer_names_the_period() {
    run("chomp ask 1000000000 1000000000 5", "")
        .says(0, "top row of 5, the losing positions have period 1");
    run("chomp ask 1000000000 1000000000 1", "")
        .says(0, "With a top row of 1, only 2 positions lose. The last has a middle row of 2.\n");
    let columns = format!("chomp ask 3 3{}", " 2".repeat(7000));
    run(&columns, "").says(0, "Their left column is longer than their middle column by 2.\n");
}

#[test]
fn too_long_a_top_is_refused_at_once() {
    for top in [1_000_000, u64::MAX / 13] {
        let refused = analyst().analyse(position(&[u64::MAX, u64::MAX, top]).into());
        assert!(matches!(refused, Err(Error::MemoryLimit { .. })), "{top}");
    }
}

#[test]
fn a_game_is_played_on_the_longest_rows() {
    let board = format!("{0} {0} 120", u64::MAX);
    run(&format!("chomp play {board} --first computer"), "hint\n200 1\nhint\n")
        .says(0, "Hint: no bite wins.")
        .says(0, "You bite column 200, row 1.\nThe computer bites");
}
