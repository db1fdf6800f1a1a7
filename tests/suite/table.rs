//! The embedded table against the rules.

use presolved::chomp::{Bite, Error, Outcome};
use presolved::tables::Entry;

use crate::oracle::chomp::{Square, after, facts, three_row_positions, transposed};
use crate::support::run;

pub fn square(bite: Bite) -> Square {
    (bite.column(), bite.row())
}

/// Every position of 3×100, in lexicographic order.
pub fn entries() -> impl Iterator<Item = Entry> {
    three_row_positions().map(|rows| Entry::new(&rows).unwrap())
}

#[test]
fn every_fact_of_every_position_matches_the_rules() {
    for rows in three_row_positions() {
        let (entry, expected) = (Entry::new(&rows).unwrap(), facts(rows));
        assert_eq!(entry.outcome() == Outcome::Loss, expected.loses, "{rows:?}");
        assert_eq!(
            entry.winning_bites().map(square).collect::<Vec<_>>(),
            expected.winning_bites,
            "{rows:?}"
        );
        assert_eq!(
            (entry.plies(), entry.grundy()),
            (expected.plies.into(), expected.grundy.into()),
            "{rows:?}"
        );

        let Some(best) = entry.best_bite() else {
            assert_eq!(rows, [1, 0, 0]);
            continue;
        };
        let left = after(rows, square(best));
        assert_eq!(
            (facts(left).plies + 1, facts(left).loses),
            (expected.plies, !expected.loses),
            "{rows:?}"
        );
        assert_eq!(entry.after(best), Entry::new(&left));
    }
}

#[test]
fn transposed_positions_mirror_their_bites() {
    for rows in three_row_positions() {
        let (columns, expected) = (transposed(&rows), facts(rows));
        let entry = Entry::new(&columns).unwrap();
        let mut mirrored: Vec<_> =
            expected.winning_bites.iter().map(|&(column, row)| (row, column)).collect();
        mirrored.sort_by_key(|bite| bite.1);
        assert_eq!(entry.winning_bites().map(square).collect::<Vec<_>>(), mirrored, "{rows:?}");
        assert_eq!(
            (entry.plies(), entry.grundy()),
            (expected.plies.into(), expected.grundy.into())
        );
        assert!(entry.lengths().eq(columns));
        let left = entry.best_bite().map(|bite| facts(after(rows, (bite.row(), bite.column()))));
        assert_eq!(left.map_or(0, |left| left.plies + 1), expected.plies);
    }
}

#[test]
fn the_judge_format_gives_the_official_bite_of_every_position() {
    let (mut input, mut expected) = (format!("{}\n", entries().count()), String::new());
    for rows @ [bottom, middle, top] in three_row_positions() {
        input += &format!("1 {bottom} {middle} {top}\n");
        let in_row = |row| facts(rows).winning_bites.iter().find(|bite| bite.1 == row);
        expected += &match in_row(1).or(in_row(3)).or(in_row(2)) {
            Some((column, row)) => format!("1 W {column} {row}\n"),
            None => "1 L\n".into(),
        };
    }
    assert!(run("chomp", input).out == expected);
}

#[test]
fn the_published_answers_hold() {
    let mut by_bites = [0; 4];
    entries().for_each(|entry| by_bites[entry.winning_bites().count()] += 1);
    assert_eq!(by_bites, [1_831, 131_195, 37_469, 6_355]);
    assert_eq!(entries().map(Entry::plies).max(), Some(223));
    assert_eq!(entries().map(Entry::grundy).max(), Some(217));
    for (rows, plies, grundy) in [
        ([1, 0, 0], 0, 0),
        ([3, 2, 0], 4, 0),
        ([3, 3, 3], 5, 5),
        ([5, 5, 3], 10, 0),
        ([97, 64, 35], 113, 65),
        ([100, 100, 100], 199, 217),
    ] {
        let entry = Entry::new(&rows).unwrap();
        assert_eq!((entry.plies(), entry.grundy()), (plies, grundy));
    }
    let rectangles = (1..=14).map(|length| Entry::new(&[length; 3]).unwrap().grundy());
    assert!(rectangles.eq([2, 4, 5, 9, 11, 12, 13, 16, 19, 21, 24, 26, 28, 31]));
}

#[test]
fn errors_name_their_cause() {
    assert_eq!(Entry::new(&[]), Err(Error::GameOver));
    assert_eq!(Entry::new(&[0, 0, 0]), Err(Error::GameOver));
    assert_eq!(Entry::new(&[5, 5, 7]), Err(Error::Overhang { row: 3, length: 7, below: 5 }));
    assert_eq!(Entry::new(&[101, 0]), Err(Error::OutsideTable { rows: 1, columns: 101 }));
    assert_eq!(Entry::new(&[256 + 3; 3]), Err(Error::OutsideTable { rows: 3, columns: 259 }));
    assert_eq!(Entry::new(&[1; 101]), Err(Error::OutsideTable { rows: 101, columns: 1 }));
    assert_eq!(Entry::new(&[3, 2, 0, 0, 0]), Entry::new(&[3, 2]));
    assert_eq!(Bite::new(1, 1), Err(Error::Poisoned));
    let entry = Entry::new(&[3, 2]).unwrap();
    for (column, row) in [(0, 1), (2, 0), (3, 2), (1, 3), (u64::MAX, u64::MAX)] {
        let left = Bite::new(column, row).and_then(|bite| entry.after(bite));
        assert_eq!(left, Err(Error::NoSuchSquare { column, row }));
    }
}
