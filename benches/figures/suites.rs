//! Each puzzle's usual suite, against this program.

use std::time::Duration;

use cpu_time::ProcessTime;
use presolved::text::{Reader, Writer};

use crate::measure::{PRESOLVED, Run, medians, report};

pub fn run() {
    println!("`test`, with presolved as the solution");
    for puzzle in ["chomp", "tromino", "dwarves"] {
        let run = Run::new(PRESOLVED, &format!("{puzzle} test -- {PRESOLVED} {puzzle}"));
        let verdict = run.output().lines().next().unwrap().to_owned();
        report(puzzle, format_args!("{:.2} s, {verdict}", medians(&[run], 5)[0]));
    }
    let solution = format!("{} --slow-start", std::env::current_exe().unwrap().display());
    let runs = [1, 2]
        .map(|jobs| Run::new(PRESOLVED, &format!("tromino test --jobs {jobs} -- {solution}")));
    let times = medians(&runs, 3);
    report("tromino, with 50 ms to start", format_args!("{:.1} s", times[0]));
    report("the same with --jobs 2", format_args!("{:.2} of that", times[1] / times[0]));
}

/// A tromino solution that first keeps a core busy, as a JVM does.
pub fn slow_start() {
    while ProcessTime::now().as_duration() < Duration::from_millis(50) {}
    let mut input = Reader::input(std::io::stdin(), "input");
    presolved::tromino::answer(&mut input, &mut Writer::new(std::io::stdout(), "output")).unwrap();
}
