//! `test --keep-going` as a mark, and a package's secret tests.

use serde_json::{Value, json};

use crate::support::Folder;

/// A folder with a tromino solution that first runs a script, which sees `m`, `row` and `column`.
fn solution(script: &str) -> Folder {
    let solve = "echo $m $row $column | presolved tromino";
    Folder::new().with("solution", format!("read m; read row column\n{script}\n{solve}"))
}

/// The report, which must count alike with any number of jobs.
fn report(folder: &Folder, flags: &str) -> Value {
    let [one, several] = [1, 3].map(|jobs| {
        let test = format!("presolved tromino test --json --jobs {jobs} {flags} -- sh solution");
        serde_json::from_str::<Value>(&folder.shell(&test).out).unwrap()
    });
    for field in ["verdict", "runs", "passed", "skipped", "answers", "right_answers", "sizes"] {
        assert_eq!(one[field], several[field], "{field}");
    }
    one
}

fn sizes(scores: &[(u64, u64)]) -> Value {
    let score = |(size, (passed, runs))| json!({"size": size, "runs": runs, "passed": passed, "answers": runs, "right_answers": passed});
    (1..).zip(scores.iter().copied()).map(score).collect()
}

#[test]
fn one_wrong_case_costs_one_run() {
    let folder = solution(r#"[ "$m $row $column" = "2 3 2" ] && exit"#);
    let marked = report(&folder, "--max 3 --keep-going");
    assert_eq!(marked["sizes"], sizes(&[(4, 4), (15, 16), (64, 64)]));
    assert_eq!([&marked["passed"], &marked["runs"]], [83, 84]);
    assert_eq!(marked["failure"]["input"], "2\n3 2\n");
    assert_eq!(report(&folder, "--max 3")["sizes"][1], sizes(&[(4, 4), (9, 10)])[1]);
    let words = "Passed 83 of 84:\n  size 1: 4 of 4\n  size 2: 15 of 16\n  size 3: 64 of 64\n";
    folder.shell("presolved tromino test --max 3 --keep-going -- sh solution").says(1, words);
}

#[test]
fn after_three_time_outs_at_a_size_the_rest_of_that_size_fails_unrun() {
    let folder = solution("[ $m = 2 -a $row = 2 ] && sleep 100");
    let flags = "--max 3 --keep-going --time-limit 1.5";
    let marked = report(&folder, flags);
    assert_eq!(marked["sizes"], sizes(&[(4, 4), (4, 16), (64, 64)]));
    assert_eq!((&marked["verdict"], &marked["skipped"]), (&json!("time_limit"), &json!(9)));
    let worded = folder.shell(&format!("presolved tromino test --jobs 3 {flags} -- sh solution"));
    worded.says(1, "9 more counted as failed and were not run");
}

#[test]
fn a_hang_on_the_smallest_board_costs_only_that_size() {
    let folder = solution("[ $m = 1 ] && sleep 100");
    let test = "presolved tromino test --keep-going --jobs 3 --time-limit 2 -- sh solution";
    folder.shell(test).says(1, "Passed 224 of 228");
}

#[test]
fn a_solution_that_always_hangs_is_run_eleven_times() {
    for puzzle in ["chomp", "tromino", "dwarves"] {
        let folder = Folder::new().with("solution", "echo >> runs; exec sleep 100");
        let test =
            format!("{puzzle} test --keep-going --no-sandbox --time-limit 0.2 -- sh solution");
        folder.run(&test, "").says(1, "Passed 0 of");
        assert!((3..=11).contains(&folder.read("runs").lines().count()), "{puzzle}");
    }
}

#[test]
fn each_chomp_answer_counts_by_its_label() {
    let right_answers = |script: &str| {
        let folder = Folder::new().with("solution", format!("presolved chomp | {script}"));
        let test = "presolved chomp test --json --case '3 1 3 3 3 2 3 2 0 3 1 0 0' -- sh solution";
        let report: Value = serde_json::from_str(&folder.shell(test).out).unwrap();
        assert_eq!(report["answers"], 3);
        report["right_answers"].as_u64().unwrap()
    };
    for (script, right) in [
        ("cat", 3),
        ("sed 1d", 2),
        ("cat; echo done", 2),
        ("tac", 2),
        ("sed '1s/W.*/L/'", 2),
        ("sed '2s/L/?/'", 2),
        ("sed '1s/$/ 7/; 2s/^2/9/'", 1),
        ("(echo 1 L; cat; echo 2 W 1 2)", 1),
        ("cat; exit 1", 0),
        ("cat; yes", 0),
    ] {
        assert_eq!(right_answers(script), right, "{script}");
    }
}

#[test]
fn a_nearly_right_chomp_solution_gets_nearly_every_answer() {
    let script = "awk 'NR > 1 && $2 > 1 && $3 == 0 { $2 = 1 } 1' | presolved chomp";
    let folder = Folder::new().with("solution", script);
    let ran = folder.shell("presolved chomp test --keep-going --json -- sh solution");
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    let [right, all] = ["right_answers", "answers"].map(|field| report[field].as_u64().unwrap());
    assert!(all > 9_000 && (all * 98 / 100..all).contains(&right), "{right} of {all}");
    let words = format!("Passed 2 of 15, with {right} of {all} answers right");
    folder.shell("presolved chomp test --keep-going -- sh solution").says(1, &words);
}

#[test]
fn cases_may_be_repeated_and_come_from_a_folder() {
    let folder = solution("[ $m = 3 ] && exit").with("empty/notes", "");
    folder.run("tromino package p --max 3 --seed 1", "").says(0, "with 28 tests");
    let marked =
        report(&folder, "--keep-going --case p/data --case '1 1 1' --case p/data/sample/1.in");
    assert_eq!(marked["sizes"], sizes(&[(5, 5), (17, 17), (0, 8)]));
    folder.run("tromino test --case empty -- true", "").says(2, "empty has no .in file");
    let saving = "tromino test --case p/data --save p/data -- true";
    folder.run(saving, "").says(1, "wrong answer");
    folder.run(saving, "").says(2, "also reads it");
}

#[test]
fn each_package_has_its_own_secret_tests_unless_the_seed_is_given() {
    let folder = Folder::new();
    let said = folder.run("chomp package a", "").ok();
    let seed = said.lines().find_map(|line| line.split_once("--seed ")).unwrap().1;
    folder.run("chomp package b", "").ok();
    folder.run(&format!("chomp package c --seed {seed}"), "").ok();
    assert_eq!(folder.shell("diff -rq a/data b/data").code, 1);
    folder.shell("diff -r a/data c/data").ok();
}

#[test]
fn a_chomp_mark_rises_with_the_rows_that_a_solution_gets_right() {
    let folder = Folder::new().with("lazy", "read n; while read k rest; do echo $k L; done").with(
        "short",
        "awk \"NR > 1 && \\$2 > $1 { \\$2 = \\$3 = \\$4 = 1 } 1\" | presolved chomp",
    );
    let passed = ["lazy", "short 30", "short 70", "short 99", "short 100"].map(|solution| {
        let report =
            folder.shell(&format!("presolved chomp test --keep-going --json -- sh {solution}"));
        serde_json::from_str::<Value>(&report.out).unwrap()["passed"].as_u64().unwrap()
    });
    assert!(passed[0] == 1 && passed.is_sorted_by(|a, b| a < b), "{passed:?}");
}
