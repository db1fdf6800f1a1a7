//! Mazes, grids of rooms, frames and crosses, which the elimination decides and counts.

use std::collections::BTreeSet;

use fastrand::Rng;
use presolved::Cancelled;
use presolved::tromino::{Decision, Error, Obstacle, Region};

use super::regions::{draw, heaped, scattered};
use super::rooms::{check, count, decide};
use crate::floor_plans::floor_plan;
use crate::floor_plans::shapes::{cross, frame, grid, maze, seeded_grid, seeded_maze};
use crate::oracle::tromino::{branch_by_branch, can_cover, count_tilings, drawn_cells};

const STEPS: u64 = Region::SEARCH_LIMIT;

/// A drawing in each of its eight positions.
fn reflections(drawing: &str) -> impl Iterator<Item = String> {
    let cells = drawn_cells(drawing);
    let side = cells.iter().map(|&(row, column)| row.max(column)).max().unwrap();
    (0..8).map(move |bits| {
        let flip = |line: u64, bit: u8| if bits & bit == 0 { line } else { side + 1 - line };
        draw(side, side, |(row, column)| {
            let (row, column) = (flip(row, 1), flip(column, 2));
            cells.contains(&if bits & 4 == 0 { (row, column) } else { (column, row) })
        })
    })
}

