//! Regions with narrow passages, and the reasons that they have no tiling.

use std::collections::BTreeSet;

use fastrand::Rng;
use presolved::tromino::{Cell, Decision, Error, Obstacle, Region};

use super::regions::{draw, plain};
use crate::floor_plans::floor_plan;
use crate::oracle::tromino::{self as oracle, can_cover, covers_exactly, drawn_cells, has_tiling};

const STEPS: u64 = Region::SEARCH_LIMIT;
/// How many sets of covered cells the oracle may keep.
const ORACLE_SETS: usize = 1000;

pub fn decide(drawing: &str, steps: u64) -> Decision {
    drawing.parse::<Region>().unwrap().decide(steps)
}

pub fn count(decision: &Decision) -> String {
    decision.counter().unwrap().count(|_| Ok(())).unwrap().to_string()
}

fn marked(decision: &Decision) -> Vec<oracle::Cell> {
    decision.obstacle_cells().iter().map(|cell| (cell.row(), cell.column())).collect()
}

/// A row of square rooms, with a door of one cell in each wall.
fn row_of_rooms(rooms: u64, side: u64) -> String {
    let columns = rooms * (side + 1) - 1;
    draw(side, columns, |(row, column)| column % (side + 1) != 0 || row == side / 2)
}

/// Checks a tiling, or an obstacle and its cells. Returns whether the oracle confirmed an obstacle.
#[track_caller]
pub fn check(drawing: &str, decision: &Decision) -> bool {
    let (cells, marked) = (drawn_cells(drawing), marked(decision));
    let obstacle = match decision.tiling() {
        Ok(tiling) => {
            assert!(covers_exactly(&cells, tiling.pieces().map(plain)), "\n{drawing}");
            return false;
        }
        Err(Error::Untileable(obstacle)) => obstacle,
        Err(error) => panic!("{error}\n{drawing}"),
    };
    match obstacle {
        Obstacle::Room { cells, fewest_taken, most_taken, .. } => {
            assert_eq!(marked.len() as u64, cells, "\n{drawing}");
            assert!(fewest_taken % 3 != cells % 3 && most_taken % 3 != cells % 3, "\n{drawing}");
        }
        Obstacle::Exhausted { cells: area, .. } => {
            assert_eq!(marked.len() as u64, area, "\n{drawing}");
            assert_ne!(can_cover(&marked, &cells, ORACLE_SETS), Some(true), "\n{drawing}");
        }
        _ => {}
    }
    let known = has_tiling(&cells, ORACLE_SETS);
    assert_ne!(known, Some(true), "{obstacle}\n{drawing}");
    known.is_some()
}

#[test]
fn every_floor_plan_is_decided_and_the_oracle_agrees() {
    let (mut tiled, mut confirmed) = (0, 0);
    for drawing in (0..600).map(floor_plan) {
        let decision = decide(&drawing, STEPS);
        confirmed += u32::from(check(&drawing, &decision));
        match decision.tiling() {
            Ok(_) => tiled += 1,
            Err(_) => assert_eq!(count(&decision), "0", "\n{drawing}"),
        }
    }
    assert!(tiled >= 200 && confirmed >= 100, "{tiled} tiled, {confirmed} confirmed");
}

#[test]
fn floor_plans_with_pillars_are_decided_too() {
    let mut random = Rng::with_seed(23);
    let (mut refuted, mut confirmed) = (0, 0);
    for seed in (0..600).filter(|seed| seed / 3 % 4 == 1) {
        let mut cells = Vec::from_iter(drawn_cells(&floor_plan(seed)));
        random.shuffle(&mut cells);
        let cells = BTreeSet::from_iter(cells.split_off(3 * random.usize(1..=2)));
        let drawing = format!(".\n{}", draw(80, 240, |cell| cells.contains(&cell)));
        let decision = decide(&drawing, STEPS);
        confirmed += u32::from(check(&drawing, &decision));
        refuted += u32::from(decision.tiling().is_err());
    }
    // The oracle must confirm half of the answers "no tiling". It gives up on wide rooms.
    assert!(refuted > 0 && 2 * confirmed >= refuted, "{confirmed} of {refuted} confirmed");
}

/// In each of these a repair is slow, so another method tiles the part.
#[test]
fn a_floor_plan_always_gets_the_same_tiling() {
    for drawing in [70, 105, 236, 269, 275].map(floor_plan) {
        let [first, second] = [(); 2].map(|()| decide(&drawing, STEPS));
        assert!(first.tiling().unwrap().pieces().eq(second.tiling().unwrap().pieces()));
    }
}

#[test]
fn a_room_of_any_size_is_named_with_what_its_door_can_take() {
    for side in [4, 7, 10, 61, 400] {
        let decision = decide(&row_of_rooms(2, side), STEPS);
        let (cell, cells) = (Cell::new(1, 1).unwrap(), side * side);
        let room = Obstacle::Room { cell, cells, doors: 1, fewest_taken: 0, most_taken: 2 };
        assert_eq!(decision.tiling().err(), Some(Error::Untileable(room)));
        assert!(marked(&decision).into_iter().eq(drawn_cells(&draw(side, side, |_| true))));
        assert_eq!(decision.counter().unwrap().memory(), 0);
        assert_eq!(count(&decision), "0");
    }
}

#[test]
fn rooms_that_fail_only_together_are_marked_together() {
    // The rooms at the ends have 144 cells, so their doors take two from each neighbour. Those
    // have 144 too, so the next doors must take one more, or four.
    let drawing = row_of_rooms(4, 12);
    let decision = decide(&drawing, STEPS);
    let Err(Error::Untileable(Obstacle::Rooms { rooms: 2, .. })) = decision.tiling() else {
        panic!("{:?}", decision.tiling().err())
    };
    assert_eq!(marked(&decision).len(), 2 * 144);
    assert!(marked(&decision).iter().all(|cell| cell.1 % 13 != 0));
}

#[test]
fn each_plain_obstacle_has_its_cells_in_the_users_coordinates() {
    let framed = draw(7, 7, |(row, column)| {
        (2..=6).contains(&row) && (2..=6).contains(&column) && (row, column) != (3, 3)
    });
    for (drawing, cells) in [
        ("##.\n#.#", &[][..]),
        ("##.##\n#..##\n.##..", &[(1, 4), (1, 5), (2, 4), (2, 5)]),
        ("#####\n#....", &[(1, 3)]),
        ("....\n.###\n.###\n.###", &[]),
        ("##\n#.", &[]),
        (&framed, &[(3, 3)]),
    ] {
        assert_eq!(marked(&decide(drawing, STEPS)), cells, "{drawing}");
    }
}
