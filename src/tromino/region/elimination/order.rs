//! Chooses the order in which an elimination joins its nodes, without building any table. The
//! elimination is the dynamic programming that `mod.rs` describes.
//!
//! A *node* is a set of 2×2 squares, and a *join* merges two nodes. A *variable* is a sum that the
//! pieces in the squares add to, for one cell or for one *room*, which is a wide area between
//! narrow passages. A variable is *open* in a node if squares outside the node also add to it. A
//! node's *table* has an entry for each combination of values that its open variables can take. So
//! the table grows exponentially with them, and a good order keeps them few.
//!
//! A *step* is the unit of work that a `Budget` counts, about a microsecond.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::problem::{Problem, Room};
use super::table::SLOTS;
use crate::tromino::region::budget::Budget;

/// The time that it takes to choose one join, in steps of the budget.
const STEPS_PER_JOIN: u64 = 3;
/// The time that it takes to choose one join, in pairs of table entries that a join could try
/// instead. An order that averages at most this many pairs for each join is not worth improving.
const PAIRS_PER_JOIN: u64 = 1000;
/// For each of its variables, a node is compared with at most this many of the nodes that share the
/// variable. A cell is shared with at most three others, but a room may be shared with thousands.
const MOST_NEIGHBOURS: usize = 16;

#[derive(Debug)]
pub struct Join {
    pub nodes: [usize; 2],
    /// The variables that other nodes add to as well.
    pub open: Vec<usize>,
    /// The variables whose sums are complete here, and leave the table.
    pub closed: Vec<usize>,
    /// An upper bound on the entries in the table that this join makes.
    pub entries: u64,
    /// An upper bound on the pairs of entries that this join tries.
    pub pairs: u64,
}

/// Tries a few strategies, and returns the orders that they give, cheapest first. An order is left
/// out if one of its joins has too many variables. No more strategies are tried once an order is
/// cheap, and none succeeds once the steps have run out.
pub fn candidates(problem: &Problem, budget: &Budget<'_>) -> Vec<Vec<Join>> {
    let strategies: [fn(&mut Forest<'_>) -> Option<()>; 3] = [
        // This strategy suits corridors that branch.
        |forest| forest.join_smallest_first(Reach::Anywhere),
        // This strategy suits a grid of rooms.
        |forest| {
            forest.join_smallest_first(Reach::WithinRooms)?;
            forest.grow_one_node()
        },
        // This strategy suits a thick ring. There the two strategies above make nodes with ragged
        // boundaries, which have more open variables than the straight ones of `dissect`.
        |forest| {
            let mut squares = Vec::from_iter(0..forest.problem.squares.len() - 1);
            forest.dissect(&mut squares).map(drop)
        },
    ];
    let cost = |joins: &Vec<Join>| joins.iter().map(|it| it.pairs).fold(0, u64::saturating_add);
    let mut orders = Vec::new();
    for strategy in strategies {
        let mut forest = Forest::new(problem, budget);
        orders.extend(strategy(&mut forest).and_then(|()| forest.finish()));
        if orders.last().is_some_and(|it| cost(it) <= PAIRS_PER_JOIN * it.len() as u64) {
            break;
        }
    }
    orders.sort_by_cached_key(cost);
    orders
}

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Anywhere,
    /// Nodes are joined only if they are in the same room and share more than one cell, so that no
    /// join goes through a door that is one cell wide.
    WithinRooms,
}

/// The state of the nodes while an order is being built.
struct Forest<'a> {
    problem: &'a Problem,
    budget: &'a Budget<'a>,
    nodes: Vec<Node>,
    /// For each variable, the nodes in which it is open and that are not joined yet.
    holders: Vec<Vec<usize>>,
    joins: Vec<Join>,
}

struct Node {
    open: Vec<usize>,
    first_square: usize,
    is_joined: bool,
}

impl<'a> Forest<'a> {
    fn new(problem: &'a Problem, budget: &'a Budget<'a>) -> Self {
        let holders = vec![Vec::new(); problem.variables.len()];
        let mut forest = Self { problem, budget, nodes: Vec::new(), holders, joins: Vec::new() };
        for (number, square) in problem.squares.iter().enumerate() {
            let mut open =
                Vec::from_iter(square.choices.iter().flat_map(|it| &it.variables).copied());
            open.sort_unstable();
            open.dedup();
            forest.add(open, number);
        }
        forest
    }

    /// Keeps joining the two neighbours whose table would be smallest.
    fn join_smallest_first(&mut self, reach: Reach) -> Option<()> {
        let (mut queue, mut queued) = (BinaryHeap::new(), 0);
        loop {
            for node in queued..self.nodes.len() {
                for other in self.neighbours(node).into_iter().filter(|&other| other < node) {
                    let shared = self.problem.states(self.shared([node, other]));
                    let is_within = shared > 2 && self.room(node) == self.room(other);
                    if is_within || reach == Reach::Anywhere {
                        queue.push((Reverse(self.entries([node, other])), shared, [node, other]));
                    }
                }
            }
            queued = self.nodes.len();
            let Some((.., pair)) = queue.pop() else { return Some(()) };
            if pair.iter().all(|&node| !self.nodes[node].is_joined) {
                self.join(pair)?;
            }
        }
    }

