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
mod plane;
mod sizes;
mod stage;
mod unit;
mod vector;

use fearless_simd::{Level, Simd, dispatch};

use super::pipeline::report::{Report, Stop};
use super::pipeline::{Method, StageLink};
use super::ranking::Ranking;
use layers::Layers;
use leaves::Masks;
pub use sizes::Sizes;
use stage::Part;

pub struct Sweep<'a> {
    sizes: Sizes<'a>,
    /// By row, from the top down.
    masks: Vec<Masks>,
    instructions: Level,
}

impl<'a> Sweep<'a> {
    pub fn new(sizes: Sizes<'a>, instructions: Level) -> Result<Self, Stop> {
        let masks = sizes.unit_rows().rev().map(|row| Masks::new(sizes.ranking, row));
        Ok(Self { sizes, masks: masks.collect::<Result<_, _>>()?, instructions })
    }

    #[inline]
    fn masks(&self, row: usize) -> &Masks {
        &self.masks[self.sizes.ranking.rows() - 2 - row]
    }
}

impl Method for Sweep<'_> {
    type Handoff = Part;

    fn stages(&self) -> u64 {
        self.sizes.ranking.cap(0) as u64 + 1
    }

    fn work(&self) -> u64 {
        self.sizes.ranking.start(0, self.stages() as usize)
    }

    fn run(&self, link: &StageLink<Part>, report: &mut Report<'_>) -> Result<(), Stop> {
        dispatch!(self.instructions, simd => {
            let mut layers = Layers::new(simd, self, report)?;
            link.stages().try_for_each(|bottom| stage::run(&mut layers, bottom as usize, link))
        })
    }
}

/// Raises a set over the block (row, cap − 1) to the block (row, cap), in place. Each new position
/// is in the set if it is when cut down to cap − 1, as a bite in a lower row would cut it.
#[inline(always)]
fn grow<S: Simd>(simd: S, ranking: &Ranking, words: &mut [u64], row: usize, cap: usize) {
    match cap {
        0 => {}
        // A column of any height is cut down to nothing. This spares a copy for each row.
        1 => {
            let all = (words[0] & 1).wrapping_neg();
            words[..ranking.count(row, 1).div_ceil(64)].fill(all);
        }
        _ => {
            for run in ranking.growth(row, cap) {
                vector::append(simd, words, run);
            }
        }
    }
}
