//! Sizes, cells and positions as people type them, and the messages for common slips.

use std::process::Command;

use presolved::Size;
use presolved::chomp::{Bite, Position, Rows};
use presolved::tromino::Cell;

use crate::oracle::chomp::{bites, positions_within};
use crate::support::{Folder, PRESOLVED, run};

#[test]
fn ordinary_forms_give_what_clean_ones_do() {
    let sizes = ["3*6", "3 x 6", "3x 6", "3 X6", "3 × 6", "３ｘ６", "(3x6)"];
    let lists = ["(5,4,2)", "[5, 4, 2]", "5;4;2", "\"5\",\"4\",\"2\"", "５，４，２"];
    let cells = ["(2,5)", "[2, 5]", "2, 5", "2;5", "２，５"];
    for (commands, clean, forms) in [
        (
            &[
                "chomp ask _",
                "chomp play _",
                "chomp losing _",
                "chomp openings _",
                "tromino tile _",
                "tromino count _",
                "tromino at _ 1,1",
            ][..],
            "3x6",
            &sizes[..],
        ),
        (&["chomp ask _ --json", "chomp play _"], "5 4 2", &lists),
        (&["tromino tile 7x7 --hole _", "tromino at 6x6 _"], "2,5", &cells),
    ] {
        for command in commands {
            let expected = run(&command.replace('_', clean), "").ok();
            for form in forms {
                assert_eq!(run(&command.replace('_', form), "").ok(), expected, "{command} {form}");
            }
        }
    }
    let folder = Folder::new().with("brick", "1 1 1 2 2 1\n1 3 2 2 2 3\n");
    for size in ["2 x 3", "2x 3", "2 *3", "\"2x3\";;"] {
        folder.run("tromino check - brick", size).says(0, "accepted");
    }
}

#[test]
fn a_thousands_separator_is_never_silently_misread() {
    for (arguments, input) in [
        ("chomp ask 1,000", ""),
        ("chomp ask 1 000", ""),
        ("chomp ask 100,000", ""),
        ("chomp ask 2,500", ""),
        ("chomp ask 1,000,000 5", ""),
        ("chomp play 1,000", ""),
        ("chomp ask 3x1,500", ""),
        ("chomp losing 1,000x3", ""),
        ("tromino tile 2048x2048 --hole 1,024", ""),
        ("tromino at 3000x3000 1,500,7", ""),
        ("chomp", "1,000\n1 3 3 3\n"),
        ("chomp", "1,500\n1 3 3 3\n"),
        ("chomp", "1\u{202f}000\n1 3 3 3\n"),
        ("tromino", "11\n1,024\n"),
        ("tromino", "11\n1,500 7\n"),
        ("tromino", "5\n1 024\n"),
        ("tromino", "5,1,024"),
        ("tromino", "5\n１ ０２４"),
        ("tromino", "9\n1\u{202f}500\n"),
        ("dwarves referee --hats - -- true", "hack 1,000\n"),
    ] {
        assert_eq!(run(arguments, input).says(2, "thousands separator").out, "");
    }
    assert!("1\u{a0}000".parse::<Position>().is_err());
    assert!("1 024".parse::<Cell>().is_err());
    run("dwarves", "1,000\n").says(2, "thousands separator");
    for hole in ["001 024", "1\n024", "1, 024"] {
        assert_eq!(run("tromino", format!("5\n{hole}")).ok(), run("tromino", "5 1 24").ok());
    }
    assert_eq!(run("tromino", "7\n5,100\n").ok(), run("tromino", "7 5 100").ok());
    assert_eq!(run("chomp", "1\n1,100,100,100\n").ok(), "1 W 59 2\n");
}

#[test]
fn a_title_is_skipped_with_a_note() {
    let referee = "dwarves referee --hats - -- true";
    for (arguments, clean) in [
        ("chomp", "1\n1 3 3 3\n"),
        ("tromino", "1\n2 2\n"),
        ("dwarves", "1\nblack\n"),
        (referee, "hack\n1\n0\n"),
    ] {
        let (expected, titled) =
            (run(arguments, clean), run(arguments, format!("Sample Input 1:\r\n\n{clean}")));
        assert_eq!((titled.code, titled.out), (expected.code, expected.out));
        assert_eq!(titled.err, "stdin:1: skipped the title \"Sample Input 1:\"\n");
    }
    run("chomp", "three\n").says(2, "title \"three\"").says(2, "found the end of the input");
    Folder::new()
        .with("in", "1 1 1 0 0")
        .run("chomp check in -", "Output\n1 L\n")
        .says(1, "found \"Output\"");
}

