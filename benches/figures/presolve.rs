//! Values, theorems, saved tables and batches. Every known answer is checked on the way.

use std::path::Path;
use std::time::Instant;

use crate::embedder;
use crate::measure::{PRESOLVED, Run, medians, report, scratch_file};

pub fn run(peer: Option<&Path>) {
    println!("Chomp values");
    for (rows, columns, grundy) in [(12, 12, 41), (5, 40, 131)] {
        let (size, time) = values(rows, columns, grundy, 11);
        if let Some(peer) = peer {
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
    values(14, 14, 29, 1);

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

fn values(rows: u64, columns: u64, grundy: u64, rounds: usize) -> (String, f64) {
    let size = format!("{rows}x{columns}");
    let run = [Run::new(PRESOLVED, &format!("chomp ask {size} --values --json"))];
    assert!(run[0].output().contains(&format!("\"grundy\":{grundy},")));
    let time = medians(&run, rounds)[0];
    report(&size, format_args!("{time:.3} s, {:.0} MB", run[0].peak_megabytes()));
    (size, time)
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

    let positions = scratch_file("positions.in", &random_positions(side, 100_000));
    let mut batches = vec![("100,000 positions", with_table("ask --batch -".into()))];
    if rounds > 1 {
        batches.push((
            "the same with no table, in 2 GB",
            chomp("ask --batch - --memory-limit 2GB".into()),
        ));
    }
    for (name, batch) in batches {
        report(name, format_args!("{:.2} s", batch.reading(&positions).time().as_secs_f64()));
    }
    std::fs::remove_file(path).unwrap();
}

fn random_positions(side: u64, count: usize) -> String {
    let mut random = fastrand::Rng::with_seed(12);
    let line = |_| {
        let mut lengths: Vec<u64> = (0..side).map(|_| random.u64(1..=side)).collect();
        lengths.sort_unstable();
        lengths.iter().rev().map(|length| format!("{length} ")).collect::<String>() + "\n"
    };
    (0..count).map(line).collect()
}
