//! The two checkers, and the protocols that carry their verdicts.

use crate::oracle::chomp::{bites, facts, positions_within, three_row_positions};
use crate::support::{Folder, Ran, utf16};

const CHOMP: &str = "3\n1 3 2 1\n2 3 2 0\n3 0 0 0\n";
const RIGHT: &str = "1 W 2 2\n2 L\n3 L\n";

/// The plain verdict, and testlib's exit code for it.
fn check(puzzle: &str, input: &str, output: impl AsRef<[u8]>) -> (Ran, i32) {
    let folder = Folder::new().with("in", input).with("out", output);
    let testlib = folder.run(&format!("{puzzle} check --protocol testlib in out unread"), "");
    (folder.run(&format!("{puzzle} check in out"), ""), testlib.code)
}

#[test]
fn every_right_chomp_answer_is_accepted() {
    let (mut input, mut output, mut count) = (String::new(), String::new(), 0);
    for rows @ [p, q, r] in three_row_positions() {
        let wins =
            facts(rows).winning_bites.iter().map(|(column, row)| format!("W {column} {row}"));
        for answer in wins.chain(facts(rows).loses.then(|| "L".into())) {
            count += 1;
            input += &format!("{count} {p} {q} {r}\n");
            output += &format!("{count} {answer}\n");
        }
    }
    let (ran, testlib) = check("chomp", &format!("{count}\n{input}"), output);
    assert_eq!(
        (ran.ok(), testlib),
        (format!("accepted: {count} of {count} answers are right\n"), 0)
    );
}

#[test]
fn every_bite_that_does_not_win_is_rejected() {
    for rows in positions_within(&[5; 3]) {
        let folder = Folder::new().with("in", format!("1 1 {} {} {}", rows[0], rows[1], rows[2]));
        let winning = &facts(rows.clone().try_into().unwrap()).winning_bites;
        for (column, row) in bites(&rows).filter(|bite| !winning.contains(bite)) {
            folder.run("chomp check in -", format!("1 W {column} {row}")).says(1, "beats it");
        }
    }
}

#[test]
fn line_ends_blanks_and_marks_never_cost_a_verdict() {
    let texts = [
        RIGHT.replace('\n', " \t\r\n"),
        RIGHT.replace('\n', "\r"),
        format!("\u{feff}{RIGHT}\n\n"),
        RIGHT.trim().into(),
        RIGHT.replace(' ', "\x0c"),
    ];
    for output in texts.map(String::into_bytes).into_iter().chain([utf16(RIGHT, u16::to_le_bytes)])
    {
        let (ran, testlib) = check("chomp", CHOMP, output);
        assert_eq!((ran.code, testlib), (0, 0));
    }
}

#[test]
fn each_chomp_fault_is_named_with_its_line() {
    for (output, testlib_code, words) in [
        (
            "1 W 2 1",
            1,
            "out:1: column 2, row 1 does not win 3 2 1: it leaves 1 1 1, and the reply column 1, row 2 beats it",
        ),
        (
            "1 W 3 2",
            1,
            "out:1: the bite on 3 2 1 is illegal: the bar has no square at column 3, row 2",
        ),
        ("1 W 1 1", 1, "is the poisoned square"),
        ("1 L", 1, "out:1: 3 2 1 is not losing: column 3, row 1 wins"),
        ("1 W 2 2\n2 W 3 1", 1, "out:2: column 3, row 1 does not win 3 2"),
        ("1 W 2 2\n2 L\n3 W 1 1", 1, "out:3: 0 0 0 has no bite"),
        ("1 W 2 2\n3 L", 1, "out:2: expected the label 2, found 3"),
        ("1 W 2 2\n2 L\n", 2, "out:2: expected the label 3, found the end of the output"),
        ("", 2, "out:1: expected the label 1"),
        (
            "1 W 2 2\n2 L\n3 L\n4 L",
            2,
            "out:4: expected the end of the output after the last answer",
        ),
        ("1 W 2 2 2 L 3 L", 2, "expected the end of the line"),
        ("1 W 2\n2\n", 2, "expected the bite's row, found the end of the line"),
        ("1 w 2 2", 2, "expected W or L, found \"w\""),
        ("1 W 2,2", 2, "found \"2,2\""),
        ("1 W 02 2", 2, "found \"02\""),
        ("+1 W 2 2", 2, "found \"+1\""),
        ("1\u{a0}W 2 2", 2, "found \"1\\u{a0}W\""),
    ] {
        let (ran, testlib) = check("chomp", CHOMP, output);
        assert!(ran.says(1, words).out.starts_with("rejected: "));
        assert_eq!(testlib, testlib_code, "{output}");
    }
}

#[test]
fn any_right_tiling_is_accepted() {
    for (input, output) in [
        ("2\n1 1", "4 4 4 3 3 4\n2 2 2 1 1 2\n3 3 2 3 3 2\n1 3 1 4 2 4\n4 1 3 1 4 2\n"),
        ("2x3", "1 1 2 1 2 2\n1 2 1 3 2 3\n"),
        ("2X2 1,2", "1 1 2 1 2 2\n"),
        ("0 1 1", ""),
    ] {
        let (ran, testlib) = check("tromino", input, output);
        assert!(ran.ok().starts_with("accepted: ") && testlib == 0);
    }
}

