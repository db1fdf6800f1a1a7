//! The picture that `tile` draws as text.

use fastrand::Rng;

use super::regions::numbered;
use crate::support::{Folder, run};
use crate::tromino::regions::heaped;

#[test]
fn lines_part_exactly_the_cells_of_different_pieces() {
    let drawing = heaped(9, 300, &mut Rng::with_seed(1));
    let grid = numbered(&run("tromino tile --region - --format grid", &drawing).ok());
    let number = |cell| grid.iter().find(|it| it.1.contains(&cell)).map_or(0, |it| *it.0);
    let picture = run("tromino tile --region - --format picture", &drawing).ok();
    let lines: Vec<Vec<char>> = picture.lines().map(|line| line.chars().collect()).collect();
    for (row, column) in (1..=9).flat_map(|row| (1..=9).map(move |column| (row, column))) {
        let (y, x, own) = (2 * row as usize, 4 * column as usize, number((row, column)));
        let is = |y: usize, x: usize, mark: char| lines[y].get(x) == Some(&mark);
        assert_eq!(is(y, x, '·'), own == 0, "\n{picture}");
        assert_eq!(is(y + 1, x, '─'), own != number((row + 1, column)), "\n{picture}");
        assert_eq!(is(y, x + 2, '│'), own != number((row, column + 1)), "\n{picture}");
    }
}

#[test]
fn with_no_tiling_the_reasons_cells_are_marked() {
    let ran = run("tromino tile --region - --format picture", "#####\n#....");
    let lines = [
        "    1   2   3   4   5",
        "  ┌───────┬───┬───────┐",
        "1 │       │ X │       │",
        "  │   ┌───┴───┴───────┘",
        "2 │   │ ·   ·   ·   ·",
        "  └───┘",
    ];
    assert!(ran.says(1, "no piece can cover").out.lines().eq(lines));
}

#[test]
fn only_tile_draws_and_only_a_board_that_is_small_enough() {
    run("tromino check - - --format picture", "").says(2, "invalid value 'picture'");
    run("tromino tile 300x300 --format picture", "").says(2, "a picture takes at most 65536");
    run("tromino tile 301x301 --format picture", "").says(1, "note: no picture");
}

#[test]
fn a_file_in_place_of_a_size_is_pointed_to_region() {
    let folder = Folder::new().with("heart", "##\n#.");
    for (command, name) in [("tile", "heart.txt"), ("count", "heart")] {
        let hint = format!("{name} is not a size; to read a drawing, put `--region` before it");
        folder.run(&format!("tromino {command} {name}"), "").says(2, &hint);
    }
    assert!(
        !folder.run("tromino tile 3.5x2", "").says(2, "3.5x2").err.contains("to read a drawing")
    );
}
