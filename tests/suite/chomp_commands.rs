//! `chomp ask`, `openings` and `losing`, through the binary.

use crate::oracle::chomp::Losing;
use crate::support::{Folder, numbers, run};

#[test]
fn ask_prints_one_json_object() {
    for (position, expected) in [
        (
            "97 64 35",
            r#"[97,64,35],"outcome":"win","winning_moves":[{"column":51,"row":1}],"best_move":{"column":51,"row":1},"plies":113,"grundy":65,"source":"table""#,
        ),
        (
            "1",
            r#"[1],"outcome":"loss","winning_moves":[],"best_move":null,"plies":0,"grundy":0,"source":"table""#,
        ),
        (
            "2,1,0",
            r#"[2,1,0],"outcome":"loss","winning_moves":[],"best_move":{"column":1,"row":2},"plies":2,"grundy":0,"source":"table""#,
        ),
        (
            "4X1",
            r#"[1,1,1,1],"outcome":"win","winning_moves":[{"column":1,"row":2}],"best_move":{"column":1,"row":2},"plies":1,"grundy":3,"source":"table""#,
        ),
        (
            "0 0 0",
            r#"[0,0,0],"outcome":"over","winning_moves":[],"best_move":null,"plies":null,"grundy":null,"source":"table""#,
        ),
        (
            "4×4",
            r#"[4,4,4,4],"outcome":"win","winning_moves":[{"column":2,"row":2}],"best_move":{"column":2,"row":2},"plies":7,"grundy":6,"source":"solver""#,
        ),
        (
            "101 100",
            r#"[101,100],"outcome":"loss","winning_moves":[],"best_move":{"column":100,"row":2},"plies":200,"grundy":0,"source":"theorem""#,
        ),
        (
            "1000000 5 2",
            r#"[1000000,5,2],"outcome":"win","winning_moves":[{"column":8,"row":1}],"best_move":{"column":8,"row":1},"plies":null,"grundy":null,"source":"solver""#,
        ),
    ] {
        assert_eq!(
            run(&format!("chomp ask {position} --json"), "").ok(),
            format!("{{\"position\":{expected}}}\n")
        );
    }
}

#[test]
fn ask_draws_every_square_within_80_columns() {
    for (position, squares) in
        [("3x100", 300), ("100x3", 300), ("36 30 2", 68), ("97 64 35", 196), ("1", 1)]
    {
        let text = run(&format!("chomp ask {position}"), "").ok();
        assert!(
            text.is_ascii() && !text.contains('\x1b') && text.lines().all(|line| line.len() <= 80),
            "{text}"
        );
        let drawn: String = text.lines().filter_map(|line| Some(line.split_once('|')?.1)).collect();
        assert_eq!((drawn.replace(' ', "").len(), drawn.matches('X').count()), (squares, 1));
    }
    run("chomp ask 3x1000", "").says(0, "(columns 51 to 550 are not shown)");
    run("chomp ask 18446744073709551615 1", "")
        .says(0, "Winning bite: column 3, row 1, which leaves 2 1.");
    run("chomp ask 0 0 0", "").says(0, "The game is over");
    run("chomp ask 200x1", "").says(0, "Winning bite: column 1, row 2");
}

#[test]
fn ask_draws_the_same_picture_as_svg() {
    let folder = Folder::new();
    let text = folder.run("chomp ask 97 64 35 --svg bar.svg", "").ok();
    let (texts, rectangles) = folder.picture("bar.svg", "rect");
    // The paper and the legend's two.
    assert_eq!(rectangles, 196 + 3);
    assert!(text.lines().rev().take(3).all(|line| texts.iter().any(|it| it == line)), "{texts:?}");
    folder.run("chomp ask 0 --svg none.svg", "").ok();
    assert_eq!(folder.picture("none.svg", "rect").1, 1);
    folder.run("chomp ask 101x2 --svg tall.svg", "").says(2, "at most 100 rows");
}

