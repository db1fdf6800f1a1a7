//! Counts the ways to cover a set of cells with pieces, and estimates the time and memory for that.
//!
//! The method is the *elimination* that `mod.rs` describes. A *node* is a set of 2×2 squares that
//! each hold one piece or none. Its *table* has an entry for each set of cells on its boundary that
//! its pieces can cover, with the number of ways to do so. A *join* merges two nodes by pairing the
//! entries of their tables, and the last join's table holds the total.

use num_bigint::BigUint;

use super::Elimination;
use super::table::{Matcher, NodeTable, NodeTableBuilder};
use crate::memory;
use crate::progress::Progress;
use crate::tromino::Error;

/// The bytes to allow for one entry of a table: its key and its count, its slots in a hash map and
/// in a [`Matcher`], and spare capacity.
const BYTES_PER_ENTRY: u64 = 192;
/// The cost of one of the pairs of entries that `Join::pairs` allows for, not counting the
/// multiplication. `Join::pairs` is an upper bound, and most of those pairs never arise. The unit
/// is one update of the table in the row-by-row sweep (`../sweep/`), which is the other counting
/// method.
const UPDATES_PER_PAIR: u64 = 10;
/// A join reports its progress each time that it has handled this many entries.
const ENTRIES_PER_REPORT: usize = 256;

impl Elimination {
    /// An upper bound on the bytes that [`count`](Self::count) takes, or `u64::MAX` if that
    /// overflows.
    pub fn memory(&self) -> u64 {
        let words = self.words();
        let bytes = |node: usize| {
            let entries = self.join_of(node).map_or(0, |join| join.entries);
            // A `BigUint` may have capacity for twice its length, so allow 16 bytes a word.
            u128::from(entries) * u128::from(BYTES_PER_ENTRY + 16 * words[node])
        };
        let (mut held, mut most) = (0, 0);
        for (join, node) in self.joins.iter().zip(self.problem.squares.len()..) {
            held += bytes(node);
            most = held.max(most);
            held -= join.nodes.map(bytes).iter().sum::<u128>();
        }
        u64::try_from(most).unwrap_or(u64::MAX)
    }

    /// An estimate of the work that [`count`](Self::count) takes, in the unit of
    /// `UPDATES_PER_PAIR`.
    pub fn work(&self) -> u64 {
        self.work_of_joins().into_iter().fold(0, u64::saturating_add)
    }

    /// The number of ways to cover the cells with pieces that do not overlap.
    pub fn count(&self, progress: &mut Progress<'_>) -> Result<BigUint, Error> {
        // A `BigUint` aborts the process if an allocation fails, so check the memory first.
        memory::check_available(usize::try_from(self.memory()).unwrap_or(usize::MAX))?;
        let (all, mut done) = (self.work() as f64, 0.0);
        let mut tables: Vec<Option<NodeTable<BigUint>>> = Vec::new();
        for (join, work) in self.joins.iter().zip(self.work_of_joins()) {
            let mut pair = join.nodes.map(|node| self.take_table(node, &mut tables));
            pair.sort_by_key(|table| table.keys.len());
            let [smaller, larger] = pair;
            let matcher = Matcher::new(self, join, &smaller.keys)?;
            let mut builder = NodeTableBuilder::new();
            for (place, (&key, ways)) in larger.keys.iter().zip(&larger.values).enumerate() {
                if place.is_multiple_of(ENTRIES_PER_REPORT) {
                    progress((done + work as f64 * place as f64 / larger.keys.len() as f64) / all)?;
                }
                for (partner, joined) in matcher.partners(key) {
                    *builder.entry(joined, BigUint::ZERO)? +=
                        ways * &smaller.values[partner as usize];
                }
            }
            tables.push(Some(builder.table));
            done += work as f64;
        }
        progress(1.0)?;
        Ok(tables.pop().flatten().and_then(|mut last| last.values.pop()).unwrap_or_default())
    }

    fn take_table(
        &self,
        node: usize,
        tables: &mut [Option<NodeTable<BigUint>>],
    ) -> NodeTable<BigUint> {
        match node.checked_sub(self.problem.squares.len()) {
            Some(number) => tables[number].take().expect("a node is joined once"),
            None => {
                let keys = self.square_keys(node);
                NodeTable { values: vec![BigUint::from(1_u8); keys.len()], keys }
            }
        }
    }

    fn work_of_joins(&self) -> Vec<u64> {
        let words = self.words();
        let work = self.joins.iter().map(|join| {
            let products = words[join.nodes[0]] * words[join.nodes[1]];
            join.pairs.saturating_mul(UPDATES_PER_PAIR + products / 8)
        });
        work.collect()
    }

    /// For each node, an upper bound on the 64-bit words in any count in its table. The first free
    /// cell can be covered in at most four ways, so n cells have at most 4^(n/3) tilings.
    fn words(&self) -> Vec<u64> {
        let mut closed = vec![0; self.problem.squares.len()];
        let mut words = vec![1; closed.len()];
        for join in &self.joins {
            let cells = join.closed.len() + closed[join.nodes[0]] + closed[join.nodes[1]];
            closed.push(cells);
            words.push(2 * (cells + join.open.len()) as u64 / 3 / 64 + 1);
        }
        words
    }
}
