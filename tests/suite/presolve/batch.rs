//! Many positions at once.

use std::cell::Cell;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use presolved::chomp::{Analysis, Analyst, Solver, WithValues};
use presolved::internal::chomp::Batch;
use presolved::text::Reader;

use super::{position, random_rows};
use crate::support::{Folder, PRESOLVED, run, start, utf16};

/// The answers, and the number of passes that they took.
fn batch(lines: &[String], memory_limit: u64) -> (Vec<Analysis>, u32) {
    let (passes, text) = (Cell::new(0), lines.join("\n"));
    let count = |share: f64| {
        passes.set(passes.get() + u32::from(share == 1.0));
        Ok(())
    };
    let analyst = Analyst::new(Solver::new(memory_limit).on_progress(count));
    let answers = Batch::new(analyst, Reader::input(text.as_bytes(), "lines")).map(Result::unwrap);
    (answers.collect(), passes.get())
}

fn alone(lines: &[String], memory_limit: u64) -> Vec<Analysis> {
    let analyse = |line: &String| {
        let mut analyst = Analyst::new(Solver::new(memory_limit));
        analyst.set_values(WithValues::IfInstant);
        analyst.analyse(line.parse().unwrap()).unwrap()
    };
    lines.iter().map(analyse).collect()
}

fn random_lines(seed: u64, shapes: &[(usize, u64)], count: usize) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(seed);
    let line = |&(rows, longest)| position(&random_rows(&mut random, rows, longest)).to_string();
    shapes.iter().cycle().take(count).map(line).collect()
}

#[test]
fn each_line_gets_the_answer_that_it_would_alone() {
    let shapes =
        [(3, 50), (7, 9), (9, 6), (2, 500), (3, 1500), (4, 30), (4, 500), (17, 13), (1, 9)];
    let mut lines = random_lines(31, &shapes, 45);
    lines.extend(["0 0", "20x20", "6x6", "5 4 4 2 0", "1000000000000 5 2"].map(String::from));
    let long = ["9000 8930 120", "20000 20000 6", "1000000000070 1000000000000 402", "900 900 2"];
    lines.extend(long.map(String::from));
    assert!(batch(&lines, 1 << 30).0 == alone(&lines, 1 << 30));
}

#[test]
fn one_pass_serves_many_lines() {
    assert_eq!(batch(&random_lines(32, &[(8, 9), (9, 8)], 2000), 1 << 30).1, 1);
    let large: Vec<_> = (0..100)
        .map(|it| format!("{} 14 14 14 14 14 14 13 13 13 13 12 {}", 14 + it % 2, it % 9 + 3))
        .collect();
    assert_eq!(batch(&large, 1 << 30).1, 1);
}

#[test]
fn lines_that_fit_alone_are_never_refused_together() {
    let unlike = ["3x3000", "14x15", "4x300", "6x60", "3000x3", "15x14"].map(String::from);
    assert!(batch(&unlike, 40 << 20).0 == alone(&unlike, 40 << 20));

    // One pass would be quickest, but its values do not fit.
    let (alike, limit) = (random_lines(33, &[(10, 10)], 200), 400 << 10);
    assert!(Solver::new(limit).solve_with_values(&position(&[10; 10])).is_err());
    let fits = |line: &String| Solver::new(limit).solve_with_values(&line.parse().unwrap()).is_ok();
    let alike: Vec<_> = alike.into_iter().filter(fits).collect();
    let (answers, passes) = batch(&alike, limit);
    assert!(answers == alone(&alike, limit) && (2..100).contains(&passes), "{passes}");
}

