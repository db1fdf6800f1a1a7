//! The lower rows, whose blocks are too large for the cache.
//!
//! Each keeps a *layer*: the upper rows from which a bite in that row reaches a losing position.
//! Layers are never combined at their full size. They are only read a unit at a time, once.
//!
//! A row's last length has no successor to tell. So its layer is neither grown nor marked, and
//! units are read from the smaller one. On a square board that halves the memory.

use fearless_simd::prelude::*;

use super::unit::{Block, Scratch, Unit};
use super::{Sweep, grow, vector};
use crate::chomp::solver::bits::{Bits, set_bit};
use crate::chomp::solver::crew::Relay;
use crate::chomp::solver::ranking::Run;
use crate::chomp::solver::report::{Halt, Report};

struct Layer {
    won: Bits,
    /// The cap of the block that `won` covers: the row's length, or one less if `is_last`.
    cap: usize,
    is_last: bool,
    /// Where the block of the rows fixed so far starts.
    offset: usize,
}

pub struct Worker<'a, 'r, S> {
    simd: S,
    sweep: &'a Sweep<'a>,
    report: &'a mut Report<'r>,
    /// The lengths of the rows that are fixed.
    lengths: Vec<u64>,
    /// By row. The bottom row's holds only the part for the current second row.
    layers: Vec<Layer>,
    unit_won: Bits,
    /// By row.
    scratch: Vec<Scratch>,
    losing: Vec<usize>,
}

impl<'a, 'r, S: Simd> Worker<'a, 'r, S> {
    pub fn new(simd: S, sweep: &'a Sweep<'a>, report: &'a mut Report<'r>) -> Result<Self, Halt> {
        let sizes = sweep.sizes;
        let scratch = (0..sweep.ranking.rows()).map(|row| {
            let bits = sizes.scratch(row);
            Ok(Scratch { own: Bits::zeroed(bits)?, combined: Bits::zeroed(bits)? })
        });
        // Pages that a worker's stages do not reach are never touched, and cost nothing.
        let layers = [0]
            .into_iter()
            .chain(sizes.layers(sweep.ranking.cap(0)))
            .map(|bits| Ok(Layer { won: Bits::zeroed(bits)?, cap: 0, is_last: false, offset: 0 }));
        Ok(Self {
            simd,
            sweep,
            report,
            lengths: Vec::new(),
            layers: layers.collect::<Result<_, _>>()?,
            unit_won: Bits::zeroed(sizes.unit())?,
            scratch: scratch.collect::<Result<_, _>>()?,
            losing: Vec::new(),
        })
    }

    pub fn run(mut self, relay: &Relay<Bits>) -> Result<(), Halt> {
        for stage in relay.stages() {
            self.run_stage(stage as usize + 1, relay)?;
            self.report.end_stage()?;
        }
        Ok(())
    }

    /// Solves the positions of one bottom length. The bottom row's layer arrives in parts, one
    /// for each length of the second row, and each is handed on as soon as it is marked.
    fn run_stage(&mut self, bottom: usize, stage: &Relay<Bits>) -> Result<(), Halt> {
        let ranking = self.sweep.ranking;
        let (is_last, cap) = (bottom == ranking.cap(0), bottom.min(ranking.cap(1)));
        (self.layers[0].cap, self.layers[0].is_last) = (bottom - usize::from(is_last), is_last);
        self.lengths = vec![bottom as u64];
        let mut newest = None;
        for second in 0..=cap {
            if second < bottom {
                self.layers[0].won =
                    if bottom == 1 { Bits::zeroed(1)? } else { stage.receive()? };
            } else if let Some(part) = newest.take() {
                self.layers[0].won = part;
            }
            if second + 1 == bottom && cap == bottom && !is_last {
                newest = Some(self.grown_part(bottom)?);
            }
            self.fix_row(second, cap)?;
            if !is_last {
                stage.hand_on(std::mem::replace(&mut self.layers[0].won, Bits::Small(Vec::new())));
            }
        }
        Ok(())
    }

