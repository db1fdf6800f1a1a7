//! The elimination that keeps one way to reach each key, and traces a cover back.

use std::mem::take;

use oorandom::Rand32;

use super::Elimination;
use super::order::Join;
use super::problem::Variable;
use super::table::{Key, Matcher, Table, TableBuilder};
use crate::memory::OutOfMemory;
use crate::tromino::region::budget::Budget;
use crate::tromino::region::mask::{Index, Placement};

/// The most entries in a table, for a first try and a second. Where covers are plentiful, a sample
/// of each table finds one. The second is enough for every entry of a cut through 20 doors.
const CAPACITIES: [usize; 2] = [1 << 10, 1 << 20];
/// The most entries in all the tables together. Each is kept in 8 bytes.
const MOST_ENTRIES: u64 = 1 << 25;
/// Looking up or adding an entry takes about 40 ns.
const ENTRIES_PER_STEP: usize = 24;

pub enum Finding {
    Covered(Vec<Placement>),
    /// No pieces cover these cells and leave a multiple of 3 in the rooms of these numbers.
    Impossible {
        cells: Vec<Index>,
        rooms: Vec<u32>,
    },
    GaveUp,
}

/// An entry comes from these places in the tables of its join's two nodes.
type Source = [u32; 2];

impl Elimination {
    pub fn cover(&self, budget: &Budget<'_>) -> Result<Finding, OutOfMemory> {
        let [sample, most] = CAPACITIES.map(|capacity| self.affordable(capacity));
        let finding = self.cover_within(sample, budget)?;
        // Real tables have a third of the bound or less. Far past that, a larger sample is no use.
        let may_fit = self.joins.iter().all(|join| join.entries <= 64 * most as u64);
        match finding {
            Finding::GaveUp if may_fit => self.cover_within(most, budget),
            _ => Ok(finding),
        }
    }

    /// Halves a table's capacity until all the tables are sure to fit.
    fn affordable(&self, mut capacity: usize) -> usize {
        let total = |most| self.joins.iter().map(|it| it.entries.min(most)).sum::<u64>();
        while total(capacity as u64) > MOST_ENTRIES {
            capacity /= 2;
        }
        capacity
    }

    /// A full table drops its other entries. A cover is then still a cover, but an empty table
    /// that was made from a full one proves nothing.
    fn cover_within(&self, capacity: usize, budget: &Budget<'_>) -> Result<Finding, OutOfMemory> {
        let squares = self.problem.squares.len();
        let mut tables: Vec<Table<Source>> = Vec::with_capacity(self.joins.len());
        let mut is_sample = vec![false; squares];
        for join in &self.joins {
            let keys = join.nodes.map(|node| match node.checked_sub(squares) {
                Some(number) => take(&mut tables[number].keys),
                None => self.square_keys(node),
            });
            let Some(mut table) = self.join_keys(join, &keys, capacity, budget)? else {
                return Ok(Finding::GaveUp);
            };
            let (node, is_full) = (is_sample.len(), table.keys.len() == capacity);
            is_sample.push(is_full || join.nodes.iter().any(|&node| is_sample[node]));
            if table.keys.is_empty() {
                return Ok(if is_sample[node] { Finding::GaveUp } else { self.blame(node) });
            }
            if is_full {
                shuffle(&mut table);
            }
            table.values.shrink_to_fit();
            tables.push(table);
        }
        Ok(Finding::Covered(self.trace(&tables)))
    }

    /// `None` if the steps run out.
    fn join_keys(
        &self,
        join: &Join,
        keys: &[Vec<Key>; 2],
        capacity: usize,
        budget: &Budget<'_>,
    ) -> Result<Option<Table<Source>>, OutOfMemory> {
        let larger = usize::from(keys[1].len() > keys[0].len());
        let matcher = Matcher::new(self, join, &keys[1 - larger])?;
        let (mut builder, mut work) = (TableBuilder::new(), ENTRIES_PER_STEP);
        for (&key, place) in keys[larger].iter().zip(0..) {
            for (partner, joined) in matcher.partners(key) {
                let source = if larger == 0 { [place, partner] } else { [partner, place] };
                builder.entry(joined, source)?;
                if builder.table.keys.len() == capacity {
                    return Ok(Some(builder.table));
                }
                work += 1;
            }
            work += 1;
            if work >= ENTRIES_PER_STEP && !budget.spend((work / ENTRIES_PER_STEP) as u64) {
                return Ok(None);
            }
            work %= ENTRIES_PER_STEP;
        }
        Ok(Some(builder.table))
    }

    /// The pieces behind the last table's only entry.
    fn trace(&self, tables: &[Table<Source>]) -> Vec<Placement> {
        let squares = &self.problem.squares;
        let (mut placements, mut stack) = (Vec::new(), vec![(squares.len() + tables.len() - 1, 0)]);
        while let Some((node, place)) = stack.pop() {
            match self.join_of(node) {
                Some(join) => {
                    let source = tables[node - squares.len()].values[place as usize];
                    stack.extend(join.nodes.into_iter().zip(source));
                }
                None => placements.extend(squares[node].get(place as usize).map(|it| it.placement)),
            }
        }
        placements
    }

    /// What is closed in a node whose table is empty, from its last join down.
    fn blame(&self, node: usize) -> Finding {
        let (mut cells, mut rooms, mut stack) = (Vec::new(), Vec::new(), vec![node]);
        while let Some(node) = stack.pop() {
            let Some(join) = self.join_of(node) else { continue };
            stack.extend(join.nodes);
            for &variable in &join.closed {
                match self.problem.variables[variable] {
                    Variable::Needed(index) => cells.push(index),
                    Variable::Room(room) => rooms.push(room.number),
                    Variable::Optional(_) => {}
                }
            }
        }
        Finding::Impossible { cells, rooms }
    }
}

/// So that the entries that the next join reaches before it is full are a fair sample. The seed is
/// fixed.
fn shuffle(table: &mut Table<Source>) {
    let mut random = Rand32::new(0);
    for place in 1..table.keys.len() {
        let other = random.rand_range(0..place as u32 + 1) as usize;
        table.keys.swap(place, other);
        table.values.swap(place, other);
    }
}