#[test]
fn a_slip_is_told_its_cause() {
    for (arguments, input, words) in [
        ("chomp 3x7", "", "try `presolved chomp ask 3x7`"),
        ("chomp 5 4 2 --json", "", "try `presolved chomp ask 5 4 2 --json`"),
        ("tromino 8x8 --hole 1,1", "", "try `presolved tromino tile 8x8 --hole 1,1`"),
        ("chomp ak 3x7", "", "no command or file named ak; try `presolved chomp ask 3x7`"),
        ("tromino tlie", "", "try `presolved tromino tile`"),
        ("chomp what now", "", "try `presolved chomp --help`"),
        ("dwarves refere", "", "'referee'"),
        ("dwarves referee ./sol", "", "the solution comes after `--`"),
        ("dwarves referee python3 -u sol.py", "", "the solution comes after `--`"),
        ("chomp", "1 3 3 3\n2 3 1 0\n", "must start with its count"),
        ("chomp", "0 3 3 3\n", "must start with its count"),
    ] {
        assert_eq!(run(arguments, input).says(2, words).out, "");
    }
}

#[test]
fn values_round_trip_through_text() {
    let most = u64::MAX;
    let (size, cell) = (Size::new(most, 1).unwrap(), Cell::new(7, most).unwrap());
    assert_eq!((size.to_string().parse(), cell.to_string().parse()), (Ok(size), Ok(cell)));
    let positions: Vec<_> = positions_within(&[4; 4])
        .into_iter()
        .map(|rows| (Position::new(&rows).unwrap(), rows))
        .collect();
    for (position, rows) in &positions {
        assert_eq!(position.to_string().parse().as_ref(), Ok(position));
        let legal: Vec<_> =
            bites(rows).map(|(column, row)| Bite::new(column, row).unwrap()).collect();
        assert_eq!(position.bites().collect::<Vec<_>>(), legal);
    }
}

#[test]
fn a_list_with_two_readings_is_refused() {
    for (list, words) in [
        ("100 000", "\"100 000\" looks like one number"),
        ("250 000 000", "looks like one number"),
        ("100 064 035", "looks like one number"),
        ("250\u{202f}100", "looks like one number"),
        ("5,,2", "a cell before the last number is empty"),
        (",4,2", "a cell before the last number is empty"),
        ("\"5\";\"\";\"2\"", "a cell before the last number is empty"),
        ("5\t\t2", "a cell before the last number is empty"),
        ("\t4\t2", "a cell before the last number is empty"),
        ("[[5,4,2],[2,1]]", "a bracket"),
        ("(5,4,2) (2,1)", "a bracket"),
        ("9 (5,4,2)", "a bracket"),
        ("\"250,100\",5", "the mix of separators"),
        ("\"250,100\",\"5\"", "the mix of separators"),
        ("5,4,2;2,1", "the mix of separators"),
        ("5 4 2, 2 1", "the mix of separators"),
        ("5 4 2\t2 1", "the mix of separators"),
        ("\"5 4 2\",\"2 1\"", "the mix of separators"),
    ] {
        assert_eq!(run("chomp ask --batch -", list).says(2, words).out, "");
        let argument = Command::new(PRESOLVED).args(["chomp", "ask", list]).output().unwrap();
        assert_eq!(argument.status.code(), Some(2), "{list}");
        assert!(String::from_utf8(argument.stderr).unwrap().contains(words), "{list}");
    }
}

#[test]
fn a_list_with_one_reading_is_taken_in_silence() {
    let expected = run("chomp ask --batch -", "100 64 35").ok();
    for list in
        ["100, 064, 035", "\t100 64 35", "100,64,35,,,", "100\t64\t35\t\t", "[[100, 64, 35]],"]
    {
        assert_eq!(run("chomp ask --batch -", list).ok(), expected, "{list}");
    }
    for list in ["250,100", "500,250,100", "100 100 100"] {
        let lengths = format!("{{\"position\":[{}]", list.replace(' ', ","));
        assert!(run(&format!("chomp ask {list} --json"), "").ok().starts_with(&lengths));
    }
    for data_set in ["1 097 064 035", "1 097 64 35", "1,097,064,035", "1,097,64,35"] {
        assert_eq!(run("chomp", format!("1\n{data_set}\n")).ok(), "1 W 51 1\n");
    }
}

#[test]
fn the_tallest_position_is_read_though_each_length_looks_like_thousands() {
    let position: Position = format!("{}x444", Position::MOST_ROWS).parse().unwrap();
    let list = position.to_string();
    assert!(list.parse() == Ok(position));
    let refusal = format!("{list} 064").parse::<Rows>().unwrap_err();
    assert!(refusal.to_string().starts_with("\"444 064\" looks like one number"));
}

#[test]
fn an_empty_argument_does_not_shift_the_rows() {
    let ran = Command::new(PRESOLVED).args(["chomp", "ask", "5", "", "2"]).output().unwrap();
    assert_eq!((ran.status.code(), ran.stdout), (Some(2), vec![]));
}

#[test]
fn an_error_gives_its_cause() {
    let cause = |error: &dyn std::error::Error| error.source().unwrap().to_string();
    assert!(cause(&"3 5".parse::<Position>().unwrap_err()).starts_with("row 2 (5) is longer"));
    let refusal = presolved::chomp::SavedTable::new(b"no table").unwrap_err();
    assert_eq!(cause(&refusal), refusal.to_string());
    assert_eq!(
        cause(&presolved::text::Error::reading("in", std::io::Error::other("gone"))),
        "gone"
    );
}