#[test]
fn each_tromino_fault_is_named_with_its_line() {
    for (second, testlib_code, words) in [
        ("1 3 2 3 2 1", 1, "out:2: cells 1,3 and 2,3 and 2,1 do not form an L"),
        ("1 3 1 3 2 3", 1, "do not form an L"),
        ("1 2 1 3 2 3", 1, "out:2: the piece overlaps an earlier one at cell 1,2"),
        ("1 2 1 3 2 3", 1, "either it or the piece on line 1 (1,1 1,2 2,1) is misplaced"),
        ("x", 2, "expected a cell's row, a whole number from 1 to 2, found"),
        ("1 -3", 2, "expected a cell's column, a whole number from 1 to 5, found"),
        ("2 4 2 5 1 5", 1, "out:2: cell 2,5 is the hole"),
        ("2 3 3 3 3 2", 1, "out:2: cell 3,3 is off the 2x5 board"),
        ("0 3 1 3 1 4", 1, "there is no cell 0,3"),
        ("1 3 2 2 2 3", 1, "out:2: cell 1,4 is uncovered: the output ends after 2 of 3 pieces"),
        (
            "1 3 2 2 2 3\n1 4 1 5 2 4\n1 4 1 5 2 4",
            2,
            "out:4: expected the end of the output after the board is covered",
        ),
        ("1 3 2 2 2", 2, "expected a cell's column"),
        ("1 3 2 2 2 3 7", 2, "expected the end of the line"),
        ("1,3 2,2 2,3", 2, "found \"1,3\""),
    ] {
        let (ran, testlib) = check("tromino", "2x5\n2 5\n", format!("1 1 1 2 2 1\n{second}\n"));
        ran.says(1, words);
        assert_eq!(testlib, testlib_code, "{second}");
    }
}

#[test]
fn a_fault_in_the_input_is_never_the_contestants() {
    for (puzzle, input, words) in [
        ("chomp", "2\n1 3 3 3\n2 5 7 1\n", "in:3: the middle row"),
        ("chomp", "1\n1 3 3 3\n2 1 1 1\n", "in:3: expected the end of the input"),
        ("tromino", "2\n", "in:1: expected the hole's row"),
        ("tromino", "3x5", "in:1: the board cannot be tiled"),
        ("tromino", "4xfour", "in:1: expected the number of columns"),
        ("tromino", "99999x99999", "past the limit"),
    ] {
        let (ran, testlib) = check(puzzle, input, "nonsense");
        assert_eq!((ran.says(2, words).out.as_str(), testlib), ("", 3));
    }
    Folder::new().run("chomp check - -", "").says(2, "cannot both be standard input");
}

#[test]
fn testlib_gets_its_words_its_report_and_its_failure_code() {
    let folder = Folder::new().with("in", CHOMP).with("right", RIGHT).with("markup", "<b>&");
    let testlib = |files: &str| folder.run(&format!("chomp check --protocol testlib {files}"), "");
    assert_eq!(
        testlib("--testset tests in right ans"),
        Ran { code: 0, out: "".into(), err: "ok 3 of 3 answers are right\n".into() }
    );
    testlib("in right ans report").says(0, "ok");
    assert_eq!(folder.read("report"), "3 of 3 answers are right");

    testlib("in markup ans report -appes").says(2, "wrong output format markup:1:");
    let report = folder.read("report");
    let report = roxmltree::Document::parse(&report).unwrap();
    assert_eq!(report.root_element().attribute("outcome"), Some("presentation-error"));
    assert!(report.root_element().text().unwrap().ends_with("found \"<b>&\""));

    testlib("in absent").says(2, "missing output file");
    testlib("absent right").says(3, "FAIL cannot read absent");
    testlib("in right ans no/such/folder").says(3, "FAIL cannot write");
    testlib("in").says(3, "Usage");
}

#[test]
fn kattis_gets_its_codes_and_its_message_file() {
    let folder = Folder::new().with("in", CHOMP).with("board", "1 1 1").with("feedback/other", "");
    for (command, output, code, words) in [
        ("chomp check in", RIGHT, 42, "accepted"),
        ("chomp check in", "1 L", 43, "rejected: stdin:1: 3 2 1 is not losing"),
        ("tromino check board", "1 2 2 1 2 2", 42, "accepted"),
        ("tromino check board", "one", 43, "rejected: stdin:1: expected a cell's row"),
    ] {
        assert_eq!(
            folder.run(&format!("{command} ans feedback/ --protocol kattis"), output).code,
            code
        );
        assert!(folder.read("feedback/judgemessage.txt").starts_with(words));
    }
    folder.run("chomp check --protocol kattis in ans", RIGHT).says(2, "INPUT ANSWER FEEDBACK_DIR");
    folder.run("chomp check --protocol kattis in ans absent/", RIGHT).says(2, "cannot write");
    folder.run("chomp check --protocol kattis board ans feedback/", RIGHT).says(2, "board:1:");
    assert!(folder.read("feedback/judgemessage.txt").starts_with("judge error: board:1:"));
    let flagged = "chomp check --protocol kattis in ans feedback/ float_tolerance 1e-6 --case -1";
    assert_eq!(folder.run(flagged, RIGHT).code, 42);
}
