//! `tromino`, `tromino tile` and `tromino at`, through the binary.

mod checking;
mod regions;
mod sketch;

use std::collections::BTreeMap;

use crate::oracle::tromino::{Cell, is_tiling};
use crate::support::{Folder, numbers, run};

fn pieces(listing: &str) -> impl Iterator<Item = [Cell; 3]> + '_ {
    listing.lines().map(|line| match numbers(line)[..] {
        [a, b, c, d, e, f] => [(a, b), (c, d), (e, f)],
        _ => panic!("{line}"),
    })
}

fn board(rows: u64, columns: u64, hole: Option<Cell>) -> String {
    format!(
        "{rows}x{columns} {}",
        hole.map(|(row, column)| format!("--hole {row},{column}")).unwrap_or_default()
    )
}

#[test]
fn the_samples_are_printed_exactly() {
    assert_eq!(run("tromino", "0\n1 1\n").ok(), "");
    assert_eq!(run("tromino", "1\n2 2\n").ok(), "1 1 1 2 2 1\n");
    let expected = "2 3 3 2 3 3\n1 2 2 1 2 2\n1 3 1 4 2 4\n3 1 4 1 4 2\n3 4 4 3 4 4\n";
    assert_eq!(run("tromino", "2\n1 1\n").ok(), expected);
}

#[test]
fn the_judge_format_is_the_tiling_of_its_board() {
    let listing = run("tromino", "9\n77 400\n").ok();
    assert!(is_tiling(512, 512, Some((77, 400)), pieces(&listing)));
    assert!(listing == run("tromino tile 512x512 --hole 77,400", "").ok());
}

#[test]
fn the_grid_numbers_the_listed_pieces_by_first_appearance() {
    let boards =
        [(1, 1, Some((1, 1))), (9, 5, None), (32, 32, Some((9, 20))), (5, 23, Some((3, 8)))];
    for (rows, columns, hole) in
        boards.into_iter().chain([(40, 31, Some((40, 1))), (2, 140_001, None)])
    {
        let command = format!("tromino tile {}", board(rows, columns, hole));
        let mut listed: Vec<_> = pieces(&run(&command, "").ok()).collect();
        assert!(is_tiling(rows, columns, hole, listed.iter().copied()));
        listed.sort();

        let mut numbered: BTreeMap<usize, Vec<Cell>> = BTreeMap::new();
        for (row, line) in (1..).zip(run(&format!("{command} --format grid"), "").ok().lines()) {
            (1..)
                .zip(numbers(line))
                .for_each(|(column, it)| numbered.entry(it).or_default().push((row, column)));
        }
        assert_eq!(numbered.remove(&0), hole.map(|hole| vec![hole]));
        assert!(numbered.into_iter().eq((1..).zip(listed.into_iter().map(Vec::from))));
    }
}

#[test]
fn at_prints_the_line_that_tile_prints() {
    for board in ["8x8 --hole 3,6", "7x10 --hole 7,2"] {
        let listing = run(&format!("tromino tile {board}"), "").ok();
        for (line, [_, (row, column), _]) in listing.lines().zip(pieces(&listing)) {
            assert_eq!(
                run(&format!("tromino at {board} {row},{column}"), "").ok().trim_end(),
                line
            );
        }
    }
    let (side, before) = (u64::MAX, u64::MAX - 1);
    let far = run(&format!("tromino at {side}x{side} {side},{side}"), "").ok();
    assert_eq!(far, format!("{before} {side} {side} {before} {side} {side}\n"));
}

#[test]
fn no_gets_exit_1_and_bad_input_exit_2() {
    for (arguments, code, words) in [
        ("tile 4x4", 1, "the area to cover, 16, is not a multiple of 3"),
        ("tile 1x3", 1, "one cell wide"),
        ("tile 2x5 --hole 1,3", 1, "two cells wide"),
        ("tile 3x7", 1, "three cells wide"),
        ("tile 5x5 --hole 1,2", 1, "the hole must be at a corner"),
        ("at 5x8 1,1 --hole 3,2", 1, "five cells wide"),
        ("at 4x4 2,3 --hole 2,3", 1, "cell 2,3 is the hole"),
        ("at 4x4 5,1", 2, "cell 5,1 is off the 4x4 board"),
        ("tile 4x4 --hole 1,5", 2, "cell 1,5 is off the 4x4 board"),
        ("tile 4x4 --hole 0,1", 2, "count from 1"),
        ("tile 4x4 --hole 1", 2, "expected ROW,COLUMN"),
        ("tile 65538x65536", 2, "`presolved tromino at 65538x65536 CELL`"),
        ("tile 258x256 --svg never.svg", 2, "at most 65536"),
        ("tile 2x3 --svg -", 2, "expected the name of a file"),
    ] {
        assert_eq!(run(&format!("tromino {arguments}"), "").says(code, words).out, "");
    }
}

#[test]
fn the_picture_outlines_each_piece_and_sets_neighbours_apart() {
    let folder = Folder::new();
    let listing = folder.run("tromino tile 19x22 --hole 8,9 --svg tiling.svg", "").ok();
    let source = folder.read("tiling.svg");
    let document = roxmltree::Document::parse(&source).unwrap();
    let outlines =
        document.descendants().filter(|it| it.attribute("d").is_some_and(|it| it.ends_with('Z')));
    let filled: Vec<_> =
        outlines.map(|it| it.attribute("fill").unwrap()).zip(pieces(&listing)).collect();
    assert_eq!((filled.len(), folder.picture("tiling.svg", "rect").1), (139, 2));
    for (index, (fill, piece)) in filled.iter().enumerate() {
        let touches = |other: &[Cell; 3]| {
            other.iter().any(|a| piece.iter().any(|b| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1))
        };
        assert!(
            filled[..index].iter().all(|(other_fill, other)| other_fill != fill || !touches(other))
        );
    }
}
