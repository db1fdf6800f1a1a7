//! `tromino check` on regions and grids, and its picture.

use fastrand::Rng;
use presolved::Verdict;
use presolved::internal::tromino::review;
use presolved::text::Reader;
use presolved::tromino::{self, Cell, Error, Fault, Format, Piece};

use super::regions::numbered;
use crate::oracle::tromino::{covers_exactly, drawn_cells};
use crate::support::{Folder, Ran, numbers, run};
use crate::tromino::regions::heaped;

fn check(options: &str, input: &str, output: &str) -> Ran {
    Folder::new().with("in", input).run(&format!("tromino check in - {options}"), output)
}

#[test]
fn what_tile_prints_is_accepted() {
    let drawing = "  ##\n####\n###\n";
    for (board, input) in [
        ("8x8 --hole 3,6", "3\n3 6"),
        ("9x7", "9 x 7"),
        ("4x5 --hole 1,1 --hole 4,5", "4x5\n1,1\n4,5"),
        ("4x5 --hole 1,1 --hole 4,5", ".####\n#####\n#####\n####"),
        ("--region -", drawing),
    ] {
        for format in ["--format cells", "--format grid"] {
            let output = run(&format!("tromino tile {board} {format}"), drawing).ok();
            check(format, input, &output).says(0, "accepted: a tiling of");
        }
    }
}

#[test]
fn other_judges_grids_are_accepted() {
    for output in
        ["2 2 1 1 -1\n2 9 9 1 7\n", "  5  5 10 10  0\r\n\r\n  5 8000000000 8000000000 10 7"]
    {
        let last = if output.contains('9') { "9" } else { "8000000000" };
        let output = format!("{output}\n0 {last} -1 7 7");
        check("--format grid", "3x5 1 5 3 1 3 3", &output).says(0, "accepted");
    }
}

#[test]
fn each_fault_in_a_grid_is_named_with_its_line() {
    for (output, testlib_code, words) in [
        ("1 1 1 2 2\n3 3 3 2 0", 1, "stdin:1: cells 1,1 and 1,2 and 1,3 do not form an L"),
        ("1 1 2 1 1\n1 2 2 1 0", 1, "stdin:1: cells 1,1 and 1,2 and 1,4 do not form an L"),
        ("1 1 2 3 3\n1 1 2 3 0", 1, "stdin:2: piece 1 has a fourth cell, at 2,2"),
        ("1 1 2 3 3\n1 2 4 3 0", 1, "stdin:1: piece 2 has fewer than three cells around 1,3"),
        ("1 1 0 3 3\n1 0 0 3 0", 1, "stdin:1: cell 1,3 is uncovered"),
        ("1 1 2 3 3\n1 2 2 3 4", 1, "stdin:2: cell 2,5 is the hole"),
        ("1 1 2 3 3\n1 2 2 3 -2", 2, "stdin:2: expected a piece's number, or 0 or -1"),
        ("1 1 2 3\n3 1 2 2 3 0", 2, "stdin:1: expected the number on cell 1,5, found the end"),
        ("1 1 2 3 3 1 2 2 3 0", 2, "stdin:1: expected the end of the line after cell 1,5"),
        ("1 1 2 3 3\n", 2, "expected the number on cell 2,1, found the end of the output"),
        ("1 1 2 3 3\n1 2 2 3 0\n4", 2, "stdin:3: expected the end of the output after the last"),
    ] {
        check("--format grid", "2x5 2 5", output).says(1, words);
        check("--format grid --protocol testlib", "2x5 2 5", output).says(testlib_code, words);
    }
}

#[test]
fn each_fault_is_a_typed_value_with_its_cell() {
    let judge = |format, input: &str, output: &str| {
        let mut input = Reader::input(input.as_bytes(), "in");
        match tromino::check(&mut input, &mut Reader::output(output.as_bytes(), "out"), format) {
            Ok(Verdict::Wrong(fault)) => (fault.what, fault.what.cell().unwrap()),
            other => panic!("{other:?}"),
        }
    };
    let listed = |input, output| judge(Format::Cells, input, output);
    let grid = |input, output| judge(Format::Grid, input, output);

    let cell = Cell::new(2, 2).unwrap();
    assert_eq!(listed("1 2 2", "1 1 1 2 2 2"), (Fault::Misplaced(Error::Hole { cell }), cell));
    let outside = Fault::Misplaced(Error::Outside { cell });
    assert_eq!(listed("##.\n#..", "1 1 1 2 2 2"), (outside, cell));
    assert_eq!(grid("2x3", "1 1 2\n1 1 2"), (Fault::TooManyCells { number: 1, cell }, cell));
    let cell = Cell::new(1, 3).unwrap();
    let uncovered = Fault::Uncovered { cell, placed: 1, pieces: 2 };
    assert_eq!(listed("2x3", "1 1 1 2 2 1"), (uncovered, cell));
    assert_eq!(grid("2x3", "1 1 0\n1 2 2"), (Fault::Unnumbered { cell }, cell));
    let cell = Cell::new(1, 2).unwrap();
    let first = Piece::new([(1, 1), (1, 2), (2, 1)].map(|it| Cell::new(it.0, it.1).unwrap()));
    let overlap = Fault::Overlap { cell, earlier: Some((first.unwrap(), 2)) };
    assert_eq!(listed("2x3", "\n1 1 1 2 2 1\n\n1 2 1 3 2 3"), (overlap, cell));
    let cell = Cell::new(1, 1).unwrap();
    assert_eq!(grid("3x2", "1 2\n2 2\n3 3"), (Fault::TooFewCells { number: 1, cell }, cell));
}

