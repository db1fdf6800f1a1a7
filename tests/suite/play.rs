//! `chomp play` over live pipes.

use std::io::Write;

use crate::oracle::chomp::{Losing, Square, bites, facts};
use crate::support::{numbers, run, start};

/// Plays a game in which the computer starts. Gives the number of bites and the last line.
fn play(rows: &[u64], mut choose: impl FnMut(&[u64]) -> Square) -> (u32, String) {
    let position: String = rows.iter().map(|length| format!(" {length}")).collect();
    let (mut child, lines) = start(&format!("chomp play --first computer{position}"));
    let (mut plies, mut last) = (0, String::new());
    for line in lines {
        plies += u32::from(line.starts_with("You bite") || line.starts_with("The computer bites"));
        if let Some((bar, _)) = line.strip_prefix("The bar is ").and_then(|it| it.split_once('.')) {
            let (column, row) = choose(&numbers(bar));
            writeln!(child.stdin.as_ref().unwrap(), "{column} {row}").unwrap();
        }
        last = line;
    }
    assert!(child.wait().unwrap().success());
    (plies, last)
}

fn padded(rows: &[u64]) -> [u64; 3] {
    [0, 1, 2].map(|row| rows.get(row).copied().unwrap_or(0))
}

fn left(rows: &[u64], bite: Square) -> &'static crate::oracle::chomp::Facts {
    facts(crate::oracle::chomp::after(padded(rows), bite))
}

#[test]
fn the_computer_wins_within_the_promised_plies() {
    let mut random = fastrand::Rng::with_seed(11);
    for _ in 0..40 {
        let mut rows = [0; 3].map(|_| random.u64(1..=100));
        rows.sort_by(|a, b| b.cmp(a));
        if facts(rows).loses {
            continue;
        }
        let (plies, last) =
            play(&rows, |bar| random.choice(bites(bar).collect::<Vec<_>>()).unwrap());
        assert!(plies <= facts(rows).plies && last.ends_with("The computer wins."));
        let (plies, last) =
            play(&rows, |bar| bites(bar).max_by_key(|&bite| left(bar, bite).plies).unwrap());
        assert!(plies == facts(rows).plies && last.ends_with("The computer wins."));
    }
}

#[test]
fn the_computer_defends_as_long_as_it_can() {
    for rows in [[1, 0, 0], [5, 5, 3], [50, 50, 35]] {
        let quickest = |bar: &[u64]| {
            facts(padded(bar)).winning_bites.iter().copied().min_by_key(|&it| left(bar, it).plies)
        };
        let (plies, last) = play(&rows, |bar| quickest(bar).unwrap());
        assert!(plies == facts(rows).plies && last.ends_with("You win!"));
    }
}

#[test]
fn the_computer_plays_perfectly_past_the_table() {
    let mut random = fastrand::Rng::with_seed(12);
    for board in [&[7; 6][..], &[5; 9], &[120; 3], &[2; 130]] {
        let nibble =
            |bar: &[u64]| bites(bar).max_by_key(|it| it.0 + it.1 + random.u64(..3)).unwrap();
        assert!(play(board, nibble).1.ends_with("The computer wins."));
    }
    let (losing, oracle) = ([5, 1, 1, 1, 1], Losing::within(&[5, 1, 1, 1, 1]));
    let perfect = |bar: &[u64]| oracle.winning_bites(&[bar, &vec![0; 5 - bar.len()]].concat())[0];
    assert!(play(&losing, perfect).1.ends_with("You win!"));
}

#[test]
fn an_illegal_bite_is_explained_and_asked_for_again() {
    let ran = run("chomp play 2x2", "1 1\n3 1\n2\nbig bite\n2 2 2\nUNDO\nhint\n2 1\nundo\n");
    let prompt = "The bar is 2 2. Your bite, as `column row`?\n";
    assert_eq!(
        ran.err,
        "stdin:1: column 1, row 1 is the poisoned square\n\
         stdin:2: the bar has no square at column 3, row 1\n\
         stdin:3: expected the bite's row, found the end of the line\n\
         stdin:4: expected a column, or hint, undo or quit, found \"big\"\n\
         stdin:5: expected the end of the line after one move, found \"2\"\n"
    );
    let expected = format!(
        "{}There is no bite of yours to take back.\n{prompt}\
         Hint: column 2, row 2 wins; bites to the end: 3.\n{prompt}\
         You bite column 2, row 1.\nThe computer bites column 1, row 2.\n\
         You are left with the poisoned square. The computer wins.\n",
        prompt.repeat(6)
    );
    assert_eq!((ran.code, ran.out), (0, expected));
}

#[test]
fn undo_takes_back_both_bites() {
    let played = run("chomp play 3x5", "5 3\nundo\n").ok();
    let ending = "You take back column 5, row 3.\nThe bar is 5 5 5. Your bite, as `column row`?\nThe game is left unfinished.\n";
    assert!(played.ends_with(ending), "{played}");
    run("chomp play", vec![0; 1 << 20]).says(2, "in at most 1024 bytes");
}
