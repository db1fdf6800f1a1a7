//! The solver on large boards. Every known answer is checked on the way.

use std::path::Path;
use std::time::Instant;

use crate::measure::{PRESOLVED, Run, medians, report, scratch_file};

pub fn run(peer: Option<&Path>, released: Option<&Path>) {
    println!("The solver, counting losing positions");
    for (size, known) in [
        ("16x16", 3_317_972),
        ("10x42", 107_342_199),
        ("4x1000", 35_029_679),
        ("3x10000", 17_169_755),
    ] {
        let time = count_losing(size, known, released, 5);
        if let Some(peer) = peer {
            compare(peer, size, known, time);
        }
    }
    count_losing("4x2000", 283_521_146, released, 3);
    count_losing("5x300", 42_204_630, released, 3);
    count_losing("6x200", 267_740_741, released, 3);

    time_beside("6x120", "chomp losing 6x120 --count", released, 9);
    second_core("12x30", 5);

    let openings = Run::new(PRESOLVED, "chomp openings 10x42");
    let listed = openings.output();
    let widest: Vec<&str> = listed.lines().filter_map(|line| line.strip_prefix("10,42,")).collect();
    assert_eq!(widest, ["36,5", "30,7", "26,8"]);
    report("the openings of 10x42", format_args!("{:.2} s", medians(&[openings], 3)[0]));

    println!("The solver, on thin shapes");
    let near_hook = format!("2000 2{}", " 1".repeat(1_998));
    for (name, position) in [("10000 10000 1 1", None), ("2000 2 1 … 1", Some(&near_hook))] {
        let ask = format!("chomp ask --json {}", position.map_or(name, String::as_str));
        time_beside(name, &ask, released, 1);
    }
}

pub fn run_frontier(released: Option<&Path>) {
    println!("The solver, at the frontier");
    count_losing("19x19", 146_561_777, released, 1);
    second_core("19x19", 1);
    count_losing("20x20", 451_253_296, released, 1);
    count_losing("4x3000", 961_619_972, released, 1);
    count_losing("3x100000", 1_715_850_495, released, 1);
}

pub fn run_largest() {
    println!("The solver, on the largest squares");
    for side in [21, 22] {
        let size = format!("{side}x{side}");
        let started = Instant::now();
        let (listed, megabytes) =
            Run::new(PRESOLVED, &format!("chomp openings {size}")).output_and_peak();
        report(&size, format_args!("{:.0} s, {megabytes:.0} MB", started.elapsed().as_secs_f64()));
        // A square's only opening leaves a hook with equal arms.
        let square = format!("{side},{side},");
        assert!(listed.lines().filter_map(|line| line.strip_prefix(&square)).eq(["2,2"]));
        let kept = scratch_file(&format!("openings-{size}.csv"), &listed);
        report("its openings are in", kept.display());
    }
}

fn second_core(size: &str, rounds: usize) {
    let run =
        |threads| Run::new(PRESOLVED, &format!("chomp losing {size} --count --threads {threads}"));
    let times = medians(&[1, 2].map(run), rounds);
    report(
        format_args!("{size}, the second core"),
        format_args!("{:.2}× as fast", times[0] / times[1]),
    );
}

fn count_losing(size: &str, known: u64, released: Option<&Path>, rounds: usize) -> f64 {
    let arguments = format!("chomp losing {size} --count");
    assert_eq!(Run::new(PRESOLVED, &arguments).output(), format!("{known}\n"), "{size}");
    time_beside(size, &arguments, released, rounds)
}

fn time_beside(name: &str, arguments: &str, released: Option<&Path>, rounds: usize) -> f64 {
    let programs = [Path::new(PRESOLVED)].into_iter().chain(released);
    let runs: Vec<Run> = programs.map(|program| Run::new(program, arguments)).collect();
    let (megabytes, times) = (runs[0].peak_megabytes(), medians(&runs, rounds));
    let older =
        times.get(1).map(|older| format!("; the release takes {:.2}× as long", older / times[0]));
    report(name, format_args!("{:.3} s, {megabytes:.0} MB{}", times[0], older.unwrap_or_default()));
    times[0]
}

fn compare(peer: &Path, size: &str, known: u64, time: f64) {
    let started = Instant::now();
    let answer = Run::new(peer, &size.replace('x', " ")).output();
    let peers = started.elapsed().as_secs_f64();
    // The peer stops at the third opening of 10x42, just short of the whole count.
    let is_same = answer.contains(&format!("P={known} ")) || answer.contains("10x42 openings=3");
    assert!(is_same, "the peer's answer differs: {answer}");
    report(
        format_args!("{size}, peer"),
        format_args!("{peers:.1} s, {:.0}× as long", peers / time),
    );
}
