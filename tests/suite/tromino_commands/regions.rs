//! `tile` and `count` on regions, and the induction's picture.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::pieces;
use crate::oracle::tromino::{Cell, covers_exactly, drawn_cells};
use crate::support::{Folder, numbers, run};
use crate::tromino::regions::{heaped, scattered};

/// The cells of each number in a grid.
pub fn numbered(grid: &str) -> BTreeMap<usize, Vec<Cell>> {
    let mut cells: BTreeMap<usize, Vec<Cell>> = BTreeMap::new();
    for (row, line) in (1..).zip(grid.lines()) {
        for (column, number) in (1..).zip(numbers(line)) {
            cells.entry(number).or_default().push((row, column));
        }
    }
    cells
}

#[test]
fn a_region_is_listed_and_numbered_alike() {
    let mut random = Rng::with_seed(6);
    let framed = ".....\n.###.\n.###.".to_owned();
    for drawing in [heaped(20, 900, &mut random), scattered(31, 40, 9, &mut random), framed] {
        let mut listed: Vec<_> = pieces(&run("tromino tile --region -", &drawing).ok()).collect();
        assert!(covers_exactly(&drawn_cells(&drawing), listed.iter().copied()));
        listed.sort();
        let mut grid = numbered(&run("tromino tile --region - --format grid", &drawing).ok());
        assert_eq!(grid.remove(&0).unwrap().len(), drawing.matches('.').count());
        assert!(grid.into_iter().eq((1..).zip(listed.into_iter().map(Vec::from))));
    }
}

#[test]
fn holes_are_the_same_whether_drawn_or_named() {
    for command in ["tile", "tile --format grid", "count"] {
        let answer =
            |board: &str, drawing| run(&format!("tromino {command} {board}"), drawing).ok();
        let two_holes = answer("4x5 --hole 1,1 --hole 4,5", "");
        assert_eq!(answer("--region -", ".####\n#####\n#####\n####"), two_holes);
        assert_eq!(answer("--region - --hole 4,5", ".####\n#####\n#####\n#####"), two_holes);
        assert_eq!(answer("--region -", "####\n##.#\n####\n####"), answer("4x4 --hole 2,3", ""));
    }
}

#[test]
fn count_prints_one_number_even_if_it_is_0() {
    assert_eq!(run("tromino count 9x9", "").ok(), "1193600\n");
    assert_eq!(run("tromino count 1000000x1000000", "").ok(), "0\n");
    assert_eq!(run("tromino count --region -", "###\n###\n###").ok(), "0\n");
}

#[test]
fn no_gets_exit_1_and_a_limit_or_bad_usage_exit_2() {
    for (arguments, input, code, words) in [
        ("tile 4x4 --hole 1,1 --hole 2,2", "", 1, "the area to cover, 14, is not"),
        ("tile --region -", "##.##\n##...", 1, "part that contains row 1, column 1 has 4 cells"),
        ("tile --region -", "#####\n#", 1, "no piece can cover the cell in row 1, column 3"),
        ("tile 6x6 --hole 1,2 --hole 1,4 --hole 2,4", "", 1, "an exhaustive search"),
        ("tile --region -", "##\n#?", 2, "stdin:2: expected \"#\" for a cell"),
        (
            "tile --region - --hole 3,3",
            &format!(".\n{}", ".#####\n".repeat(5)),
            1,
            "must be at a corner, the",
        ),
        (
            "count --region -",
            "...\n...",
            2,
            "no cell; it has no #; if each . is a cell, add --cells .",
        ),
        (
            "tile --region - --cells XO",
            "##\n#",
            2,
            "no cell; it has none of the marks that --cells names",
        ),
        ("tile --region -", "\n...\n...\n", 2, "stdin:2: the drawing has no cell"),
        ("tile --region -", "XXX\nXXX\n", 2, "stdin:1: expected \"#\" for a cell"),
        ("tile --region -", "XXX\n.XX\n", 2, "if it is a cell, use --cells X"),
        ("tile --region -", "**\n*", 2, "use --cells '*'"),
        ("tile --region - --cells=", "##\n#", 2, "one or more printable marks"),
        ("tile --region - --cells X", "XX\nX\x1b", 2, "stdin:2: expected \"X\" for a cell"),
        ("tile 2x3 --cells X", "", 2, "cannot be used with"),
        ("tile --region absent", "", 2, "cannot read absent"),
        ("tile --region - --hole 3,1", "##\n#", 2, "cell 3,1 is off the 2x2 board"),
        ("tile 4x4 --hole 1,1 --hole 1,5", "", 2, "cell 1,5 is off the 4x4 board"),
        ("tile 5000x5000 --hole 1,1 --hole 1,2", "", 2, "past the limit of 16777216 cells"),
        ("tile 2x3 --region -", "", 2, "cannot be used with"),
        ("count", "", 2, "required"),
        ("count 60x60", "", 2, "this board needs more than"),
        ("count 21x21 --memory-limit 100MB", "", 2, "--memory-limit allows 100.0 MB"),
        ("count 2x3000000000", "", 2, "past the limit"),
        ("tile 4x4 --hole 1,1 --steps", "", 2, "--svg"),
        ("tile 6x6 --svg out.svg --steps", "", 2, "side 2^M with one hole"),
        ("tile 4x4 --hole 1,1 --hole 2,2 --svg out.svg --steps", "", 2, "side 2^M with one hole"),
        ("tile 512x512 --hole 1,1 --svg out.svg --steps", "", 2, "at most 65536"),
    ] {
        let folder = Folder::new();
        assert_eq!(folder.run(&format!("tromino {arguments}"), input).says(code, words).out, "");
        assert!(!folder.path("out.svg").exists());
    }
}

