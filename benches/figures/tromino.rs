//! Listing, finding and checking pieces.

mod regions;
pub mod thin;

use std::hint::black_box;
use std::io::{self, Write};

use presolved::Size;
use presolved::tromino::{Board, Cell, Tiling};

use crate::measure::{PRESOLVED, Run, medians, report, scratch_file, seconds};

const HOLE: (usize, usize) = (300, 700);

pub fn run() {
    println!("Tromino");
    let input = |order: u32| {
        scratch_file(&format!("tromino{order}.in"), &format!("{order}\n{} {}\n", HOLE.0, HOLE.1))
    };
    let judge = |order: u32| Run::new(PRESOLVED, "tromino").reading(&input(order));
    let runs = [
        judge(12),
        Run::new(std::env::current_exe().unwrap(), "--plain-tiler 12"),
        Run::new(PRESOLVED, "tromino tile 4097x4097 --hole 300,700"),
        Run::new(PRESOLVED, "tromino tile 4096x4096 --hole 300,700 --format grid"),
    ];
    let tiling = runs[0].output();
    assert!(tiling == runs[1].output(), "the baseline's tiling differs");
    let times = medians(&runs, 21);
    for ((name, run), time) in ["M = 12", "M = 12, baseline", "4097x4097", "4096x4096 as a grid"]
        .iter()
        .zip(&runs)
        .zip(&times)
    {
        let rate = run.output().len() as f64 / time;
        let ratio = rate / (tiling.len() as f64 / times[1]);
        let figure = format!(
            "{:.0} ms, {:.2} GB/s, {ratio:.2}× the baseline's rate",
            time * 1e3,
            rate / 1e9
        );
        report(name, format_args!("{figure}, {:.1} MB", run.peak_megabytes()));
    }
    for order in 10..=14 {
        let pieces = (1_u64 << (2 * order)) / 3;
        let time = medians(&[judge(order)], 9)[0];
        report(
            format_args!("M = {order}, start-up included"),
            format_args!("{:.1} ns a piece", time * 1e9 / pieces as f64),
        );
    }

    let check = [Run::new(PRESOLVED, "tromino check")
        .file(&input(12))
        .file(&scratch_file("tromino12.out", &tiling))];
    report(
        "checking M = 12",
        format_args!("{:.2} s, {:.1} MB", medians(&check, 7)[0], check[0].peak_megabytes()),
    );
    for side in [1 << 59, 1_000_000_000_000_000_000] {
        report_queries(side);
    }
    regions::run();
}

fn report_queries(side: u64) {
    const QUERIES: usize = 200_000;
    let mut random = fastrand::Rng::with_seed(1);
    let mut cell = || Cell::new(random.u64(1..=side), random.u64(1..=side)).unwrap();
    let board = Board::new(Size::new(side, side).unwrap(), Some(cell())).unwrap();
    let cells: Vec<Cell> = (0..QUERIES).map(|_| cell()).collect();
    let tiling = Tiling::new(board).unwrap();
    let time = seconds(9, || {
        cells.iter().filter(|&&cell| black_box(tiling.piece_at(cell)).is_ok()).count()
    });
    let planning = seconds(99, || Tiling::new(black_box(board)));
    let figure =
        format!("{:.0} ns a query, {:.1} µs to plan", time * 1e9 / QUERIES as f64, planning * 1e6);
    report(format_args!("piece_at, side {side}"), figure);
}

/// The baseline: plain recursion, which copies pre-rendered numbers into a 64 KiB buffer.
pub fn plain_tiler(order: u32) {
    let render = |number: usize| {
        let (text, mut bytes) = (format!("{number} "), [0; 8]);
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        (bytes, text.len())
    };
    let mut tiler = PlainTiler {
        numbers: (0..=1 << order).map(render).collect(),
        buffer: vec![0; 64 << 10],
        filled: 0,
    };
    tiler.tile(1, 1, 1 << order, HOLE);
    tiler.flush();
}

struct PlainTiler {
    numbers: Vec<([u8; 8], usize)>,
    buffer: Vec<u8>,
    filled: usize,
}

impl PlainTiler {
    fn tile(&mut self, top: usize, left: usize, side: usize, hole: (usize, usize)) {
        let half = side / 2;
        let holed = (usize::from(hole.0 >= top + half), usize::from(hole.1 >= left + half));
        let quarters = [(0, 0), (0, 1), (1, 0), (1, 1)];
        let centre =
            |(down, right): (usize, usize)| (top + half - 1 + down, left + half - 1 + right);
        if self.filled + 64 > self.buffer.len() {
            self.flush();
        }
        let mut at = self.filled;
        for (row, column) in quarters.into_iter().filter(|&it| it != holed).map(centre) {
            for (bytes, length) in [self.numbers[row], self.numbers[column]] {
                self.buffer[at..at + 8].copy_from_slice(&bytes);
                at += length;
            }
        }
        self.buffer[at - 1] = b'\n';
        self.filled = at;
        if half > 1 {
            for quarter in quarters {
                let hole = if quarter == holed { hole } else { centre(quarter) };
                self.tile(top + quarter.0 * half, left + quarter.1 * half, half, hole);
            }
        }
    }

    fn flush(&mut self) {
        io::stdout().write_all(&self.buffer[..std::mem::take(&mut self.filled)]).unwrap();
    }
}