#[test]
fn a_moved_piece_is_one_of_those_that_the_verdict_names() {
    let (mut random, mut named_second) = (Rng::with_seed(8), 0);
    let right = run("tromino", "8 100 37").ok();
    let mut lines: Vec<String> = right.lines().map(str::to_owned).collect();
    random.shuffle(&mut lines);
    for _ in 0..200 {
        let index = random.usize(..lines.len());
        let (axis, step) = (random.usize(..2), random.choice([-1, 1]).unwrap());
        let mut moved: Vec<u64> = numbers(&lines[index]);
        moved.iter_mut().skip(axis).step_by(2).for_each(|it| *it = it.wrapping_add_signed(step));
        let line = Vec::from_iter(moved.iter().map(u64::to_string)).join(" ");
        let output = [&lines[..index], &[line], &lines[index + 1..]].concat().join("\n");
        let mut input = Reader::input("8 100 37".as_bytes(), "in");
        let mut output = Reader::output(output.as_bytes(), "out");
        let verdict = tromino::check(&mut input, &mut output, Format::Cells).unwrap();
        let Verdict::Wrong(fault) = verdict else { panic!("{verdict}") };
        if fault.line != index as u64 + 1 {
            let Fault::Overlap { earlier: Some((piece, line)), .. } = fault.what else {
                panic!("{fault}")
            };
            assert_eq!(line, index as u64 + 1);
            assert_eq!(piece.cells().map(|it| [it.row(), it.column()]).concat(), moved);
            named_second += 1;
        }
    }
    assert!(named_second > 50);
}

#[test]
fn an_overlap_names_both_lines_at_the_contests_largest_size() {
    let right = run("tromino", "9 1 1").ok();
    let (first, rest) = right.split_once('\n').unwrap();
    let moved = format!("257 257 258 256 258 257\n{rest}");
    check("", "9 1 1", &moved).says(1, "stdin:50978:").says(1, "or the piece on line 1 (");
    let (all_but_last, _) = right.trim_end().rsplit_once('\n').unwrap();
    let repeated = format!("{all_but_last}\n{first}\n");
    check("", "9 1 1", &repeated).says(1, "stdin:87381:").says(1, "or the piece on line 1 (");
}

#[test]
fn blank_lines_never_give_an_overlapped_piece_a_wrong_line() {
    for (blanks, words) in [(253, "or the piece on line 2 ("), (300, "or that one is")] {
        let output = format!("\n1 2 2 1 2 2\n{}3 3 3 4 4 3\n1 2 1 3 2 3\n", "\n".repeat(blanks));
        check("", "2 1 1", &output).says(1, words);
    }
}

#[test]
fn an_overlapped_piece_has_its_line_up_to_90000_pieces_back_and_is_always_outlined() {
    let right = run("tromino", "10 1 1").ok();
    let lines: Vec<&str> = right.lines().collect();
    for (copied, words) in [(5000, "or the piece on line 5001 ("), (4999, "or that one is")] {
        let output = [&lines[..95_000], &[lines[copied]]].concat().join("\n");
        check("", "10 1 1", &output).says(1, "stdin:95001:").says(1, words);
        let mut input = Reader::input("10 1 1".as_bytes(), "in");
        let review =
            review(&mut input, &mut Reader::output(output.as_bytes(), "out"), Format::Cells);
        let cells = review.unwrap().excerpt(8).overlapped.unwrap().cells();
        assert_eq!(cells.map(|it| [it.row(), it.column()]).concat(), numbers::<u64>(lines[copied]));
    }
}

#[test]
fn a_changed_grid_is_accepted_only_if_it_is_still_a_tiling() {
    let (mut random, mut accepted) = (Rng::with_seed(7), 0);
    let drawing = heaped(7, 200, &mut random);
    let right = run("tromino tile --region - --format grid", &drawing).ok();
    for _ in 0..20_000 {
        let mut rows: Vec<Vec<u64>> = right.lines().map(numbers).collect();
        let (row, column) = (random.usize(..6), random.usize(..6));
        for _ in 0..random.u8(1..=3) {
            let [(a, b), (c, d)] =
                [(); 2].map(|()| (row + random.usize(..2), column + random.usize(..2)));
            let other = if random.u8(..4) == 0 { random.u64(..60) } else { rows[a][b] };
            (rows[a][b], rows[c][d]) = (rows[c][d], other);
        }
        let lines = rows.iter().map(|row| row.iter().map(u64::to_string).collect::<Vec<_>>());
        let output = lines.map(|words| words.join(" ") + "\n").collect::<String>();
        let pieces = numbered(&output).split_off(&1).into_values();
        let pieces: Result<Vec<_>, _> = pieces.map(TryInto::try_into).collect();
        let is_right =
            pieces.is_ok_and(|it| covers_exactly(&drawn_cells(&drawing), it.into_iter()));
        let input = || Reader::input(drawing.as_bytes(), "in");
        let answers = || Reader::output(output.as_bytes(), "out");
        let verdict = tromino::check(&mut input(), &mut answers(), Format::Grid).unwrap();
        assert_eq!(verdict.is_accepted(), is_right, "{output}");
        let review = review(&mut input(), &mut answers(), Format::Grid).unwrap();
        assert_eq!(format!("{:?}", review.verdict()), format!("{verdict:?}"));
        accepted += usize::from(is_right && output != right);
    }
    assert!(accepted > 0);
}

