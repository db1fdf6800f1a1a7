//! The tables of an elimination, and how the entries of two tables are paired when they are joined.
//!
//! The elimination is the dynamic programming that `mod.rs` describes. A *node* is a set of 2×2
//! squares that each hold one piece or none, and a *join* merges two nodes. A *variable* is a sum
//! that the pieces add to, for one cell or for one *room*, which is an area that must keep a
//! multiple of 3 cells. A variable is *open* in a node if squares outside the node also add to it.
//! A node's *table* has a *key* for each combination of values that its open variables can take.
//!
//! A key holds the value of each variable in a *slot*, which is a bit position. A variable keeps
//! the same slot in every key, from its squares up to the join that closes it (completes its sum),
//! and no two variables of a join share a slot. So joining two keys is one addition, slot by slot.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::Elimination;
use super::order::Join;
use super::problem::{Problem, Variable};
use crate::memory::{OutOfMemory, grow, with_capacity};

/// The most variables in a join.
pub const SLOTS: usize = u64::BITS as usize;

/// A number modulo 3 for each of 64 slots. It is stored as two bit sets: the slots that hold 1, and
/// the slots that hold 2.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    ones: u64,
    twos: u64,
}

impl Key {
    fn one_at(slot: u8) -> Self {
        Self { ones: 1 << slot, twos: 0 }
    }

    fn plus(self, other: Self) -> Self {
        let [zeros, other_zeros] = [self, other].map(|it| !(it.ones | it.twos));
        Self {
            ones: self.ones & other_zeros | zeros & other.ones | self.twos & other.twos,
            twos: self.twos & other_zeros | zeros & other.twos | self.ones & other.ones,
        }
    }

    fn minus(self, other: Self) -> Self {
        self.plus(Self { ones: other.twos, twos: other.ones })
    }

    fn only(self, slots: u64) -> Self {
        Self { ones: self.ones & slots, twos: self.twos & slots }
    }
}

/// From the last join down, gives each variable a slot that is free in the join that closes it.
pub fn assign_slots(problem: &Problem, joins: &[Join]) -> Vec<u8> {
    let mut slots = vec![0; problem.variables.len()];
    for join in joins.iter().rev() {
        let mut taken = join.open.iter().fold(0_u64, |taken, &it| taken | 1 << slots[it]);
        for &variable in &join.closed {
            slots[variable] = taken.trailing_ones() as u8;
            taken |= 1 << slots[variable];
        }
    }
    slots
}

impl Elimination {
    /// The keys of a square's table: one for each piece that it may hold, in order, and then one
    /// for holding no piece.
    pub(super) fn square_keys(&self, square: usize) -> Vec<Key> {
        let add = |key: Key, &variable: &usize| key.plus(Key::one_at(self.slots[variable]));
        let choices = self.problem.squares[square].choices.iter();
        let keys = choices.map(|choice| choice.variables.iter().fold(Key::default(), add));
        keys.chain([Key::default()]).collect()
    }
}

/// Finds the entries of one table that go with an entry of the other.
pub struct Matcher {
    /// The bit set of the slots whose variables are cells and not rooms.
    cells: u64,
    /// The slots of the variables that stay open after the join.
    open: u64,
    /// The slots of the variables that the join closes and that have one required value.
    fixed: u64,
    /// The required values of the `fixed` slots.
    goal: Key,
    /// Each key with its index in its table, sorted by the values of the `fixed` slots.
    entries: Vec<(Key, u32)>,
}

impl Matcher {
    pub fn new(elimination: &Elimination, join: &Join, keys: &[Key]) -> Result<Self, OutOfMemory> {
        let Elimination { problem, slots, .. } = elimination;
        let bit = |&variable: &usize| 1_u64 << slots[variable];
        let all = join.open.iter().chain(&join.closed);
        let cells = all.filter(|&&it| !problem.is_room(it)).map(bit).sum();
        let (mut fixed, mut goal) = (0, Key::default());
        for variable in &join.closed {
            let sum = match problem.variables[*variable] {
                Variable::Needed(_) => 1,
                Variable::Room(room) => room.area % 3,
                Variable::Optional(_) => continue,
            };
            fixed |= bit(variable);
            goal = (0..sum).fold(goal, |goal, _| goal.plus(Key::one_at(slots[*variable])));
        }
        let mut entries = with_capacity(keys.len())?;
        entries.extend(keys.iter().copied().zip(0..));
        entries.sort_unstable_by_key(|&(key, place)| (key.only(fixed), place));
        Ok(Self { cells, open: join.open.iter().map(bit).sum(), fixed, goal, entries })
    }

    /// Lists the entries that can be paired with `key`: the two together give each fixed slot its
    /// required value, and cover no cell twice. Each item is the entry's index and the joined key.
    #[inline]
    pub fn partners(&self, key: Key) -> impl Iterator<Item = (u32, Key)> {
        let wanted = self.goal.minus(key).only(self.fixed);
        let first = self.entries.partition_point(|it| it.0.only(self.fixed) < wanted);
        self.entries[first..]
            .iter()
            .take_while(move |it| it.0.only(self.fixed) == wanted)
            .filter(move |it| it.0.ones & key.ones & self.cells == 0)
            .map(move |&(other, place)| (place, key.plus(other).only(self.open)))
    }
}

/// The table of one node, with a value for each key, in order of insertion.
pub struct NodeTable<V> {
    pub keys: Vec<Key>,
    pub values: Vec<V>,
}

pub struct NodeTableBuilder<V> {
    pub table: NodeTable<V>,
    places: HashMap<Key, u32, BuildHasherDefault<KeyHasher>>,
}

impl<V: Clone> NodeTableBuilder<V> {
    pub fn new() -> Self {
        Self {
            table: NodeTable { keys: Vec::new(), values: Vec::new() },
            places: HashMap::default(),
        }
    }

    /// The value of a key. If the key is new, it is inserted with the value `first`.
    #[inline]
    pub fn entry(&mut self, key: Key, first: V) -> Result<&mut V, OutOfMemory> {
        let NodeTable { keys, values } = &mut self.table;
        let length = keys.len();
        self.places.try_reserve(1).map_err(|_| OutOfMemory::of::<(Key, u32)>(2 * length))?;
        let place = *self.places.entry(key).or_insert(length as u32) as usize;
        if place == length {
            grow(keys, length + 1, key)?;
            grow(values, length + 1, first)?;
        }
        Ok(&mut values[place])
    }
}

/// A multiplicative hash. The standard library's hasher would take longer than all the rest of a
/// join.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, word: u64) {
        let product = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = product ^ product >> 32;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
