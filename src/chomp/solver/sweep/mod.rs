//! Boards of four rows or more: one pass over all positions in order of rank, a bit each.
//!
//! A position loses when no bite wins. The sweep fixes the rows one at a time, from the bottom,
//! and keeps a set for each: the ways to fill the rows above from which a bite in this row reaches
//! a losing position. `docs/solver.md` works through an example. From large to small:
//!
//! | module | solves |
//! |---|---|
//! | [`stage`] | the positions with one length of the bottom row |
//! | [`layers`] | a block that is too large for the cache |
//! | [`unit`] | a block that fits in the cache |
//! | [`plane`] | a block of the last two rows |
//! | [`leaves`] | a block that fits in registers |

mod layers;
mod leaves;
mod part;
mod plane;
mod sizes;
mod stage;
mod unit;
mod vector;

use fearless_simd::{Level, dispatch};

use super::bits::Bits;
use super::pipeline::report::{Report, Stop};
use super::pipeline::{Method, StageLink};
use layers::{Layers, Workspace};
use part::Part;
pub use sizes::Sizes;
use sizes::Tables;

pub struct Sweep<'a> {
    tables: Tables<'a>,
    instructions: Level,
}

impl<'a> Sweep<'a> {
    pub fn new(sizes: Sizes<'a>, instructions: Level) -> Result<Self, Stop> {
        Ok(Self { tables: Tables::new(sizes)?, instructions })
    }

    pub fn sizes(&self) -> Sizes<'a> {
        self.tables.sizes
    }
}

impl Method for Sweep<'_> {
    type Handoff = Part;

    fn stages(&self) -> u64 {
        self.tables.sizes.ranking.cap(0) as u64 + 1
    }

    fn work(&self) -> u64 {
        self.tables.sizes.ranking.start(0, self.stages() as usize)
    }

    fn run(&self, link: &StageLink<Part>, report: &mut Report<'_>) -> Result<(), Stop> {
        let mut space = Workspace::new(self.tables.sizes)?;
        dispatch!(self.instructions, simd => {
            let mut layers = Layers::new(simd, &self.tables, &mut space, report);
            link.stages().try_for_each(|bottom| stage::run(&mut layers, bottom as usize, link))
        })
    }
}

/// Solves one block at a time, in any order, for a caller who knows the earlier losing positions.
pub struct BlockSolver<'a> {
    sweep: &'a Sweep<'a>,
    space: Workspace,
    won: Bits,
}

impl<'a> BlockSolver<'a> {
    pub fn new(sweep: &'a Sweep<'a>) -> Result<Self, Stop> {
        let sizes = sweep.tables.sizes;
        Ok(Self { sweep, space: Workspace::new(sizes)?, won: Bits::zeroed(sizes.block_bits)? })
    }

    /// Solves the block (row, cap) that starts at a rank. For each length up to `cap` in turn, `mark`
    /// gets a set over the block (row, length). It adds the positions that win by a bite in a lower
    /// row which cuts the block's rows to that length. Last, that is every bite that cuts none.
    pub fn solve(
        &mut self,
        (row, cap, start): (usize, usize, u64),
        mark: impl Fn(usize, &mut [u64]),
        report: &mut Report<'_>,
    ) -> Result<(), Stop> {
        let Self { sweep, space, won } = self;
        won[0] = 0;
        dispatch!(sweep.instructions, simd => {
            for length in 0..=cap {
                vector::grow(simd, sweep.tables.sizes.ranking, won, row, length);
                mark(length, won);
            }
            Layers::new(simd, &sweep.tables, space, report).solve_given(won, row, cap, start)
        })
    }
}
