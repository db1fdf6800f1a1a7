//! The whole process on Chomp's judge format.

use std::path::Path;

use crate::embedder;
use crate::measure::{PRESOLVED, Run, medians, report, scratch_file};
use crate::table::random_positions;

pub fn run(
    cases: Option<&Path>,
    peer: Option<&Path>,
    static_build: Option<&Path>,
    released: Option<&Path>,
) {
    println!("Chomp's judge format");
    let thousand =
        cases.map_or_else(|| scratch_file("thousand.in", &data_sets(1_000)), Path::to_owned);
    let million = scratch_file("million.in", &data_sets(1_000_000));
    let programs = [
        ("presolved", Some(Path::new(PRESOLVED)), "chomp"),
        ("the static build", static_build, "chomp"),
        ("the released version", released, "chomp"),
        ("the peer", peer, ""),
    ];
    let names = || programs.iter().filter(|it| it.1.is_some()).map(|it| it.0);
    let contenders = |input: &Path| {
        let run = |&(_, program, arguments): &(_, Option<&Path>, _)| {
            Some(Run::new(program?, arguments).reading(input))
        };
        let runs: Vec<Run> = programs.iter().filter_map(run).collect();
        assert!(runs.iter().all(|run| run.output() == runs[0].output()), "the answers differ");
        runs
    };

    let empty = embedder::program(&embedder::build("empty", "fn main() {}", &[]));
    let runs: Vec<Run> =
        [Run::new(empty, "").reading(&thousand)].into_iter().chain(contenders(&thousand)).collect();
    let times = medians(&runs, 3_000);
    report("an empty Rust program", format_args!("{:.0} µs", times[0] * 1e6));
    for (name, time) in names().zip(&times[1..]) {
        report(
            format_args!("1,000 cases, {name}"),
            format_args!("{:.2}× the empty program", time / times[0]),
        );
    }

    let runs = contenders(&million);
    let times = medians(&runs, 21);
    for ((name, time), run) in names().zip(&times).zip(&runs) {
        report(
            format_args!("a million cases, {name}"),
            format_args!(
                "{:.1} ms, {:.2}× ours, {:.1} MB",
                time * 1e3,
                time / times[0],
                run.peak_megabytes()
            ),
        );
    }
}

fn data_sets(count: usize) -> String {
    let lines = (1..)
        .zip(random_positions(count))
        .map(|(label, [p, q, r])| format!("{label} {p} {q} {r}\n"));
    format!("{count}\n{}", lines.collect::<String>())
}