#[test]
fn the_command_prints_what_ask_would_for_every_form_of_line() {
    let expected: String = ["4x7", "5 4 2", "0", "9 5 5 2"]
        .map(|it| run(&format!("chomp ask {it} --json"), "").ok())
        .concat();
    for text in ["4x7\n5 4 2\n0\n9 5 5 2\n", "\n 4 × 7\r\n\r\n[5, 4, 2]\r\n;;\r\n0\r\n\"9\";5;５;2"]
    {
        assert_eq!(run("chomp ask --batch -", text).ok(), expected);
        assert_eq!(run("chomp ask --batch - --json", utf16(text, u16::to_le_bytes)).ok(), expected);
        let titled = run("chomp ask --batch -", format!("Positions\n{text}"));
        assert_eq!(titled.says(0, "skipped the title").out, expected);
    }
    assert_eq!(run("chomp ask --batch -", "").ok(), "");
    run("chomp ask --batch - --values", "3x300\n3x160\n").says(0, r#""plies":667,"grundy":647,"#);
}

#[test]
fn a_bad_line_is_named_after_the_lines_before_it_are_answered() {
    for (line, words) in [
        ("3 5", "stdin:4: row 2 (5) is longer"),
        ("3 two", "stdin:4: expected a row's length"),
        ("1,000 5", "stdin:4: \"1,000\" looks like one number"),
        ("30x31", "stdin:4: this board needs"),
    ] {
        let ran = run("chomp ask --batch -", format!("4x7\n\n3x3\n{line}\n5x5\n")).says(2, words);
        assert_eq!(ran.out.lines().count(), 2);
    }
}

#[test]
fn another_program_can_hold_a_dialogue() {
    let folder = Folder::new();
    folder.run("chomp solve 8x10 --save table", "").ok();
    for (flags, source) in
        [(String::new(), "solver"), (format!("--table {}", folder.path("table").display()), "file")]
    {
        let (mut child, mut answers) = start(&format!("chomp ask --batch - {flags}"));
        for (line, source) in
            [("3x7", "table"), ("8x10", source), ("2x500\r", "theorem"), ("4x20", "solver")]
        {
            child.stdin.as_ref().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
            assert!(answers.next().unwrap().ends_with(&format!("\"{source}\"}}")), "{line}");
        }
        drop(child.stdin.take());
        assert!(child.wait().unwrap().success() && answers.next().is_none());
    }
}

#[test]
fn a_title_is_noted_before_the_next_line_is_written() {
    let mut command = Command::new(PRESOLVED);
    command.args(["chomp", "ask", "--batch", "-"]).stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(b"hello\n").unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    assert_eq!(notes.next().unwrap().unwrap(), "stdin:1: skipped the title \"hello\"");
    drop(child.stdin.take());
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_line_is_answered_while_the_next_is_half_written() {
    let (mut child, mut answers) = start("chomp ask --batch -");
    child.stdin.as_ref().unwrap().write_all(b"3x3\r").unwrap();
    assert!(answers.next().unwrap().contains("[3,3,3]"));
    child.stdin.as_ref().unwrap().write_all(b"\n4x7\n5 4 ").unwrap();
    assert!(answers.next().unwrap().contains("[7,7,7,7]"));
    drop(child.stdin.take());
    assert!(answers.next().unwrap().contains("[5,4]") && child.wait().unwrap().success());
}

#[test]
fn values_come_unasked_only_where_they_are_instant() {
    let has_values = |flags: &str, line| {
        !run(&format!("chomp ask --batch - {flags}"), line).ok().contains(r#""grundy":null"#)
    };
    assert!(has_values("", "8x10") && !has_values("", "11x12") && has_values("--values", "11x12"));
    assert!(!run("chomp ask 11x12 --json", "").ok().contains(r#""grundy":null"#));
}

#[test]
fn rising_questions_take_few_solves() {
    let bars = Vec::from_iter((500..=2000).map(|n| [n; 3]));
    let tops = Vec::from_iter((1..=1000).map(|top| [1 << 30, 1 << 30, top]));
    for questions in [bars, tops] {
        let mut analyst = super::analyst();
        analyst.set_values(WithValues::IfInstant);
        let needs_solving = |rows: &&[u64; 3]| {
            let rows = position(*rows).into();
            analyst.look_up(&rows).unwrap().is_none() && analyst.analyse(rows).is_ok()
        };
        let solves = questions.iter().filter(needs_solving).count();
        assert!((1..40).contains(&solves), "{solves}");
    }
}