#[test]
fn cells_names_the_marks_to_cover() {
    let usual = run("tromino tile --region -", "....\n.###\n.###").ok();
    for (cells, drawing) in [
        (".", "####\n#...\n#..."),
        ("XO", "WWWW\nWXOX\nWOOO\n"),
        ("o", "++++\n ooo\n+ooo\n"),
        ("■", "□□□□\n□■■■\n□■■■\n"),
    ] {
        let tiled = run(&format!("tromino tile --region - --cells {cells}"), drawing);
        assert_eq!(tiled.says(0, "").out, usual, "{drawing}");
    }
}

#[test]
fn a_drawing_is_read_as_it_was_meant_or_refused() {
    let (walls, blank_floor) = ("#####\n#...#\n#...#\n#####\n", "#####\n#   #\n#   #\n#####\n");
    let field = "..........\n".repeat(2);
    let obstacle = &format!("{field}...##.....\n...#......\n{field}");
    let (dots, blanks) = ("--cells '#' or --cells .", "--cells '#' or --cells ' '");
    let cases: &[(&str, &[&str], Result<u64, &str>)] = &[
        ("# # #\n# # #\n", &[], Ok(2)),
        ("###\n\n###\n", &[], Ok(2)),
        ("###\r\r\n###\r\r\n", &[], Ok(2)),
        ("\"###\",,\n\"###\",,\n", &[], Ok(2)),
        (",#,#\n#,#,#\n#,,\n", &[], Ok(1)),
        ("1,1,1\n1,1,1\n", &["--cells", "1"], Ok(2)),
        ("  ####\n  ####\n  ####\n  ####\n", &["--hole", "1,1"], Ok(1)),
        ("2 2\n..\n..\n", &["--cells", ".", "--hole", "1,1"], Ok(1)),
        ("2 12\n111111111111\n111111111111\n", &["--cells", "1"], Ok(16)),
        ("1 1\n1 0\n", &["--cells", "1"], Ok(1)),
        ("3 3\n...\n...\n...\n...\n", &["--cells", "."], Err("but the rest is 4x3")),
        ("Fig.1\n...\n...\n", &["--cells", "."], Err("stdin:1: expected")),
        ("AABBCC\nABBBCC\n", &["--cells", "A"], Err("found \"C\" in column 5")),
        ("XXX\n###\n###\n", &[], Err("found \"X\" in column 1")),
        ("[[1,1,1],[1,1,1]]", &["--cells", "1"], Ok(2)),
        ("[\"...\",\n\"...\"]", &["--cells", "."], Err("stdin:1: expected")),
        ("1,1,11\n1,1,1\n", &["--cells", "1"], Err("found \"11\" in column 5")),
        ("1,1,1\n1,1,1\n", &["--cells", "1,2"], Err("side by side")),
        ("0,1,2\n1,1,1\n1,1,1\n", &["--cells", "1"], Ok(2)),
        ("A,B,C\n1,1,1\n1,1,1\n", &["--cells", "1"], Ok(2)),
        ("1 111\n2 111\n", &["--cells", "1"], Err("may be labels or marks")),
        ("0,1\n1,1\n", &["--cells", "1"], Err("may be labels or marks")),
        ("0 1\n1 1\n", &["--cells", "1"], Ok(1)),
        (" 0  1\n 1  1\n 1  1\n", &["--cells", "1"], Err("may be labels or marks")),
        ("   0  1\n0\n1     1\n2  1  1\n", &["--cells", "1", "--hole", "1,2"], Err("not part")),
        ("##o\n#oo\n.oo\n", &["--cells", "#"], Err("if it is a cell, use --cells '#.'")),
        ("[\"###\",\"###\"]", &[], Err("take it out")),
        ("11\n10\n", &["--cells", "1"], Ok(1)),
        ("110\n100\n", &["--cells", "1"], Ok(1)),
        ("111 111\n111 111\n", &["--cells", "1"], Ok(4)),
        ("  1 1\n1 1 1\n1\n", &["--cells", "1"], Ok(1)),
        ("1  1 1\n1 1  1\n", &["--cells", "1"], Ok(2)),
        ("10 10 0\n10 0 0\n", &["--cells", "10"], Ok(1)),
        ("1 1 0\n1 0 0\n", &["--cells", "1.0"], Ok(1)),
        (
            "FALSE;FALSE\nTRUE;TRUE\nTRUE;FALSE\n",
            &["--cells", "1", "--hole", "1,1"],
            Err("not part"),
        ),
        ("255 255\n    255\n", &["--cells", "255"], Err("a short row")),
        ("..|...\n.||...\n", &["--cells", "."], Ok(2)),
        ("S...\n...E\n", &["--cells", "."], Err("found \"E\" in column 4")),
        ("S...T..E\n########\n", &[], Err("found \"S\" in column 1")),
        ("ABC\n###\n###\n", &[], Ok(2)),
        ("#,#,#\n,,\n#,#,#\n", &[], Ok(0)),
        ("#.#\n.#.\n", &[], Ok(0)),
        ("#.#\n#.#\n", &[], Ok(0)),
        (".###\n####\n", &["--hole", "1,1"], Err("cell 1,1 is not part of the region")),
        (walls, &[], Err(dots)),
        (walls, &["--cells", "."], Ok(2)),
        (walls, &["--cells", "#"], Ok(0)),
        (obstacle, &[], Err(dots)),
        (obstacle, &["--cells", "."], Ok(1079)),
        (obstacle, &["--cells", "#"], Ok(1)),
        (blank_floor, &[], Err(blanks)),
        (blank_floor, &["--cells", " "], Ok(2)),
        (" ###\n#   #\n#   #\n ###\n", &["--cells", " "], Err("cells or a margin")),
        ("#...\n#...", &[], Err(dots)),
        ("#..\n#..", &["--hole", "1,2"], Err(dots)),
        ("#..\n#..", &[], Ok(0)),
        ("##   ##\n#######\n##   #\n", &[], Ok(0)),
        ("####\n#.##\n####\n####\n####", &[], Ok(0)),
        (".......\n.......\n..###..\n..###..\n.......\n.......\n", &[], Ok(2)),
    ];
    check_counts(cases);
    let (side, hall) = ("##########\n".repeat(2), "##......##\n".repeat(6));
    let frame = format!("{side}{hall}{side}");
    run("tromino tile --region - --hole 1,1", frame).ok();
}

