//! Finds one *cover*: a set of pieces that cover the needed cells without overlap, and leave a
//! multiple of 3 cells in each room. A *room* is an area that is tiled separately later, and a
//! *door* is a narrow passage between rooms.
//!
//! The method is the *elimination* that `mod.rs` describes. A *node* is a set of 2×2 squares that
//! each hold one piece or none. Its *table* has an entry, identified by a *key*, for each state in
//! which its pieces can leave its boundary. A *join* merges two nodes by pairing the entries of
//! their tables, and a *plan* is an order of joins. Each entry remembers one pair of entries that
//! produced it, and following those back from the last table gives the pieces.
//!
//! A *step* is the unit of work that a `Budget` counts, about a microsecond.

use std::mem::take;

use oorandom::Rand32;

use super::Elimination;
use super::order::Join;
use super::problem::Variable;
use super::table::{Key, Matcher, NodeTable, NodeTableBuilder};
use crate::memory::OutOfMemory;
use crate::tromino::region::budget::Budget;
use crate::tromino::region::mask::{Index, Placement};

/// The number of entries to keep in each table on a first try. Where there are many covers, a
/// sample of this size is enough to find one.
const SAMPLE: usize = 1 << 10;
/// The number of entries to keep on a second try. Half of the grids of 16×16 rooms with random
/// areas need more than `SAMPLE`.
const LARGE_SAMPLE: usize = 1 << 12;
/// The most entries in a table. That is enough for a node whose boundary crosses 20 doors, and
/// takes about 60 MB.
const CAPACITY: usize = 1 << 20;
/// A table is built up to about this many times the sample's size before the sample is drawn.
const OVERSAMPLING: usize = 16;
/// The most entries in all the tables together. Each entry keeps an 8-byte `BackPointer` to the
/// end.
const MOST_ENTRIES: u64 = 1 << 25;
/// How many entries are looked up or added in one step of the budget. Each takes about 60 ns.
const ENTRIES_PER_STEP: usize = 16;

pub enum Finding {
    Covered(Vec<Placement>),
    /// No set of pieces covers all of `cells` and also leaves a multiple of 3 cells in each room
    /// whose number is in `rooms`.
    Impossible {
        cells: Vec<Index>,
        rooms: Vec<u32>,
    },
    GaveUp,
}

/// The indices of the two entries that produced an entry, one in each of the two tables that were
/// joined.
type BackPointer = [u32; 2];

/// Looks for a cover. It tries each of a problem's [plans](Elimination::plans) while keeping only a
/// sample of each table. If that settles nothing, and the cheapest plan's complete tables may fit
/// within `CAPACITY`, it tries that plan once more with complete tables.
pub fn cover(plans: &[Elimination], budget: &Budget<'_>) -> Result<Finding, OutOfMemory> {
    let Some((cheapest, others)) = plans.split_first() else { return Ok(Finding::GaveUp) };
    // A real table has at most a third of the entries that its bound allows, and often far fewer,
    // so a bound that is well above the capacity is still worth a try.
    let may_fit = cheapest.joins.iter().all(|join| join.entries <= 16 * CAPACITY as u64);
    let tries = [(cheapest, SAMPLE), (cheapest, LARGE_SAMPLE)].into_iter();
    let tries = tries.chain(others.iter().map(|plan| (plan, SAMPLE)));
    for (plan, kept) in tries.chain(may_fit.then_some((cheapest, CAPACITY))) {
        let kept = plan.affordable(kept);
        match plan.cover_keeping(kept, &budget.holding(plan.bytes_keeping(kept))?)? {
            Finding::GaveUp => {}
            finding => return Ok(finding),
        }
    }
    Ok(Finding::GaveUp)
}

impl Elimination {
    /// Halves `capacity`, the entries kept in each table, until all the tables together are sure to
    /// have at most `MOST_ENTRIES` entries.
    fn affordable(&self, mut capacity: usize) -> usize {
        while self.total_entries(capacity) > MOST_ENTRIES {
            capacity /= 2;
        }
        capacity
    }

    fn total_entries(&self, kept: usize) -> u64 {
        self.joins.iter().map(|it| it.entries.min(kept as u64)).sum()
    }

