//! `test`, `validate` and `package`, against right solutions and subtly wrong ones.

use std::collections::HashSet;

use presolved::chomp::ChompContest;
use presolved::dwarves::DwarvesContest;
use presolved::tromino::TrominoContest;
use presolved::{Contest, Depth};
use serde_json::Value;

use crate::oracle::chomp::{facts, three_row_positions};
use crate::support::{Folder, numbers, run};

/// A folder with one of the solutions in `tests/solutions/`, built as `./solution`.
fn with_solution(puzzle: &str) -> Folder {
    let folder = Folder::new();
    let source = format!("{}/tests/solutions/{puzzle}.c", env!("CARGO_MANIFEST_DIR"));
    folder.shell(&format!("cc -std=c99 -O2 -Wall -Wextra -Werror -o solution '{source}'")).ok();
    folder
}

/// Each fault must get its verdict and its smallest input, which must fail again by itself.
fn expect(puzzle: &str, right: &[&str], faults: &[(&str, &str, &str)]) {
    let folder = with_solution(puzzle);
    for way in right {
        folder
            .run(&format!("{puzzle} test -- ./solution {way}"), "")
            .says(0, "accepted: no fault in");
    }
    let mut misses = Vec::new();
    for &(fault, verdict, input) in faults {
        let limit = if verdict == "time_limit" { 1 } else { 60 };
        let flags = format!("--json --time-limit {limit} -- ./solution {fault}");
        let report: Value = serde_json::from_str(
            &folder.run(&format!("{puzzle} test {flags}"), "").says(1, "").out,
        )
        .unwrap();
        let in_parallel = folder.run(&format!("{puzzle} test --jobs 3 {flags}"), "").out;
        let in_parallel: Value = serde_json::from_str(&in_parallel).unwrap();
        assert_eq!(in_parallel["failure"]["input"], report["failure"]["input"], "{fault}");
        let found = report["failure"]["input"].as_str().unwrap();
        folder.run(&format!("{puzzle} validate"), found).ok();
        folder
            .shell(&format!("presolved {puzzle} test --case '{found}' {flags}"))
            .says(1, r#""runs":1,"#);
        if report["verdict"] != verdict || !found.replace('\n', " ").starts_with(input) {
            misses.push(format!("{fault}: {} on {found:.80}", report["verdict"]));
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

const WRONG: &str = "wrong_answer";

#[test]
fn chomp_solutions_are_told_apart() {
    expect(
        "chomp",
        &["", "top-first", "crlf"],
        &[
            ("poison", WRONG, "1 1 1 0 0 "),
            ("row-first", WRONG, "1 1 1 1 0 "),
            ("no-top-bites", WRONG, "1 1 2 1 1 "),
            ("mixes-two-bites", WRONG, "1 1 3 2 1 "),
            ("three-bites", WRONG, "1 1 "),
            ("short-table", WRONG, "1 1 100 "),
            ("one-losing-missed", WRONG, "1 1 "),
            ("byte-labels", WRONG, "256 "),
            ("999-at-most", WRONG, "1000 "),
            ("needs-order", WRONG, "2 "),
            ("floods", WRONG, "1 1 1 0 0 "),
            ("hangs", "time_limit", "1 1 100 100 100 "),
            ("crashes", "crash", "1 1 64 64 0 "),
            ("exit-1", "crash", "1 1 1 0 0 "),
        ],
    );
}

#[test]
fn tromino_solutions_are_told_apart() {
    expect(
        "tromino",
        &["backwards"],
        &[
            ("from-zero", WRONG, "1 1 1 "),
            ("count-first", WRONG, "1 1 1 "),
            ("column-first", WRONG, "1 1 2 "),
            ("covers-last-row", WRONG, "2 4 1 "),
            ("twice-m", WRONG, "3 1 1 "),
            ("one-hole", WRONG, "4 11 6 "),
            ("low-too-soon", WRONG, "5 16 1 "),
            ("bytes", WRONG, "8 1 1 "),
            ("short-counter", WRONG, "9 1 1 "),
            ("right-too-late", WRONG, "9 1 257 "),
            ("hangs", "time_limit", "3 1 5 "),
            ("crashes", "crash", "7 128 128 "),
        ],
    );
}

#[test]
fn dwarves_solutions_are_told_apart() {
    expect(
        "dwarves",
        &["", "upright", "blanks"],
        &[
            ("one-colour", WRONG, "hack 1 0 "),
            ("past-the-grid", WRONG, "hack 1 0 "),
            ("says-more", WRONG, "hack 1 0 "),
            ("black-first", WRONG, "hack 2 1 0 "),
            ("last-colour", WRONG, "hack 3 0 1 0 "),
            ("late-change", WRONG, "hack 21 "),
            ("floats", WRONG, "hack 2"),
            ("half-the-row", WRONG, "hack 30 "),
            ("straight-line", WRONG, "hack 30 "),
            ("no-flush", "time_limit", "hack 1 0 "),
            ("hangs", "time_limit", "hack 3 1 0 0 "),
            ("crashes", "crash", "hack 10 "),
        ],
    );
}

#[test]
fn a_failure_is_shown_saved_and_repeated() {
    for (puzzle, fault, shown) in [
        ("chomp", "row-first", "Input:\n  1\n  1 1 1 0\n\nOutput:\n  1 W 2 1\n"),
        ("tromino", "column-first", "Input:\n  1\n  1 2\n\nOutput:\n  1 1 1 2 2 2\n"),
        ("dwarves", "black-first", "  < 2\n  > 0 1\n  < white\n  > 500000000 1\n  < black\n"),
    ] {
        let folder = with_solution(puzzle);
        let test = format!(
            "presolved {puzzle} test --save kept -- sh -c 'printf \"why\\033\" >&2; ./solution {fault}'"
        );
        let report = folder.shell(&test).says(1, shown).says(1, "Standard error:\n  why\\u{1b}\n");
        assert_eq!((&report.out, report.err.as_str()), (&folder.read("kept/failure.txt"), ""));
        assert_eq!(folder.read("kept/failure.err"), "why\x1b");
        assert!(folder.picture("kept/failure.svg", "rect").1 > 1);
        folder
            .run(&format!("{puzzle} check kept/failure.in kept/failure.out"), "")
            .says(1, "rejected");
        let repeat = report.out.lines().skip_while(|line| *line != "To repeat it:").nth(1).unwrap();
        folder.shell(repeat).says(1, report.out.lines().next().unwrap());
    }
}

#[test]
fn the_testers_own_trouble_is_no_verdict() {
    let folder = Folder::new().with("file", "");
    for (arguments, words) in [
        ("chomp test -- ./absent", "cannot run ./absent"),
        ("tromino test ./solution", "the solution comes after `--`"),
        ("dwarves test --save file -- true", "cannot write file"),
        ("dwarves test --case 31 -- true", "from 1 to 30"),
    ] {
        assert_eq!(folder.run(arguments, "").says(2, words).out, "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_outlives_a_test() {
    let solution =
        "setsid sleep 100 & echo $! >> pids; sleep 100 & echo $! >> pids; exec presolved chomp";
    let folder = Folder::new().with("solution.sh", solution);
    folder
        .run("chomp test --case 1,1,3,3,3 --time-limit 0.2 -- sleep 100", "")
        .says(1, "time limit: ");
    folder.shell("presolved chomp test --no-sandbox -- sh solution.sh").says(0, "accepted");
    let pids = folder.read("pids");
    assert!(pids.lines().count() > 20);
    assert!(pids.lines().all(|pid| !std::path::Path::new("/proc").join(pid).exists()));
}

fn texts<C: Contest>(depth: Depth, seed: u64) -> Vec<String> {
    let texts: Vec<_> =
        C::default().suite(depth, seed).iter().map(|case| format!("{case}\n")).collect();
    assert!(texts.iter().all(|text| C::default().validate(text.as_bytes(), "case").is_ok()));
    assert_eq!(HashSet::<&String>::from_iter(&texts).len(), texts.len());
    assert!(C::default().suite(depth, seed) == C::default().suite(depth, seed));
    texts
}

#[test]
fn the_suites_cover_what_they_promise() {
    let positions = |runs: &[String]| -> HashSet<[u64; 3]> {
        let lines = runs.iter().flat_map(|text| text.lines().skip(1));
        lines.map(|line| numbers(line)[1..].try_into().unwrap()).collect()
    };
    let usual = texts::<ChompContest>(Depth::Usual, 0);
    let tested = positions(&usual);
    assert!(usual.len() <= 13 && usual.iter().any(|text| text.starts_with("1000\n")));
    assert!(
        three_row_positions()
            .filter(|&it| it[0] > 0 && facts(it).loses)
            .all(|it| tested.contains(&it))
    );
    for bites in 1..=3 {
        assert!(
            tested.iter().filter(|&&it| facts(it).winning_bites.len() == bites).count() >= 1_000
        );
    }
    assert_eq!(positions(&texts::<ChompContest>(Depth::Exhaustive, 0)).len(), 176_850);
    assert!(
        usual == texts::<ChompContest>(Depth::Usual, 0)
            && usual != texts::<ChompContest>(Depth::Usual, 1)
    );

    let starting =
        |texts: &[String], start: &str| texts.iter().filter(|it| it.starts_with(start)).count();
    let (holes, games) =
        (texts::<TrominoContest>(Depth::Usual, 0), texts::<DwarvesContest>(Depth::Usual, 0));
    assert_eq!(
        (starting(&holes, "4\n"), starting(&holes, "9\n"), starting(&games, "hack\n5\n")),
        (44, 20, 32)
    );
    assert!((1..=30).all(|points| starting(&games, &format!("hack\n{points}\n1")) > 0));
    assert!(holes.len() <= 230 && texts::<TrominoContest>(Depth::Exhaustive, 0).len() > 2_000);
    assert!(games.len() < 500 && texts::<DwarvesContest>(Depth::Exhaustive, 0).len() > 2_000);
}

#[test]
fn only_the_contests_exact_input_is_valid() {
    let valid = [
        ("chomp", "2\n1 100 7 0\n2 0 0 0\n"),
        ("tromino", "9\n512 1\n"),
        ("dwarves", "hack\n2\n0 1\n"),
        ("dwarves", "30 seed 7\n"),
    ];
    for (puzzle, text) in valid {
        let codes = |text: &str| {
            ["", "--protocol testlib --group -1 --testset a", "--protocol kattis"]
                .map(|flags| run(&format!("{puzzle} validate {flags}"), text).code)
        };
        assert_eq!(codes(text), [0, 0, 42]);
        for untidy in [
            text.replace('\n', "\r\n"),
            text.replace('\n', " \n"),
            text.replace(' ', "  "),
            text.replace(' ', " 0"),
            text.replace(' ', ","),
            text.trim_end().into(),
            format!("{text}\n"),
            format!("{text}1\n"),
            format!("\u{feff}{text}"),
            format!("Title\n{text}"),
            String::new(),
        ] {
            assert_eq!(codes(&untidy), [1, 3, 43], "{untidy:?}");
        }
    }
    for (puzzle, text, words) in [
        ("chomp", "0\n", "from 1 to 1000"),
        ("chomp", "1001\n", "from 1 to 1000"),
        ("chomp", "1\n2 3 3 3\n", "the label of data set 1"),
        ("chomp", "1\n1 101 3 3\n", "the bottom row (101) is longer"),
        ("chomp", "1\n1 5 3 4\n", "the top row (4) is longer than the middle row (3)"),
        ("chomp", "1\n1 3 3 3", r#"invalid: stdin:2: expected "1 3 3 3\n", found "1 3 3 3""#),
        ("tromino", "0\n1 1\n", "from 1 to 9"),
        ("tromino", "10\n1 1\n", "from 1 to 9"),
        ("tromino", "2\n1 5\n", "from 1 to 4"),
        ("dwarves", "31\n", "from 1 to 30"),
        ("dwarves", "hack\n1\n0\nrejected\n", "expected the end of the input"),
    ] {
        run(&format!("{puzzle} validate"), text).says(1, words);
    }
    run("chomp validate absent", "").says(2, "cannot read absent");
    run("chomp validate /dev/zero", "").says(1, "invalid");
}

#[test]
fn a_package_judges_with_no_presolved_on_the_path() {
    let folder = Folder::new();
    for puzzle in ["chomp", "tromino", "dwarves"] {
        folder.run(&format!("{puzzle} package {puzzle}"), "").says(0, "Linux judge");
        let answer = match puzzle {
            "dwarves" => "sed -n 's/^>//p' data/sample/1.interaction",
            _ => "cat data/sample/1.ans",
        };
        let script = format!(
            "PATH=/usr/bin:/bin; cd {puzzle}; mkdir ../feedback-{puzzle}
             (cd output_validators/presolved && chmod -x run presolved && ./build > /dev/null)
             input_validators/presolved/run < data/secret/001.in
             judge() {{ output_validators/presolved/run data/sample/1.in data/sample/1.ans ../feedback-{puzzle}/ > /dev/null; echo $?; }}
             {answer} | judge; {answer} | sed 1d | judge; grep -c '^uuid: ' problem.yaml"
        );
        assert_eq!(folder.shell(&script).ok(), "valid\n42\n43\n1\n");
    }
}

#[test]
fn a_package_carries_the_licences_of_its_validators() {
    let folder = Folder::new();
    let root = env!("CARGO_MANIFEST_DIR");
    for puzzle in ["chomp", "tromino", "dwarves"] {
        folder.run(&format!("{puzzle} package {puzzle} --max 4"), "").says(0, "Wrote");
        let script = format!(
            "for file in '{root}'/LICENSE-* '{root}'/licenses/*; do
                 cmp \"$file\" {puzzle}/licenses/\"${{file##*/}}\" && echo \"${{file##*/}}\"
             done"
        );
        let expected = "LICENSE-APACHE\nLICENSE-MIT\ncrates.txt\nglibc.txt\nmingw-w64.txt\n";
        assert_eq!(folder.shell(&script).ok(), expected);
    }
}

#[test]
fn a_package_overwrites_nothing_and_is_whole_or_absent() {
    let folder = Folder::new().with("taken/problem.yaml", "mine").with("file", "mine");
    folder.run("chomp package taken", "").says(2, "is not empty");
    folder.run("chomp package file", "").says(2, "cannot write");
    folder.shell("ulimit -f 100; presolved chomp package new/chomp").says(2, "File too large");
    assert_eq!(
        folder.shell("find . -mindepth 1 | sort; cat file taken/*").ok(),
        "./file\n./taken\n./taken/problem.yaml\nminemine"
    );
    folder
        .shell("mkdir My-Chomp; cd My-Chomp; presolved chomp package .")
        .says(0, "Rename the folder");
}

#[test]
fn a_file_never_takes_the_place_of_a_command() {
    let folder = Folder::new().with("validate", "1\n1 3 3 3\n").with("test", "1\n1 3 3 3\n");
    folder.run("chomp validate", "").says(1, "invalid: stdin");
    assert_eq!(folder.run("chomp ./validate", "").ok(), "1 W 2 2\n");
    folder.run("chomp test", "").says(2, "the solution comes after `--`");
}

#[test]
fn a_stored_hack_file_of_a_lost_game_opens() {
    let folder = Folder::new().with("lost", "hack\n2\n1 0\nrejected\n");
    let ran = folder.run("dwarves referee --hats lost", "0 0\n9 0\n5 0 5 1\n");
    assert_eq!(ran.says(0, "accepted").out, "2\nwhite\nblack\n");
}
