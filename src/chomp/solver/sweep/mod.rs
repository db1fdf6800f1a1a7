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

use super::pipeline::report::{Report, Stop};
use super::pipeline::{Method, StageLink};
use layers::Layers;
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
        dispatch!(self.instructions, simd => {
            let mut layers = Layers::new(simd, &self.tables, report)?;
            link.stages().try_for_each(|bottom| stage::run(&mut layers, bottom as usize, link))
        })
    }
}
