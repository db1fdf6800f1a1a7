//! Exports, listings and batches, which spend most of their time after the solve.

use std::path::Path;

use crate::measure::{PRESOLVED, Run, medians, report, scratch_file};

pub fn run(released: Option<&Path>) {
    println!("Chomp exports and listings");
    for arguments in [
        "export --format csv --board 3x300",
        "export --format csv --board 12x12",
        "losing 4x1000",
        "losing 16x16",
    ] {
        compare(arguments, released, |program| Run::new(program, &format!("chomp {arguments}")));
    }

    println!("Chomp batches of seeded positions");
    for (rows, columns, count) in [(16, 16, 100_000), (3, 5000, 10_000), (3, 100, 1_000_000)] {
        let name = format!("{count} of {rows}x{columns}");
        let positions = scratch_file("positions.in", &random_positions(rows, columns, count));
        let batch = |program: &Path| Run::new(program, "chomp ask --batch").file(&positions);
        compare(&name, released, batch);
        if columns == 100 {
            continue;
        }
        let table = scratch_file("table.chomp", "");
        Run::new(PRESOLVED, &format!("chomp solve {rows}x{columns} --save")).file(&table).time();
        compare(&format!("{name}, with --table"), released, |program| {
            batch(program).file("--table".as_ref()).file(&table)
        });
    }
}

/// Reports this build's time, and the released build's beside it.
fn compare(name: &str, released: Option<&Path>, run: impl Fn(&Path) -> Run) {
    let runs = Vec::from_iter([PRESOLVED.as_ref()].into_iter().chain(released).map(run));
    let times = medians(&runs, 3);
    let ratio = times.get(1).map(|old| format!(", released {:.1}× as long", old / times[0]));
    report(name, format_args!("{:.2} s{}", times[0], ratio.unwrap_or_default()));
}

fn random_positions(rows: u64, columns: u64, count: usize) -> String {
    let mut random = fastrand::Rng::with_seed(12);
    let line = |_| {
        let mut lengths: Vec<u64> = (0..rows).map(|_| random.u64(1..=columns)).collect();
        lengths.sort_unstable();
        lengths.iter().rev().map(|length| format!("{length} ")).collect::<String>() + "\n"
    };
    (0..count).map(line).collect()
}
