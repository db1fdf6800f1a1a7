//! Asks the SAT solver to cover the passages, so that every room keeps a multiple of 3 cells. A
//! *room* is a wide area of the region, and a *passage* is a narrow one that connects rooms
//! (`zones.rs`). A room's *doors* are the passages next to it. A *step* is the unit of work that a
//! `Budget` counts, about a microsecond.
//!
//! A *zone* is a room or a passage. In any tiling, the pieces that lie wholly in a zone cover a
//! multiple of 3 of its cells. The rest of its area is taken by pieces that cross its edge, and all
//! of those touch a passage. So the pieces of any tiling satisfy this formula, and if the formula
//! is unsatisfiable, there is no tiling. The formula's size depends on the passages, and not on the
//! rooms.

use std::collections::{BTreeMap, BTreeSet};

use batsat::Lit;

use super::cover::{self, Formula, Outcome};
use super::greedy::PATIENCE;
use super::zones::{Zone, Zones};
use crate::tromino::Error;
use crate::tromino::region::budget::Budget;
use crate::tromino::region::mask::{Index, Mask};

/// The solver gives up on a formula after `PATIENCE` steps plus this many for each cell. That lets
/// it set every variable a few times.
const STEPS_PER_CELL: u64 = 20;
/// The most ways to cover a room's doors that are enumerated for the message that explains why
/// there is no tiling.
const MOST_WAYS: usize = 200;

/// A piece that would cross a zone's edge.
#[derive(Clone, Copy)]
struct Crossing {
    passage: Zone,
    choice: Lit,
    /// How many cells it takes from the zone.
    cells: u32,
}

struct Room {
    crossings: Vec<Crossing>,
    /// This literal is true if the chosen crossings leave a multiple of 3 cells in the room. It is
    /// passed to the solver as an assumption, so that an unsatisfiable core names the rooms at
    /// fault.
    is_balanced: Lit,
}

pub struct Doors<'a> {
    formula: Formula<'a>,
    budget: &'a Budget<'a>,
    rooms: BTreeMap<Zone, Room>,
    step_limit: u64,
}

impl<'a> Doors<'a> {
    /// Builds the formula for covering the `needed` cells. They must include all cells of the
    /// passages, and may include others.
    pub fn new(
        mask: &Mask,
        zones: &Zones,
        needed: &BTreeSet<Index>,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Error> {
        // The clauses that add up a passage's pieces modulo 3 take up to twice as much memory as
        // the clauses that cover it.
        cover::check_memory(needed.len() + 2 * zones.passages.len(), budget)?;
        let mut formula = Formula::new(mask, needed, |it| mask.has(it), budget);
        let mut crossings: BTreeMap<Zone, Vec<Crossing>> = BTreeMap::new();
        for &(placement, choice) in formula.choices() {
            let mut touched = mask.cells_of(placement).map(|index| zones.at(index));
            touched.sort_unstable();
            for same in touched.chunk_by(Zone::eq).filter(|it| it.len() < 3) {
                let crossing = Crossing { passage: touched[2], choice, cells: same.len() as u32 };
                crossings.entry(same[0]).or_default().push(crossing);
            }
        }
        let mut rooms = BTreeMap::new();
        for (zone, mut crossings) in crossings {
            // Add up the crossings one door at a time, so that the partial sums are totals over
            // whole doors.
            crossings.sort_by_key(|it| it.passage);
            let is_balanced = sum_modulo_3(&mut formula, &crossings)[zones.area(zone) as usize % 3];
            if zones.is_passage(zone) {
                // Covering the passage already implies this, but the solver would be slow to derive
                // it.
                formula.add_clause([is_balanced]);
            } else {
                rooms.insert(zone, Room { crossings, is_balanced });
            }
        }
        let step_limit = PATIENCE + STEPS_PER_CELL * needed.len() as u64;
        Ok(Self { formula, budget, rooms, step_limit })
    }

    pub fn solve(&mut self) -> Outcome {
        let balanced: Vec<Lit> = self.rooms.values().map(|room| room.is_balanced).collect();
        self.formula.solve(&balanced, self.step_limit)
    }

    /// Finds rooms that cannot all keep a multiple of 3 cells, after [`solve`](Self::solve) has
    /// proved the formula impossible. It returns a single room if it finds one that fails alone,
    /// and no rooms if the needed cells cannot be covered at all.
    pub fn rooms_at_fault(&mut self) -> Vec<Zone> {
        let rooms = self.rooms.iter().map(|(&zone, room)| (zone, room.is_balanced));
        let (core, others): (Vec<_>, Vec<_>) = rooms.partition(|it| self.formula.is_in_core(it.1));
        let end = self.budget.left().saturating_sub(self.step_limit);
        let mut fails = |balanced: &[Lit]| {
            let steps = self.budget.left().saturating_sub(end);
            steps > 0 && matches!(self.formula.solve(balanced, steps), Outcome::Impossible)
        };
        if fails(&[]) {
            return Vec::new();
        }
        match core.iter().chain(&others).find(|it| fails(&[it.1])) {
            Some(single) => vec![single.0],
            None => core.iter().map(|it| it.0).collect(),
        }
    }

    /// The number of a room's doors, and each number of the room's cells that the pieces in those
    /// doors can cover, in rising order. Returns `None` if there are too many ways to enumerate.
    pub fn taken_from(mut self, room: Zone) -> Option<(u64, Vec<u64>)> {
        let crossings = self.rooms.remove(&room)?.crossings;
        let doors = crossings.chunk_by(|one, other| one.passage == other.passage).count();
        let (mut taken, end) =
            (BTreeSet::new(), self.budget.left().saturating_sub(self.step_limit));
        for _ in 0..MOST_WAYS {
            match self.formula.solve(&[], self.budget.left().saturating_sub(end)) {
                Outcome::Covered(_) => {}
                Outcome::Impossible => return Some((doors as u64, Vec::from_iter(taken))),
                Outcome::GaveUp => break,
            }
            let is_used = |it: &Crossing| self.formula.holds(it.choice);
            let cells: u32 = crossings.iter().filter(|it| is_used(it)).map(|it| it.cells).sum();
            taken.insert(u64::from(cells));
            let another_way: Vec<Lit> =
                crossings.iter().map(|it| it.choice ^ is_used(it)).collect();
            self.formula.add_clause(another_way);
        }
        None
    }
}

/// Adds clauses that count, modulo 3, the cells that the chosen crossings take. Returns three
/// literals, of which the one at index `r` is true if the remainder is `r`.
fn sum_modulo_3(formula: &mut Formula<'_>, crossings: &[Crossing]) -> [Lit; 3] {
    let one_of_three = |formula: &mut Formula<'_>| {
        let sum = [(); 3].map(|()| formula.new_variable());
        formula.add_clause(sum);
        (0..3).for_each(|it| formula.add_clause([!sum[it], !sum[(it + 1) % 3]]));
        sum
    };
    let zero = one_of_three(formula);
    formula.add_clause([zero[0]]);
    crossings.iter().fold(zero, |before, &Crossing { choice, cells, .. }| {
        let after = one_of_three(formula);
        for sum in 0..3 {
            formula.add_clause([!before[sum], choice, after[sum]]);
            formula.add_clause([!before[sum], !choice, after[(sum + cells as usize) % 3]]);
        }
        after
    })
}
