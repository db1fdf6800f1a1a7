//! Each puzzle's usual suite, against this program.

use crate::measure::{PRESOLVED, Run, medians, report};

pub fn run() {
    println!("`test`, with presolved as the solution");
    for puzzle in ["chomp", "tromino", "dwarves"] {
        let run = Run::new(PRESOLVED, &format!("{puzzle} test -- {PRESOLVED} {puzzle}"));
        let verdict = run.output().lines().next().unwrap().to_owned();
        report(puzzle, format_args!("{:.2} s, {verdict}", medians(&[run], 5)[0]));
    }
}
