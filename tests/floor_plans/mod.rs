//! Seeded floor plans, for the tests and the benchmark: 2 to 12 rooms of side 4 to 60, joined in a
//! row, a tree or a ring by doors and corridors one to three cells wide. `shapes` has other regions.

pub mod shapes;

use std::ops::Range;

use fastrand::Rng;

/// A room's row and column in the lattice of rooms.
type Slot = [usize; 2];
/// Some rows and some columns.
type Rectangle = [Range<usize>; 2];

/// A drawing whose area is a multiple of 3. The seeds take rows, trees and rings in turn.
pub fn floor_plan(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    // Half of the plans are small enough for an oracle to have a chance.
    let longest_side = [6, 10, 30, 60][(seed / 3 % 4) as usize];
    loop {
        let (slots, links) = [row, tree, ring][(seed % 3) as usize](&mut random);
        let drawing = draw(&furnish(&slots, &links, longest_side, &mut random));
        if drawing.matches('#').count().is_multiple_of(3) {
            return drawing;
        }
    }
}

/// The rooms' slots, and the pairs of rooms that are joined.
type Graph = (Vec<Slot>, Vec<[usize; 2]>);

fn row(random: &mut Rng) -> Graph {
    let rooms = random.usize(2..=12);
    ((0..rooms).map(|it| [0, it]).collect(), (1..rooms).map(|it| [it - 1, it]).collect())
}

fn tree(random: &mut Rng) -> Graph {
    let (rooms, mut slots, mut links) =
        (random.usize(3..=12), vec![[0, random.usize(..4)]], vec![]);
    while slots.len() < rooms {
        let (parent, slot) = (random.usize(..slots.len()), [random.usize(..4), random.usize(..4)]);
        let distance = slots[parent][0].abs_diff(slot[0]) + slots[parent][1].abs_diff(slot[1]);
        if distance == 1 && !slots.contains(&slot) {
            links.push([parent, slots.len()]);
            slots.push(slot);
        }
    }
    (slots, links)
}

fn ring(random: &mut Rng) -> Graph {
    let down = random.usize(1..=3);
    let across = random.usize(1..=6 - down);
    let slots: Vec<Slot> = ((0..across).map(|it| [0, it]))
        .chain((0..down).map(|it| [it, across]))
        .chain((0..across).map(|it| [down, across - it]))
        .chain((0..down).map(|it| [down - it, 0]))
        .collect();
    let links = (0..slots.len()).map(|it| [it, (it + 1) % slots.len()]).collect();
    (slots, links)
}

/// The rooms and their passages.
fn furnish(
    slots: &[Slot],
    links: &[[usize; 2]],
    longest_side: usize,
    random: &mut Rng,
) -> Vec<Rectangle> {
    // The rooms of one row or column of the lattice all contain its four `shared` lines.
    let bands = [(); 2].map(|()| {
        let mut start = 0;
        [(); 12].map(|()| {
            let whole = start..start + random.usize(4..=longest_side);
            start = whole.end + if random.u8(..4) > 0 { 1 } else { random.usize(2..=9) };
            (random.usize(whole.start..=whole.end - 4), whole)
        })
    });
    let mut shapes: Vec<Rectangle> = Vec::new();
    for slot in slots {
        shapes.push([0, 1].map(|axis| {
            let (shared, whole) = bands[axis][slot[axis]].clone();
            match random.u8(..6) {
                0 => random.usize(whole.start..=shared)..whole.end,
                1 => whole.start..random.usize(shared + 4..=whole.end),
                _ => whole,
            }
        }));
    }
    // Narrow doors are the ones that rule tilings out, so some plans have no others.
    let widest = random.usize(1..=3);
    for &[one, other] in links {
        let along = usize::from(slots[one][0] == slots[other][0]);
        let [facing, gap] = [1 - along, along].map(|axis| {
            let (one, other) = (&shapes[one][axis], &shapes[other][axis]);
            let [start, end] = [one.start.max(other.start), one.end.min(other.end)];
            start.min(end)..start.max(end)
        });
        for _ in 0..if random.u8(..8) == 0 { 2 } else { 1 } {
            // No piece covers the middle of a longer passage that is one cell wide.
            let width = if gap.len() > 2 { random.usize(2..=3) } else { random.usize(1..=widest) };
            let start = random.usize(facing.start..=facing.end - width);
            let mut passage = [start..start + width, gap.clone()];
            passage.rotate_left(1 - along);
            shapes.push(passage);
        }
    }
    shapes
}

fn draw(shapes: &[Rectangle]) -> String {
    let [rows, columns] = [0, 1].map(|axis| shapes.iter().map(|it| it[axis].end).max().unwrap());
    let mut lines = vec![vec!['.'; columns]; rows];
    for [rows, columns] in shapes {
        lines[rows.clone()].iter_mut().for_each(|line| line[columns.clone()].fill('#'));
    }
    lines.iter().flat_map(|line| line.iter().chain(&['\n'])).collect()
}
