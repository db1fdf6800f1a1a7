//! The general method for boards of four rows or more. It makes one pass over all positions, with a
//! bit for each, in order of *rank*: lexicographic order of their row lengths.
//!
//! A position loses when no bite wins. The sweep fixes the rows one at a time, from the bottom, and
//! keeps a bit set for each row: the ways to fill the rows above from which a bite in this row
//! reaches a losing position. The *block* (row, cap) is the positions that share their rows below
//! `row` and have no other row longer than `cap`. `docs/solver.md` works through an example. The
//! modules divide the work as follows, from the largest pieces to the smallest:
//!
//! | module | solves |
//! |---|---|
//! | [`stage`] | the positions with one length of the bottom row |
//! | [`layers`] | a block that is too large for the cache |
//! | [`unit`] | a *unit*: a block that is copied out and solved in cache |
//! | [`plane`] | a block of the last two rows |
//! | [`leaves`] | a *leaf*: a block that is solved in registers |

mod layers;
mod leaves;
mod plane;
mod sizes;
mod stage;
mod unit;
mod vector;

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::Settings;
use super::bits::Bits;
use super::method::{Method, Resources};
use super::output::{Output, Stop};
use super::ranking::Ranking;
use super::threads::pipeline;
use layers::{Layers, Workspace};
use leaves::Masks;
pub use sizes::Sizes;
use stage::Bottoms;

/// A *part* is the bottom row's set for one length of the second row, and threads pass parts to one
/// another. A part of fewer positions than this takes less time to solve than to pass on.
const LEAST_SHARED_PART: usize = 1 << 12;

/// Whether a board's parts are large enough to pay for waking another thread for each part.
pub fn are_parts_worth_sharing(ranking: &Ranking) -> bool {
    ranking.count(2, ranking.cap(2)) >= LEAST_SHARED_PART
}

pub struct Sweep {
    ranking: Arc<Ranking>,
    settings: Settings,
}

impl Sweep {
    pub fn new(ranking: Arc<Ranking>, settings: Settings) -> Self {
        Self { ranking, settings }
    }

    fn sizes(&self) -> Sizes<'_> {
        Sizes { ranking: &self.ranking, unit_bits: self.settings.unit_bits, block_bits: usize::MAX }
    }
}

impl Method for Sweep {
    fn bytes(&self, threads: usize) -> u64 {
        self.sizes().bytes(threads)
    }

    fn most_threads(&self) -> usize {
        if are_parts_worth_sharing(&self.ranking) { self.ranking.cap(0) + 1 } else { 1 }
    }

    fn work(&self) -> u64 {
        self.ranking.positions()
    }

    fn ranking(&self) -> Option<&Ranking> {
        Some(&self.ranking)
    }

    fn run(&self, resources: &Resources, output: &mut Output<'_>) -> Result<(), Stop> {
        let tables = Tables::new(self.sizes(), self.settings.instructions)?;
        pipeline::run(&Bottoms { tables }, resources, output)
    }
}

/// What every thread reads: the sizes, the vector instructions to use, and the precomputed bit
/// masks with which `leaves.rs` solves a leaf.
pub struct Tables<'a> {
    sizes: Sizes<'a>,
    instructions: Level,
    /// The masks for solving leaves, one entry for each row in `Sizes::unit_rows`, from the row
    /// just below the top downwards.
    masks: Vec<Masks>,
}

impl<'a> Tables<'a> {
    pub fn new(sizes: Sizes<'a>, instructions: Level) -> Result<Self, Stop> {
        let masks = sizes.unit_rows().rev().map(|row| Masks::new(sizes.ranking, row));
        Ok(Self { sizes, instructions, masks: masks.collect::<Result<_, _>>()? })
    }

    #[inline]
    fn masks(&self, row: usize) -> &Masks {
        &self.masks[self.sizes.ranking.rows() - 2 - row]
    }
}

/// Solves one block at a time, in any order, for a caller who knows the earlier losing positions.
pub struct BlockSolver<'a> {
    tables: &'a Tables<'a>,
    space: Workspace,
    won: Bits,
}

impl<'a> BlockSolver<'a> {
    pub fn new(tables: &'a Tables<'a>) -> Result<Self, Stop> {
        let sizes = tables.sizes;
        Ok(Self { tables, space: Workspace::new(sizes)?, won: Bits::zeroed(sizes.block_bits)? })
    }

    /// Solves the block (row, cap) whose first position has the rank `start`.
    ///
    /// `add_wins` is called for each length from 0 to `cap`, with a set over the block
    /// (row, length). It must add the positions that are won by a bite in a lower row that limits
    /// the block's rows to that length. In the last call, those are all the bites that leave the
    /// block's rows unchanged.
    pub fn solve(
        &mut self,
        (row, cap, start): (usize, usize, u64),
        add_wins: impl Fn(usize, &mut [u64]),
        output: &mut Output<'_>,
    ) -> Result<(), Stop> {
        let Self { tables, space, won } = self;
        won[0] = 0;
        dispatch!(tables.instructions, simd => {
            for length in 0..=cap {
                vector::grow(simd, tables.sizes.ranking, won, row, length);
                add_wins(length, won);
            }
            Layers::new(simd, tables, space, output).solve_given(won, row, cap, start)
        })
    }
}
