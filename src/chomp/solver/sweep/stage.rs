//! One *stage* of the sweep solves the positions with one length of the bottom row. It then passes
//! on the bottom row's *layer*: the bit set of the positions that a bite in that row wins.
//!
//! That layer is the only set that outlives a stage. It is sent in *parts*, one for each length of
//! the second row, so that the next stage can start on the first part while this one works on the
//! rest.
//!
//! Invariant: a stage receives parts for consecutive lengths, up to the longest that its second row
//! can have. Each holds the positions that a bite in the bottom row wins. Any parts before the
//! first one received were not sent because they were *full*: all their positions are won.

use fearless_simd::{Simd, dispatch};

use super::Tables;
use super::layers::{Layers, Workspace};
use super::vector::{self, grow};
use crate::chomp::solver::bits::Bits;
use crate::chomp::solver::output::{Output, Stop};
use crate::chomp::solver::ranking::Ranking;
use crate::chomp::solver::threads::pipeline::{Link, Stages};

/// The sweep's stages: one for each length of the bottom row.
pub struct Bottoms<'a> {
    pub tables: Tables<'a>,
}

impl Stages for Bottoms<'_> {
    type Workspace = Workspace;
    type Message = Part;

    fn count(&self) -> usize {
        self.tables.sizes.ranking.cap(0) + 1
    }

    fn new_workspace(&self) -> Result<Workspace, Stop> {
        Workspace::new(self.tables.sizes)
    }

    fn run_stage(
        &self,
        bottom: usize,
        space: &mut Workspace,
        link: &Link<Part>,
        output: &mut Output<'_>,
    ) -> Result<(), Stop> {
        if bottom == 0 {
            // No bite takes the whole bottom row, so its layer starts empty.
            for second in 0..=1 {
                link.send(Part::empty(self.tables.sizes.ranking, second)?);
            }
            return Ok(());
        }
        dispatch!(self.tables.instructions, simd => {
            solve(&mut Layers::new(simd, &self.tables, space, output), bottom, link)
        })
    }
}

fn solve<S: Simd>(
    layers: &mut Layers<'_, '_, S>,
    bottom: usize,
    link: &Link<Part>,
) -> Result<(), Stop> {
    let ranking = layers.ranking;
    let (start, longest) = (ranking.start(0, bottom), bottom.min(ranking.cap(1)));
    let is_last = bottom == ranking.cap(0);

    let mut part = link.receive()?;
    let first = part.second;
    layers.output.advance(ranking.start(1, first))?;
    layers.open(1, first);
    let mut are_all_full = true;
    for second in first..longest {
        debug_assert_eq!(part.second, second);
        layers.with_part(&mut part, start + ranking.start(1, second), |layers| {
            layers.solve_length(1, second, start)
        })?;
        are_all_full &= part.settle(layers.simd, ranking);
        if !are_all_full && !is_last {
            link.send(part);
        }
        part = link.receive()?;
    }

    debug_assert_eq!(part.second, longest);
    layers.with_part(&mut part, start + ranking.start(1, longest), |layers| {
        layers.solve_longest(1, longest, start)
    })?;
    let longer = (longest < ranking.cap(1) && !is_last)
        .then(|| part.grown(layers.simd, ranking))
        .transpose()?;
    [part].into_iter().chain(longer).for_each(|part| link.send(part));
    Ok(())
}

/// The bottom row's layer for one length of the second row.
pub struct Part {
    second: usize,
    /// One bit for each way to fill the rows above a second row of length `second`.
    pub won: Bits,
    /// Every position before this offset is in `won`, and need not be read again.
    pub first_open: usize,
}

impl Part {
    fn empty(ranking: &Ranking, second: usize) -> Result<Self, Stop> {
        Ok(Self { second, won: Bits::zeroed(ranking.count(2, second))?, first_open: 0 })
    }

    /// Builds the part for a second row that is one longer than any so far. Every bite in the
    /// bottom row also shortens such a row, so the bite wins exactly where it wins in this part.
    #[inline(never)]
    fn grown(&self, simd: impl Simd, ranking: &Ranking) -> Result<Self, Stop> {
        let mut part = Self::empty(ranking, self.second + 1)?;
        let words = ranking.count(2, self.second).div_ceil(64);
        part.won[..words].copy_from_slice(&self.won[..words]);
        simd.vectorize(
            #[inline(always)]
            || grow(simd, ranking, &mut part.won, 2, part.second),
        );
        Ok(part)
    }

    /// Advances `first_open` to the first position that is not won, and returns whether the part is
    /// full.
    #[inline(never)]
    fn settle(&mut self, simd: impl Simd, ranking: &Ranking) -> bool {
        let count = ranking.count(2, self.second);
        self.first_open = simd.vectorize(
            #[inline(always)]
            || vector::first_open(simd, &self.won, self.first_open, count),
        );
        self.first_open >= count
    }
}
