//! The solver on large boards. Every known answer is checked on the way.

use std::path::Path;

use crate::measure::{PRESOLVED, Run, medians, report};

pub fn run(peer: Option<&Path>, _released: Option<&Path>) {
    println!("The solver, counting losing positions");
    let boards = [
        ("16x16", Some(3_317_972)),
        ("10x42", None),
        ("4x1000", Some(35_029_679)),
        ("3x10000", Some(17_169_755)),
    ];
    for (size, known) in boards {
        let (count, time) = count_losing(size, 5);
        assert!(known.is_none_or(|known| known == count), "{size} gave {count}");
        if let Some(peer) = peer {
            let started = std::time::Instant::now();
            let answer = Run::new(peer, &size.replace('x', " ")).output();
            let peers = started.elapsed().as_secs_f64();
            // The peer stops at the third opening of 10x42, just short of the whole count.
            let expected = known.map_or(format!("{size} openings=3"), |_| format!("P={count} "));
            assert!(answer.contains(&expected), "the peer's answer differs: {answer}");
            report(
                format_args!("{size}, peer"),
                format_args!("{peers:.1} s, {:.0}× as long", peers / time),
            );
        }
    }
    count_losing("19x19", 1);

    let openings = Run::new(PRESOLVED, "chomp openings 10x42");
    let listed = openings.output();
    let widest: Vec<&str> = listed.lines().filter_map(|line| line.strip_prefix("10,42,")).collect();
    assert_eq!(widest, ["36,5", "30,7", "26,8"]);
    report("the openings of 10x42", format_args!("{:.2} s", medians(&[openings], 3)[0]));
}

pub fn run_frontier() {
    println!("The solver, at the frontier");
    count_losing("20x20", 1);
    count_losing("3x100000", 1);
}

fn count_losing(size: &str, rounds: usize) -> (u64, f64) {
    let run = [Run::new(PRESOLVED, &format!("chomp losing {size} --count"))];
    let count = run[0].output().trim().parse().unwrap();
    let time = medians(&run, rounds)[0];
    report(size, format_args!("{time:.2} s, {:.0} MB, {count} positions", run[0].peak_megabytes()));
    (count, time)
}