#[test]
fn bad_positions_and_boards_past_the_memory_are_refused() {
    for (arguments, words) in [
        ("ask 3 5", "row 2 (5) is longer than the row below it (3)"),
        ("ask 3 -1", "expected a row's length, a whole number, found \"-1\""),
        ("ask ,", "expected a size"),
        ("ask 0x5", "at least one row and one column"),
        ("ask 3x4 2", "expected the number of columns"),
        ("ask 3x99999999999999999999", "up to 18446744073709551615"),
        ("ask 99999999999x3", "at most 1000000 rows"),
        ("ask 1000x1001", "needs more than 18.4 EB of memory"),
        ("ask 30x30 --values", "PB of memory"),
        ("ask 8x10 --values --memory-limit 100kB", "--memory-limit allows 100.0 kB"),
        ("ask 18446744073709551615 5 2 --values", "of memory"),
        ("ask 3x3 --batch -", "cannot be used with"),
        ("solve 0 --save never.chomp", "the game is over"),
        ("solve 4x4 --save -", "expected the name of a file"),
        ("play 3x99999999999", "of memory"),
        ("openings 99999999999x3", "of memory"),
        ("losing 30x30", "TB of memory"),
        ("losing 16x16 --memory-limit 10MB", "of memory, and --memory-limit allows 10.0 MB"),
        ("losing 4x4 --memory-limit lots", "expected a size"),
        ("losing 4x4 --svg never.svg", "three rows"),
        ("losing 4 3 3 --svg never.svg", "whole boards of three rows"),
        ("losing 0 0", "the game is over"),
    ] {
        assert_eq!(run(&format!("chomp {arguments}"), "").says(2, words).out, "");
    }
}

#[test]
fn the_memory_that_a_refusal_names_is_enough() {
    let folder = Folder::new();
    for command in ["losing --count", "ask", "solve --save table.chomp"] {
        for board in ["8x10", "11x12", "13x14", "5x40", "4x100", "3x900"] {
            let run = |limit: &str| {
                folder.run(&format!("chomp {command} {board} --memory-limit {limit}"), "")
            };
            let refusal = run("1B").says(2, "at least ").err;
            let named = refusal.split("at least ").nth(1).unwrap().split(" of").next().unwrap();
            assert_eq!(run(&named.replace(' ', "")).code, 0, "{command} {board} in {named}");
        }
    }
}

#[test]
fn openings_are_csv() {
    let expected = "rows,columns,column,row\n1,2,2,1\n1,3,2,1\n2,1,1,2\n2,2,2,2\n2,3,3,2\n";
    assert_eq!(run("chomp openings 2x3", "").ok(), expected);
    run("chomp openings 8x10", "").says(0, "8,10,9,4\n8,10,6,5\n");
}

#[test]
fn losing_lists_and_counts() {
    for (rows, columns) in [(1, 1), (3, 12), (12, 3), (5, 7), (7, 5)] {
        let expected = Losing::within(&vec![columns; rows]).sorted();
        let listing = run(&format!("chomp losing {rows}x{columns}"), "").ok();
        let mut listed: Vec<Vec<u64>> = listing.lines().map(numbers).collect();
        listed.sort();
        let padded = expected.iter().map(|it| [&it[..], &vec![0; rows - it.len()]].concat());
        assert_eq!(listed, padded.collect::<Vec<_>>());
        assert_eq!(
            run(&format!("chomp losing {rows}x{columns} --count"), "").ok(),
            format!("{}\n", expected.len())
        );
    }
}

#[test]
fn losing_takes_any_position() {
    for board in [&[7][..], &[9, 7, 4], &[9, 7, 4, 0], &[4, 4, 2, 2, 2, 1, 1]] {
        let lengths: Vec<String> = board.iter().map(u64::to_string).collect();
        let listing = run(&format!("chomp losing {}", lengths.join(" ")), "").ok();
        let mut listed: Vec<Vec<u64>> = listing.lines().map(numbers).collect();
        listed.sort();
        let expected = Losing::within(board).sorted();
        let padded = expected.iter().map(|it| [&it[..], &vec![0; board.len() - it.len()]].concat());
        assert_eq!(listed, padded.collect::<Vec<_>>());
    }
}

#[test]
fn losing_plots_three_rows() {
    let folder = Folder::new();
    assert_eq!(folder.run("chomp losing 3x100 --svg plot.svg", "").ok().lines().count(), 1_831);
    assert_eq!(folder.picture("plot.svg", "path").0[0], "The 1831 losing positions of 3x100 Chomp");
    assert!(folder.read("plot.svg").matches("h0").count() > 1_000);
    assert_eq!(folder.run("chomp losing 3x1 --count --svg plot.svg", "").ok(), "1\n");
}
