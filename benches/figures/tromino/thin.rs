//! Deciding mazes and grids of rooms, and counting the tilings of thin shapes.

use presolved::tromino::{Error, Region};

use super::regions::assert_covers;
use crate::floor_plans::floor_plan;
use crate::floor_plans::shapes::{cross, frame, grid, maze, seeded_grid, seeded_maze};
use crate::measure::{report, seconds};

pub fn run() {
    println!("Thin regions");
    report_family("floor plans", (0..600).map(floor_plan));
    report_family("mazes", (0..500).map(seeded_maze));
    report_family("grids of rooms", (0..500).map(seeded_grid));
    report_family("mazes 3 wide, in 87x87", (0..20).map(|seed| maze(87, 3, seed)));
    let regular = (4..=12).flat_map(|side| [11, 13, 16].map(|rooms| grid(rooms, side, side / 2)));
    report_family("regular grids of 11 to 16 rooms a side", regular);

    for thickness in 2..=6 {
        // The largest that has an area of a multiple of 3.
        let largest = |shape: fn(usize, usize) -> String| {
            let mut drawings = (1..=100).rev().map(|side| shape(side, thickness));
            drawings.find(|it| it.matches('#').count().is_multiple_of(3))
        };
        report_counts(&format!("a frame {thickness} thick"), largest(frame));
        report_counts(&format!("a cross {thickness} thick"), largest(cross));
        let mazes = (0..10).map(|seed| maze(100, thickness, seed));
        report_counts(&format!("10 mazes {thickness} thick"), mazes);
    }
}

/// Decides each drawing once, and checks each tiling.
fn report_family(name: &str, drawings: impl Iterator<Item = String>) {
    let (mut times, mut tiled, mut undecided) = (Vec::new(), 0, 0);
    for drawing in drawings {
        let (region, mut decision) = (drawing.parse::<Region>().unwrap(), None);
        times.push(seconds(1, || decision = Some(region.decide(Region::SEARCH_LIMIT))));
        match decision.unwrap().tiling() {
            Ok(tiling) => {
                assert_covers(&drawing, tiling);
                tiled += 1;
            }
            Err(Error::Untileable(_)) => {}
            Err(Error::Undecided { .. }) => undecided += 1,
            Err(error) => panic!("{error}\n{drawing}"),
        }
    }
    times.sort_by(f64::total_cmp);
    let [median, most_of_99, most] =
        [50, 99, 100].map(|percent| times[(times.len() * percent).div_ceil(100) - 1] * 1e3);
    report(
        format_args!("deciding {} {name}", times.len()),
        format_args!(
            "{median:.1} ms, 99% within {most_of_99:.0} ms, at most {most:.0} ms; \
             {tiled} tiled, {undecided} undecided"
        ),
    );
}

/// The slowest, with its search and its planning, and the most memory that any asks for.
fn report_counts(name: &str, drawings: impl IntoIterator<Item = String>) {
    let (mut slowest, mut memory, mut digits) = (0.0_f64, 0, 0);
    for drawing in drawings {
        let region: Region = drawing.parse().unwrap();
        slowest = slowest.max(seconds(1, || {
            let counter = region.decide(Region::SEARCH_LIMIT).counter().unwrap();
            memory = memory.max(counter.memory());
            digits = digits.max(counter.count(|_| Ok(())).unwrap().to_string().len());
        }));
    }
    let (slowest, megabytes) = (slowest * 1e3, memory as f64 / 1e6);
    report(
        format_args!("counting {name}"),
        format_args!("{slowest:.0} ms, a bound of {megabytes:.1} MB, {digits} digits"),
    );
}
