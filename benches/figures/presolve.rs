//! Values, periods, theorems and saved tables. Every known answer is checked on the way.

use std::path::Path;
use std::time::Instant;

use crate::embedder;
use crate::measure::{PRESOLVED, Run, medians, report, scratch_file};

/// Boards with their Grundy values, the rounds to time, and whether `igsolve` is quick enough.
const VALUED: [(u64, u64, u64, usize, bool); 5] = [
    (5, 40, 131, 11, true),
    (12, 12, 41, 11, true),
    (14, 14, 29, 3, false),
    (4, 200, 309, 3, false),
    (3, 1000, 2159, 3, false),
];

pub fn run_values(peer: Option<&Path>, released: Option<&Path>) {
    println!("Chomp values");
    for (rows, columns, grundy, rounds, is_small) in VALUED {
        let size = format!("{rows}x{columns}");
        let time = values(&size, grundy, rounds, released);
        if let Some(peer) = peer.filter(|_| is_small) {
            let started = Instant::now();
            let answer = Run::new(peer, &format!("chomp -r {rows} -c {columns}")).output();
            let peers = started.elapsed().as_secs_f64();
            assert!(answer.contains(&format!("position: {grundy}\n")), "the peer says {answer}");
            report(
                format_args!("{size}, peer"),
                format_args!("{peers:.1} s, {:.0}× as long", peers / time),
            );
        }
    }
    let started = Instant::now();
    let (answer, megabytes) =
        Run::new(PRESOLVED, "chomp ask 16x16 --values --json").output_and_peak();
    assert!(answer.contains(r#""plies":31,"#));
    report("16x16", format_args!("{:.1} s, {megabytes:.0} MB", started.elapsed().as_secs_f64()));

    println!("Chomp periods, with two rows of 10^18");
    let square = "8 ".repeat(8);
    for top in ["120", "2027", "5000", "10 10", "30 30", "100 100", "30 30 30", square.trim()] {
        let run = [Run::new(PRESOLVED, &format!("chomp ask {0} {0} {top} --json", 10_u64.pow(18)))];
        let (answer, megabytes) = run[0].output_and_peak();
        assert!(answer.contains("period"));
        let time = medians(&run, 3)[0];
        report(format_args!("a top of {top}"), format_args!("{time:.3} s, {megabytes:.0} MB"));
    }
}

pub fn run() {
    println!("Chomp theorems");
    let hook = format!("100000{}", " 1".repeat(99_999));
    for (name, position) in [
        ("1000000x1000000", None),
        ("2x1000000000000", None),
        ("a hook of 100,000", Some(&hook[..])),
    ] {
        let run = Run::new(PRESOLVED, &format!("chomp ask --json {}", position.unwrap_or(name)));
        assert!(run.output().contains("theorem"));
        report(name, format_args!("{:.1} ms", medians(&[run], 11)[0] * 1e3));
    }
    saved(16, 11);
}

pub fn run_frontier() {
    saved(20, 1);
}

/// Reports a board's figures, and gives its time.
fn values(size: &str, grundy: u64, rounds: usize, released: Option<&Path>) -> f64 {
    let ask = format!("chomp ask {size} --values --json");
    let mut runs =
        vec![Run::new(PRESOLVED, &ask), Run::new(PRESOLVED, &format!("{ask} --threads 1"))];
    runs.extend(released.map(|released| Run::new(released, &ask)));
    let (answer, megabytes) = runs[0].output_and_peak();
    assert!(answer.contains(&format!("\"grundy\":{grundy},")));
    let times = medians(&runs, rounds);
    report(size, format_args!("{:.3} s, {megabytes:.0} MB", times[0]));
    report(
        format_args!("{size}, the other cores' gain"),
        format_args!("{:.2}×", times[1] / times[0]),
    );
    if let Some(released) = runs.get(2) {
        let (same, megabytes) = released.output_and_peak();
        assert_eq!(same, answer);
        report(
            format_args!("{size}, released"),
            format_args!(
                "{:.3} s, {megabytes:.0} MB, {:.1}× as long",
                times[2],
                times[2] / times[0]
            ),
        );
    }
    times[0]
}

fn saved(side: u64, rounds: usize) {
    println!("The saved table of {side}x{side}");
    let path = scratch_file("table.chomp", "");
    let chomp = |arguments: String| Run::new(PRESOLVED, &format!("chomp {arguments}"));
    let with_table = |arguments: String| chomp(arguments + " --table").file(&path);

    let save = chomp(format!("solve {side}x{side} --save")).file(&path);
    let times = medians(&[chomp(format!("losing {side}x{side} --count")), save], rounds);
    report("saving", format_args!("{:.2} s, {:.2}× counting", times[1], times[1] / times[0]));
    report("the file", format_args!("{:.1} MB", path.metadata().unwrap().len() as f64 / 1e6));

    let empty = Run::new(embedder::program(&embedder::build("empty", "fn main() {}", &[])), "");
    let ask = with_table(format!("ask {side}x{side} --json"));
    assert!(ask.output().contains(r#"[{"column":2,"row":2}]"#) && ask.output().contains("file"));
    let play = with_table(format!("play {side}x{side} --first computer"));
    let times = medians(&[empty, ask, play], 500);
    for (name, time) in ["ask", "play, to the computer's first bite"].iter().zip(&times[1..]) {
        report(
            name,
            format_args!("{:.2} ms, {:.2}× an empty program", time * 1e3, time / times[0]),
        );
    }

    std::fs::remove_file(path).unwrap();
}