#[test]
fn what_other_tools_write_is_read_or_refused() {
    let ones = &format!("{}\n", ["1.000000000000000000e+00"; 3].join(" ")).repeat(2);
    let labelled = ",0,1,2,3\n0,0,1,1,1\n1,1,1,1,1\n2,1,1,1,1\n3,1,1,1,1\n";
    let markdown = "|   |   |   |\n|---|---|---|\n| # | # | # |\n| # | # | # |\n";
    let capitals = ".xxx\nXxxx\nXxxx\nXxxx\n";
    check_counts(&[
        (ones, &["--cells", "1"], Ok(2)),
        (labelled, &["--cells", "1"], Ok(1)),
        ("255 255 255\n255 255 255\n", &["--cells", "255"], Ok(2)),
        ("[[1 1 1]\n [1 1 1]]\n", &["--cells", "1"], Ok(2)),
        ("1 1\n1\n", &["--cells", "1"], Ok(1)),
        (markdown, &["--cells", "#"], Err("stdin:2: expected")),
        (capitals, &["--cells", "x"], Err("use --cells xX")),
        (capitals, &["--cells", "xX"], Ok(1)),
    ]);
}

#[test]
fn the_advice_for_an_unknown_mark_gives_the_region_that_was_meant() {
    for (drawing, advice, count) in [
        ("####\n#X##\n####\n####\n", "'#'", 1),
        ("#####\n#S..#\n#..E#\n#####\n", ".SE", 2),
        ("#####\n#ooo#\n#ooo#\n#####\n", "o", 2),
        ("0 0 0\n0 1 1\n0 0 1\n", "1", 1),
        ("255.0,255.0,0.0\n255.0,0.0,0.0\n", "255", 1),
        ("oo-\nooo\n-o-\n", "o", 1),
    ] {
        run("tromino count --region -", drawing).says(2, &format!("use --cells {advice}\n"));
        let advised = format!("tromino count --region - --cells {}", advice.trim_matches('\''));
        assert_eq!(run(&advised, drawing).ok(), format!("{count}\n"), "{drawing}");
    }
    run("tromino count --region - --cells #", b"\xb7\xb7\xb7\n###\n###\n").says(2, "as UTF-8");
    run("tromino count --region -", "###\n###\nFigure\n").says(2, "take it out");
}

