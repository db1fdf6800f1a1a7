//! Tiling regions, and counting tilings.

use std::collections::{BTreeSet, HashMap};

use presolved::Size;
use presolved::tromino::{Cell, Error, Region, RegionTiling};

use crate::measure::{PRESOLVED, Run, medians, report, seconds};
use crate::oracle::{covers_exactly, drawn_cells};

pub fn run() {
    // 256×256 less 20 cells is no multiple of 3, so 19 and 22 holes are the ones to search.
    for (side, holes, boards) in [(64, 82, 201), (256, 19, 11), (256, 22, 11), (2048, 22, 1)] {
        report_search(side, holes, boards);
    }

    let count = |rows: u64, columns: u64| {
        let region = Region::new(Size::new(rows, columns).unwrap(), []).unwrap();
        let counter = region.decide(Region::SEARCH_LIMIT).counter().unwrap();
        counter.count(|_| Ok(())).unwrap().to_string()
    };
    assert_eq!(count(15, 15), plain_count(15).to_string());
    let (ours, plain) = (seconds(9, || count(15, 15)), seconds(3, || plain_count(15)));
    let figure = format!("{:.1} ms, {:.0}× as fast as the baseline", ours * 1e3, plain / ours);
    report("counting 15x15", figure);
    for size in ["18x18", "21x21"] {
        let run = [Run::new(PRESOLVED, &format!("tromino count {size}"))];
        let figure = format!("{:.2} s, {:.0} MB", medians(&run, 1)[0], run[0].peak_megabytes());
        report(format_args!("counting {size}"), figure);
    }
    for length in [250, 500, 1000, 2000] {
        let mut digits = 0;
        let time = seconds(3, || digits = count(12, length).len() as u64);
        let each = time * 1e6 / (length * digits) as f64;
        let figure = format!("{time:.2} s, {digits} digits, {each:.2} µs a column and digit");
        report(format_args!("counting 12x{length}"), figure);
    }
}

fn report_search(side: u64, holes: usize, boards: u64) {
    let (mut times, mut tiled) = (Vec::new(), 0);
    for seed in 0..boards {
        let (mut random, mut cells) = (fastrand::Rng::with_seed(seed), BTreeSet::new());
        while cells.len() < holes {
            cells.insert(Cell::new(random.u64(1..=side), random.u64(1..=side)).unwrap());
        }
        let region = Region::new(Size::new(side, side).unwrap(), cells).unwrap();
        let mut decision = None;
        times.push(seconds(1, || decision = Some(region.decide(Region::SEARCH_LIMIT))));
        match decision.unwrap().tiling() {
            Ok(tiling) => {
                assert_covers(&region.to_string(), tiling);
                tiled += 1;
            }
            Err(error) => assert!(matches!(error, Error::Untileable(_)), "{error}"),
        }
    }
    times.sort_by(f64::total_cmp);
    let [median, most] = [times.len() / 2, times.len() - 1].map(|rank| times[rank] * 1e3);
    report(
        format_args!("deciding {side}x{side} with {holes} holes"),
        format_args!("{median:.1} ms, at most {most:.1} ms; {tiled} of {boards} have a tiling"),
    );
}

pub fn assert_covers(drawing: &str, tiling: &RegionTiling) {
    let pieces = tiling.pieces().map(|it| it.cells().map(|cell| (cell.row(), cell.column())));
    assert!(covers_exactly(&drawn_cells(drawing), pieces), "\n{drawing}");
}

/// The baseline: cell by cell, a hash map from the cells covered ahead to the number of ways.
fn plain_count(side: u32) -> u128 {
    let mut ways = HashMap::from([(0_u64, 1_u128)]);
    for (row, column) in (0..side * side).map(|cell| (cell / side, cell % side)) {
        let (has_left, has_right) = (column > 0, column + 1 < side);
        let (right, below) = (1 << 1, 1 << side);
        let pieces = [
            (has_right, right | below),
            (has_right, right | below << 1),
            (has_right, below | below << 1),
            (has_left, below | below >> 1),
        ];
        let mut next = HashMap::new();
        for (covered, count) in ways {
            if covered & 1 == 1 {
                *next.entry(covered >> 1).or_default() += count;
                continue;
            }
            for (fits, cells) in pieces {
                if fits && row + 1 < side && covered & cells == 0 {
                    *next.entry((covered | cells) >> 1).or_default() += count;
                }
            }
        }
        ways = next;
    }
    ways[&0]
}
