//! The whole process on Chomp's judge format.

use std::path::Path;

use crate::embedder;
use crate::measure::{PRESOLVED, Run, medians, report, scratch_file};
use crate::table::random_positions;

pub fn run(cases: Option<&Path>, peer: Option<&Path>) {
    println!("Chomp's judge format");
    let thousand =
        cases.map_or_else(|| scratch_file("thousand.in", &data_sets(1_000)), Path::to_owned);
    let million = scratch_file("million.in", &data_sets(1_000_000));
    let contenders = |input: &Path| {
        let own = Run::new(PRESOLVED, "chomp").reading(input);
        let peer = peer.map(|peer| Run::new(peer, "").reading(input));
        assert!(peer.iter().all(|peer| peer.output() == own.output()), "the answers differ");
        [own].into_iter().chain(peer)
    };

    let empty = embedder::program(&embedder::build("empty", "fn main() {}", &[]));
    let runs: Vec<Run> =
        [Run::new(empty, "").reading(&thousand)].into_iter().chain(contenders(&thousand)).collect();
    let times = medians(&runs, 3_000);
    for (name, time) in
        ["an empty Rust program", "1,000 cases", "1,000 cases, peer"].iter().zip(&times)
    {
        report(
            name,
            format_args!("{:.0} µs, {:.2}× the empty program", time * 1e6, time / times[0]),
        );
    }

    let runs: Vec<Run> = contenders(&million).collect();
    let times = medians(&runs, 21);
    report(
        "a million cases",
        format_args!("{:.1} ms, {:.1} MB", times[0] * 1e3, runs[0].peak_megabytes()),
    );
    if let Some(peer) = times.get(1) {
        report(
            "a million cases, peer",
            format_args!("{:.1} ms, {:.1}× as long", peer * 1e3, peer / times[0]),
        );
    }
}

fn data_sets(count: usize) -> String {
    let lines = (1..)
        .zip(random_positions(count))
        .map(|(label, [p, q, r])| format!("{label} {p} {q} {r}\n"));
    format!("{count}\n{}", lines.collect::<String>())
}