#[test]
fn a_region_is_judged_by_its_own_cells() {
    let drawing = "##\n#.##\n  #";
    check("", drawing, "1 1 1 2 2 1\n2 3 2 4 3 4").says(1, "2: cell 3,4 is not part of the region");
    check("", drawing, "1 1 1 2 2 1")
        .says(1, "cell 2,3 is uncovered: the output ends after 1 of 2");
    for (input, words) in [
        ("6x6 1 2 1 4 2 4", "in:1: the board cannot be tiled: an exhaustive search"),
        ("##.\n..#", "the board cannot be tiled"),
        ("##\n#x", "in:2: expected \"#\" for a cell"),
        ("4x5 1 1 4", "in:1: expected the hole's column"),
        ("2 1 1 2 2", "in:1: expected the end of the input after the hole"),
    ] {
        check("--protocol testlib", input, "1 1 2 1 2 2").says(3, words);
    }
}

#[test]
fn the_picture_shows_every_sound_piece_and_the_fault() {
    let right = run("tromino", "3 1 1").ok();
    let overlapping = right.replacen(right.lines().nth(1).unwrap(), "4 5 4 6 3 6", 1);
    for (output, code, pieces, words) in [
        (right.as_str(), 0, 21, "Accepted: a tiling of 8x8."),
        (&overlapping, 1, 20, "line 2: the piece overlaps an earlier one at cell 4,5;"),
        ("1 2 2 1 2 2\n8 8 8 9 9 8", 1, 1, "cell 8,9 is off the 8x8 board"),
        ("1 2 2 1 2 2\n<b>&", 1, 1, "<b>&"),
        ("18446744073709551615 1 0 0 1 1", 1, 0, "there is no cell 0,0"),
        ("", 1, 0, "cell 1,2 is uncovered"),
    ] {
        let folder = Folder::new().with("in", "3 1 1");
        let ran = folder.run("tromino check in - --svg out.svg", output);
        assert_eq!((ran.code, &ran), (code, &folder.run("tromino check in -", output)));
        assert!(folder.picture("out.svg", "path").0.join(" ").contains(words), "{words}");
        let picture = folder.read("out.svg");
        assert_eq!(picture.matches("Z\"").count(), pieces, "{words}");
        assert_eq!(picture.contains("#cf222e"), code == 1 && words != "<b>&", "{words}");
    }
}

#[test]
fn a_large_board_is_drawn_around_the_fault() {
    let right = run("tromino", "9 1 1").ok();
    let lacking = run("tromino at 512x512 300,400 --hole 1,1", "").ok();
    let folder = Folder::new().with("in", "9 1 1");
    let output = right.replace(&format!("\n{lacking}"), "\n");
    folder.run("tromino check in - --svg out.svg", output).says(1, "is uncovered");
    let (texts, bare) = folder.picture("out.svg", "rect");
    assert!(["300", "400"].iter().all(|label| texts.iter().any(|text| text == label)));
    assert!(bare == 1 + 3 && texts.len() < 60);
}

#[test]
fn an_excerpt_is_the_part_around_the_fault() {
    let excerpt = |output: &str| {
        let mut input = Reader::input("6 1 1".as_bytes(), "in");
        let mut output = Reader::output(output.as_bytes(), "out");
        review(&mut input, &mut output, Format::Grid).unwrap().excerpt(8)
    };
    let grid = run("tromino tile 64x64 --hole 1,1 --format grid", "").out;
    let with_word = |word: &str| {
        let mut rows: Vec<Vec<_>> = grid.lines().map(|it| it.split(' ').collect()).collect();
        rows[39][62] = word;
        rows.iter().map(|row| row.join(" ") + "\n").collect::<String>()
    };
    for word in ["0", "x"] {
        let part = excerpt(&with_word(word));
        assert_eq!(part.faulty, [Cell::new(40, 63).unwrap()]);
        assert_eq!((part.rows, part.columns, part.holes.len()), (37..=44, 57..=64, 0));
    }
    let corner = excerpt(&grid);
    assert_eq!((corner.rows, corner.holes.len(), corner.pieces.len()), (1..=8, 1, 21));
}