/// Each case is a drawing, the flags for it, and its count or some words of its refusal.
fn check_counts(cases: &[(&str, &[&str], Result<u64, &str>)]) {
    for &(drawing, flags, expected) in cases {
        let folder = Folder::new();
        let ran =
            folder.run_words(&[&["tromino", "count", "--region", "-"], flags].concat(), drawing);
        match expected {
            Ok(count) => assert_eq!((ran.code, ran.out), (0, format!("{count}\n")), "{drawing}"),
            Err(words) => assert_eq!(ran.says(2, words).out, "", "{drawing}"),
        }
    }
}

#[test]
fn two_rooms_get_one_answer_and_a_picture_of_the_reason() {
    let (folder, wall) = (Folder::new(), format!("{0}.{0}\n", "#".repeat(40)));
    let drawing = format!("{}{}\n{}", wall.repeat(20), "#".repeat(81), wall.repeat(19));
    let reason = "row 1, column 1 has 1600 cells, and the pieces that fill its door or corridor can \
                  take 0 or 2 of them";
    folder.run("tromino tile --region - --svg why.svg", &drawing).says(1, reason);
    assert!(folder.picture("why.svg", "rect").0.join(" ").contains("has 1600 cells"));
    assert_eq!(folder.read("why.svg").matches("#cf222e").count(), 1600);
    assert_eq!(run("tromino count --region - --memory-limit 1KB", &drawing).ok(), "0\n");

    folder.run("tromino tile 1000x1000 --svg large.svg", "").says(1, "no picture");
    assert!(!folder.path("large.svg").exists());
}

#[test]
fn the_steps_have_a_panel_for_each_level_with_the_pieces_so_far() {
    for (order, outlines) in [(0, 0), (1, 1), (2, 1 + 5), (5, 1 + 5 + 21 + 85 + 341)] {
        let (folder, side) = (Folder::new(), 1 << order);
        let command = format!("tromino tile {side}x{side} --hole {side},1");
        let listing = folder.run(&format!("{command} --svg steps.svg --steps"), "").ok();
        assert_eq!(listing, run(&command, "").ok());
        let (texts, _) = folder.picture("steps.svg", "path");
        let headings = texts.into_iter().filter(|text| text.starts_with("Level"));
        assert!(headings.eq((order.min(1)..=order).map(|it| format!("Level {it} of {order}"))));
        assert_eq!(folder.read("steps.svg").matches("Z\"").count(), outlines);
    }
}