    /// Starts from the node at the top left, and repeatedly joins to it the neighbour that leaves
    /// its table smallest.
    fn grow_one_node(&mut self) -> Option<()> {
        let mut node = self.roots().min_by_key(|&it| self.nodes[it].first_square)?;
        loop {
            let neighbours = self.neighbours(node);
            self.budget.spend(neighbours.len() as u64);
            let rank = |&it: &usize| (self.entries([node, it]), self.nodes[it].first_square);
            let Some(next) = neighbours.into_iter().min_by_key(rank) else { return Some(()) };
            node = self.join([node, next])?;
        }
    }

    /// Orders some squares by nested dissection. It cuts them in two along the shortest straight
    /// line that is near their middle, handles each half recursively, and then joins the halves.
    /// Returns the resulting node.
    fn dissect(&mut self, squares: &mut [usize]) -> Option<usize> {
        if let [square] = *squares {
            return Some(square);
        }
        let (problem, count) = (self.problem, squares.len());
        let line = |square: usize, axis: usize| problem.squares[square].place[axis];
        let mut cuts = Vec::new();
        for axis in [0, 1] {
            squares.sort_unstable_by_key(|&it| line(it, axis));
            let mut before = 0_usize;
            for on_line in squares.chunk_by(|&one, &other| line(one, axis) == line(other, axis)) {
                if before > 0 {
                    let off_middle = before.abs_diff(count - before);
                    cuts.push((off_middle > count / 2, on_line.len(), off_middle, axis, before));
                }
                before += on_line.len();
            }
        }
        let (.., axis, before) = cuts.into_iter().min()?;
        squares.sort_unstable_by_key(|&it| line(it, axis));
        let (first, second) = squares.split_at_mut(before);
        let halves = [self.dissect(first)?, self.dissect(second)?];
        self.join(halves)
    }

    /// Joins whatever nodes are left.
    fn finish(mut self) -> Option<Vec<Join>> {
        let mut roots = Vec::from_iter(self.roots());
        let last = roots.pop()?;
        roots.into_iter().try_fold(last, |node, next| self.join([node, next]))?;
        Some(self.joins)
    }

    fn room(&self, node: usize) -> Option<Room> {
        self.problem.squares[self.nodes[node].first_square].room
    }

    fn roots(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|&node| !self.nodes[node].is_joined)
    }

    fn neighbours(&self, node: usize) -> Vec<usize> {
        let holders = |&variable: &usize| self.holders[variable].iter().rev().take(MOST_NEIGHBOURS);
        let all = self.nodes[node].open.iter().flat_map(holders);
        let mut others = Vec::from_iter(all.copied().filter(|&other| other != node));
        others.sort_unstable();
        others.dedup();
        others
    }

    fn shared(&self, pair: [usize; 2]) -> impl Iterator<Item = usize> {
        let [one, other] = pair.map(|node| &self.nodes[node].open);
        one.iter().copied().filter(|it| other.contains(it))
    }

    /// Each variable of two nodes, and whether it is open in their union.
    fn variables(&self, pair: [usize; 2]) -> impl Iterator<Item = (usize, bool)> {
        let [one, other] = pair.map(|node| &self.nodes[node].open);
        let all = one.iter().chain(other.iter().filter(|it| !one.contains(it)));
        all.map(move |&it| (it, self.holders[it].iter().any(|node| !pair.contains(node))))
    }

    fn entries(&self, pair: [usize; 2]) -> u64 {
        self.problem.states(self.variables(pair).filter(|it| it.1).map(|it| it.0))
    }

    /// Joins two nodes and returns the new node. Returns `None` if the join has more than `SLOTS`
    /// variables, which is all that a table's key can hold, or if the steps have run out.
    fn join(&mut self, pair: [usize; 2]) -> Option<usize> {
        let (mut open, mut closed) = (Vec::new(), Vec::new());
        for (variable, is_open) in self.variables(pair) {
            if is_open { &mut open } else { &mut closed }.push(variable);
        }
        if open.len() + closed.len() > SLOTS || !self.budget.spend(STEPS_PER_JOIN) {
            return None;
        }
        // Bound the pairs: an entry of one table is paired only with those entries of the other
        // that give the closed variables their required values, so those variables count just once.
        let [one, other] = pair.map(|node| self.nodes[node].open.iter().copied());
        let is_free =
            |&it: &usize| !(closed.contains(&it) && self.problem.is_fixed_when_closed(it));
        let pairs = self.problem.states(one.chain(other.filter(is_free)));
        let entries = self.entries(pair);

        for &variable in open.iter().chain(&closed) {
            self.holders[variable].retain(|node| !pair.contains(node));
        }
        pair.into_iter().for_each(|node| self.nodes[node].is_joined = true);
        let first_square = self.nodes[pair[0]].first_square.min(self.nodes[pair[1]].first_square);
        self.joins.push(Join { nodes: pair, open: open.clone(), closed, entries, pairs });
        Some(self.add(open, first_square))
    }

    fn add(&mut self, open: Vec<usize>, first_square: usize) -> usize {
        let node = self.nodes.len();
        open.iter().for_each(|&variable| self.holders[variable].push(node));
        self.nodes.push(Node { open, first_square, is_joined: false });
        node
    }
}
