//! Two long rows under a fixed top, which are answered by a period.

use std::ops::ControlFlow;

use presolved::chomp::{Analysis, Analyst, Error, Outcome, Solver, WithValues};
use serde_json::{Value, json};

use super::{analyst, position, random_rows, solver, square};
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

fn under(top: &[u64], middle: u64, lead: u64) -> Vec<u64> {
    [&[middle + lead, middle], top].concat()
}

#[test]
fn seeded_tops_of_several_rows_have_the_plain_solvers_bites() {
    let (mut random, mut periodic) = (fastrand::Rng::with_seed(43), 0);
    let shapes = [(1, 60), (2, 22), (3, 11), (4, 8), (5, 6), (6, 5)];
    for (rows, widest) in shapes.into_iter().cycle().take(36) {
        let top = random_rows(&mut random, rows, widest);
        let (squares, mut analyst) = (top.iter().sum::<u64>(), analyst());
        analyst.set_values(WithValues::IfInstant);
        let long = 2400 + random.u64(..100);
        let plain = solver().solve(&position(&under(&top, long, squares + 3))).unwrap();
        let first = 12 * squares + 1024;
        for (middle, lead) in [long, long - 1, first, first - 1, top[0] + 1]
            .into_iter()
            .flat_map(|middle| (0..squares + 4).map(move |lead| (middle, lead)))
        {
            let rows = under(&top, middle, lead);
            for rows in (lead % 8 == 0).then(|| transposed(&rows)).into_iter().chain([rows]) {
                let expected = plain.winning_bites(&position(&rows)).unwrap();
                let bites = analyse(&mut analyst, &rows).winning_bites;
                assert_eq!(bites, expected, "{middle} + {lead} under {top:?}");
            }
        }
        periodic += u32::from(!period(&analyse(&mut analyst, &under(&top, long, 0))).is_null());
    }
    // A few tops repeat too late for these middles, and give way to the plain solver.
    assert!(periodic >= 30, "{periodic}");
}

#[test]
fn known_leads_under_several_rows_are_found() {
    let known: [(&[u64], _); 5] = [
        (&[10, 10], Some(12)),
        (&[30, 30], Some(30)),
        (&[20, 20, 20], Some(28)),
        (&[1, 1], None),
        (&[60, 60], None),
    ];
    for (top, losing) in known {
        let mut analyst = analyst();
        let loses = |&lead: &u64| {
            analyse(&mut analyst, &under(top, 1_000_000_000, lead)).outcome == Some(Outcome::Loss)
        };
        assert_eq!(Vec::from_iter((0..130).filter(loses)), Vec::from_iter(losing), "{top:?}");
    }
}

#[test]
fn several_top_rows_work_in_every_command() {
    run("chomp ask 1000000012 1000000000 10 10", "").says(0, "With top rows of 10 10, the losing");
    run("chomp ask --batch -", "1000000013 1000000000 10 10\n")
        .says(0, r#"{"column":1000000013,"row":1}"#);
    run(&format!("chomp play {0} {0} 10 10 --first computer", u64::MAX), "hint\n")
        .says(0, "Hint: no bite wins.");
}

#[test]
fn a_search_for_a_period_keeps_to_its_bounds() {
    let ask = |solver, top: &[u64]| {
        Analyst::new(solver).analyse(position(&under(top, 1 << 60, 0)).into()).map(drop)
    };
    assert!(matches!(ask(Solver::new(1 << 20), &[100, 100]), Err(Error::MemoryLimit { .. })));
    assert!(matches!(ask(solver(), &[20; 20]), Err(Error::NoPeriod { .. })));
    let cancel = |share| if share > 0.0 { Err(presolved::Cancelled) } else { Ok(()) };
    assert_eq!(ask(solver().on_progress(cancel), &[10; 10]), Err(Error::Cancelled));
}