    /// The bottom layer's part for a new longest second row, from the part before it.
    fn grown_part(&self, second: usize) -> Result<Bits, Halt> {
        let ranking = self.sweep.ranking;
        let mut part = Bits::zeroed(ranking.count(2, second))?;
        let words = ranking.count(2, second - 1).div_ceil(64);
        part[..words].copy_from_slice(&self.layers[0].won[..words]);
        self.simd.vectorize(
            #[inline(always)]
            || grow(self.simd, ranking, &mut part, 2, second),
        );
        Ok(part)
    }

    /// Gives the next row a length, which runs from 0 to `cap`, and solves the block above it.
    fn fix_row(&mut self, length: usize, cap: usize) -> Result<(), Halt> {
        let (simd, ranking, row) = (self.simd, self.sweep.ranking, self.lengths.len());
        let layer = &mut self.layers[row];
        layer.is_last = length == cap;
        if length == 0 {
            (layer.won[0], layer.cap) = (0, 0);
        } else if !layer.is_last {
            layer.cap = length;
            simd.vectorize(
                #[inline(always)]
                || grow(simd, ranking, &mut layer.won, row + 1, length),
            );
        }
        // The bottom layer is already split by the second row.
        let below = if row == 1 { 0..0 } else { 0..row };
        let step = |layer: &Layer| ranking.starts(row)[length.min(layer.cap)];
        self.layers[below.clone()].iter_mut().for_each(|layer| layer.offset += step(layer));
        self.lengths.push(length as u64);

        let cap_above = length.min(ranking.cap(row + 1));
        if self.sweep.sizes.is_unit(row + 1, cap_above) {
            self.solve_unit(row + 1, cap_above)?;
        } else {
            (0..=cap_above).try_for_each(|above| self.fix_row(above, cap_above))?;
        }

        self.lengths.pop();
        self.layers[below].iter_mut().for_each(|layer| layer.offset -= step(layer));
        Ok(())
    }

    fn solve_unit(&mut self, row: usize, cap: usize) -> Result<(), Halt> {
        let (simd, Sweep { ranking, masks, .. }) = (self.simd, self.sweep);
        simd.vectorize(
            #[inline(always)]
            || self.gather(row, cap),
        );
        self.losing.clear();
        let block = Block { row, cap, start: 0, won: &self.unit_won };
        Unit { simd, ranking, masks, losing: &mut self.losing }
            .solve(block, &mut self.scratch[row..]);
        for layer in self.layers[..row].iter_mut().filter(|layer| !layer.is_last) {
            let (won, offset): (&mut [u64], _) = (&mut layer.won, layer.offset);
            self.losing.iter().for_each(|&rank| set_bit(won, offset + rank));
        }
        self.report.count += self.losing.len() as u64;
        let start = ranking.rank(&self.lengths);
        self.report.found(self.losing.iter().map(|&rank| start + rank as u64))?;
        self.report.advance(ranking.count(row, cap) as u64)
    }

    /// ORs the unit's block of every layer into `unit_won`.
    #[inline(always)]
    fn gather(&mut self, row: usize, cap: usize) {
        let (simd, ranking) = (self.simd, self.sweep.ranking);
        let target: &mut [u64] = &mut self.unit_won;
        target[..ranking.count(row, cap).div_ceil(64)].fill(0);
        for layer in &self.layers[..row] {
            let length = ranking.count(row, cap.min(layer.cap));
            vector::merge(simd, target, &layer.won, Run { from: layer.offset, to: 0, length });
            if layer.cap < cap {
                for run in ranking.growth(row, cap) {
                    vector::merge(
                        simd,
                        target,
                        &layer.won,
                        Run { from: layer.offset + run.from, ..run },
                    );
                }
            }
        }
    }
}