    /// About the most bytes that [`cover_keeping`](Self::cover_keeping) takes, with its plans.
    fn bytes_keeping(&self, kept: usize) -> usize {
        const BYTES_PER_BUILT_ENTRY: usize = 128;
        let largest = self.joins.iter().map(|it| it.entries).max().unwrap_or(0);
        let built = largest.min(CAPACITY.min(OVERSAMPLING * kept) as u64) as usize;
        super::planning_bytes(self.problem.squares.len())
            + size_of::<BackPointer>() * self.total_entries(kept) as usize
            + BYTES_PER_BUILT_ENTRY * built
    }

    /// Runs the elimination, and cuts any table of more than `kept` entries down to a random
    /// sample. A cover that is found this way is still valid, but an empty table proves nothing if
    /// it was made from a sample.
    fn cover_keeping(&self, kept: usize, budget: &Budget<'_>) -> Result<Finding, OutOfMemory> {
        let capacity = CAPACITY.min(OVERSAMPLING * kept) + 1;
        let squares = self.problem.squares.len();
        let mut tables: Vec<NodeTable<BackPointer>> = Vec::with_capacity(self.joins.len());
        let mut is_sample = vec![false; squares];
        for join in &self.joins {
            let keys = join.nodes.map(|node| match node.checked_sub(squares) {
                Some(number) => take(&mut tables[number].keys),
                None => self.square_keys(node),
            });
            let Some(mut table) = self.join_keys(join, &keys, capacity, budget)? else {
                return Ok(Finding::GaveUp);
            };
            let (node, is_cut) = (is_sample.len(), table.keys.len() > kept);
            is_sample.push(is_cut || join.nodes.iter().any(|&node| is_sample[node]));
            if table.keys.is_empty() {
                return Ok(if is_sample[node] { Finding::GaveUp } else { self.blame(node) });
            }
            if is_cut {
                keep_sample(&mut table, kept);
            }
            table.values.shrink_to_fit();
            tables.push(table);
        }
        Ok(Finding::Covered(self.trace(&tables)))
    }

    /// Builds the table that `join` makes, from the `keys` of its two nodes' tables. It stops early
    /// when the new table has `capacity` entries. Returns `None` if `budget` runs out of steps.
    fn join_keys(
        &self,
        join: &Join,
        keys: &[Vec<Key>; 2],
        capacity: usize,
        budget: &Budget<'_>,
    ) -> Result<Option<NodeTable<BackPointer>>, OutOfMemory> {
        let larger = usize::from(keys[1].len() > keys[0].len());
        let matcher = Matcher::new(self, join, &keys[1 - larger])?;
        let (mut builder, mut work) = (NodeTableBuilder::new(), ENTRIES_PER_STEP);
        for (&key, place) in keys[larger].iter().zip(0..) {
            for (partner, joined) in matcher.partners(key) {
                let back_pointer = if larger == 0 { [place, partner] } else { [partner, place] };
                builder.entry(joined, back_pointer)?;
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

    /// Follows the back pointers from the last table's only entry, and returns the chosen pieces.
    fn trace(&self, tables: &[NodeTable<BackPointer>]) -> Vec<Placement> {
        let squares = &self.problem.squares;
        let (mut placements, mut stack) = (Vec::new(), vec![(squares.len() + tables.len() - 1, 0)]);
        while let Some((node, place)) = stack.pop() {
            match self.join_of(node) {
                Some(join) => {
                    let back_pointer = tables[node - squares.len()].values[place as usize];
                    stack.extend(join.nodes.into_iter().zip(back_pointer));
                }
                None => placements
                    .extend(squares[node].choices.get(place as usize).map(|it| it.placement)),
            }
        }
        placements
    }

    /// The proof of impossibility for a node whose table is empty. It lists the needed cells and
    /// the rooms that no square outside the node can affect, starting with those that the node's
    /// own join completed.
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

/// Keeps a uniform random sample of `kept` entries. The seed is fixed, so the result is repeatable.
fn keep_sample(table: &mut NodeTable<BackPointer>, kept: usize) {
    let mut random = Rand32::new(0);
    for place in 0..kept {
        let other = random.rand_range(place as u32..table.keys.len() as u32) as usize;
        table.keys.swap(place, other);
        table.values.swap(place, other);
    }
    table.keys.truncate(kept);
    table.keys.shrink_to_fit();
    table.values.truncate(kept);
}