/// Whether the oracle proves that there is no tiling, for a region that is too wide for it to scan
/// by rows or columns. It follows the region's branches, which suits a maze. Failing that, it shows
/// that the obstacle's cells and their neighbours cannot be covered, which suits a grid of rooms.
fn oracle_confirms_obstacle(drawing: &str, decision: &Decision) -> bool {
    if decision.tiling().is_ok() {
        return false;
    }
    let cells = drawn_cells(drawing);
    if let Some(has_tiling) = can_cover(&branch_by_branch(&cells), &cells, 20_000) {
        assert!(!has_tiling, "\n{drawing}");
        return true;
    }
    let blamed = decision.obstacle_cells().iter().map(|cell| (cell.row(), cell.column()));
    let near = blamed.flat_map(|(r, c)| [(r, c), (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]);
    let by_rows = Vec::from_iter(near.collect::<BTreeSet<_>>().intersection(&cells).copied());
    let mut by_columns = by_rows.clone();
    by_columns.sort_by_key(|&(row, column)| (column, row));
    [by_rows, by_columns].iter().find_map(|order| can_cover(order, &cells, 5000)) == Some(false)
}

#[test]
fn seeded_mazes_and_grids_are_decided() {
    let (mut tiled, mut confirmed) = (0, 0);
    for drawing in (0..24).flat_map(|seed| [seeded_maze(seed), seeded_grid(seed)]) {
        let decision = decide(&drawing, STEPS);
        confirmed +=
            u32::from(check(&drawing, &decision) || oracle_confirms_obstacle(&drawing, &decision));
        tiled += u32::from(decision.tiling().is_ok());
    }
    assert!((10..40).contains(&tiled), "{tiled}");
    let refuted = 48 - tiled;
    // The oracle must confirm two thirds of the answers "no tiling". It gives up on some grids.
    assert!(3 * confirmed >= 2 * refuted, "{confirmed} of {refuted} confirmed");
}

#[test]
fn small_mazes_are_decided_and_counted_as_the_oracle_does() {
    let mut refuted = 0;
    for seed in 0..60 {
        let drawing = maze(11, 2 + seed as usize % 2, seed);
        let (decision, known) = (decide(&drawing, STEPS), count_tilings(&drawn_cells(&drawing)));
        check(&drawing, &decision);
        assert_eq!(decision.tiling().is_ok(), known > 0, "\n{drawing}");
        assert_eq!(count(&decision), known.to_string(), "\n{drawing}");
        refuted += u32::from(known == 0);
    }
    assert!((5..55).contains(&refuted), "{refuted}");
}

/// A thin tail makes the rectangle too large for the sweep, and leaves the oracle little more to do.
#[test]
fn the_elimination_counts_seeded_regions_as_the_oracle_does() {
    let (mut random, mut positive) = (Rng::with_seed(31), 0);
    for _ in 0..300 {
        let side = random.u64(4..=7);
        let head = drawn_cells(&match random.bool() {
            true => heaped(side, 200, &mut random),
            false => scattered(side, side, random.u64(..4), &mut random),
        });
        // Down by 12 rows from the first two columns, and then right to column 14.
        let drawing = draw(side + 12, 14, |(row, column)| {
            row > side && column <= 2 || row > side + 10 || head.contains(&(row, column))
        });
        // With no steps, the search proves nothing ahead of the count.
        let known = count_tilings(&drawn_cells(&drawing));
        assert_eq!(count(&decide(&drawing, 0)), known.to_string(), "\n{drawing}");
        positive += u32::from(known > 0);
    }
    assert!((50..290).contains(&positive), "{positive}");
}

#[test]
fn a_frame_is_counted_in_little_memory_and_can_be_cancelled() {
    let is_inside = |line: u64, side: u64| (4..=side - 3).contains(&line);
    let decision =
        decide(&draw(48, 52, |(row, column)| !is_inside(row, 48) || !is_inside(column, 52)), STEPS);
    let (counter, mut shares) = (decision.counter().unwrap(), Vec::new());
    assert!(counter.memory() < 10_000_000);
    let counted = counter.count(|share| {
        shares.push(share);
        Ok(())
    });
    assert_eq!(counted.unwrap().to_string(), "42109304148816763413365523682");
    assert!(shares.len() > 10 && shares.is_sorted() && shares.last() == Some(&1.0));
    assert_eq!(counter.count(|_| Err(Cancelled)), Err(Error::Cancelled));
}

#[test]
fn a_thin_shape_has_one_count_in_every_position() {
    for drawing in [frame(40, 4), cross(62, 4), maze(40, 4, 1), maze(50, 5, 2)] {
        let counts = Vec::from_iter(reflections(&drawing).map(|it| count(&decide(&it, STEPS))));
        assert!(counts[0].len() > 20 && counts.iter().all(|it| *it == counts[0]), "{counts:?}");
    }
}

#[test]
fn a_large_grid_of_rooms_is_tiled_or_refuted_by_its_areas() {
    for (drawing, has_tiling) in [(grid(7, 12, 5), true), (grid(11, 6, 2), false)] {
        let decision = decide(&drawing, STEPS);
        check(&drawing, &decision);
        let is_refuted =
            matches!(decision.tiling(), Err(Error::Untileable(Obstacle::Rooms { .. })));
        assert_eq!(is_refuted, !has_tiling);
    }
}

#[test]
fn a_room_is_named_whichever_way_it_faces() {
    let drawing = draw(11, 20, |(row, column)| column != 18 || row == 5);
    for drawing in reflections(&drawing) {
        let failure = decide(&drawing, STEPS).tiling().err();
        assert!(matches!(failure, Some(Error::Untileable(Obstacle::Room { .. }))), "\n{drawing}");
    }
}

#[test]
fn reflections_get_the_same_kind_of_reason() {
    let plans = (0..120).filter(|seed| seed / 3 % 4 < 2).map(floor_plan);
    for drawing in plans.chain((0..20).map(|seed| maze(23, 3, seed))) {
        let kinds = reflections(&drawing).map(|it| match decide(&it, STEPS).tiling() {
            Err(Error::Untileable(obstacle)) => Some(std::mem::discriminant(&obstacle)),
            _ => None,
        });
        let kinds = Vec::from_iter(kinds);
        assert!(kinds.iter().all(|kind| *kind == kinds[0]), "{kinds:?}\n{drawing}");
    }
}

#[test]
fn an_exhaustive_search_starts_from_a_marked_cell() {
    let mut refuted = 0;
    for decision in (0..20).map(|seed| decide(&maze(35, 3, seed), STEPS)) {
        if let Err(Error::Untileable(Obstacle::Exhausted { cell, .. })) = decision.tiling() {
            assert!(decision.obstacle_cells().contains(&cell));
            refuted += 1;
        }
    }
    assert!(refuted > 0);
}
