//! Finds plies and Grundy values on boards with a few long rows. It keeps the [summaries](summary)
//! of the bites in the two lowest rows, so it never needs to read a position's values again.
//!
//! The work runs as a pipeline, and each stage takes a *band* of consecutive *bottoms*, which are
//! lengths of the bottom row. A *part* holds the bottom row's summaries for one length of the
//! second row. The parts pass through a stage in increasing order of that length, and every bottom
//! of the band uses a part while it is in cache.
//!
//! Invariant: when a part is solved with a bottom, the part includes the values of every shorter
//! bottom, and that bottom's summaries for the second row include those of every earlier part.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::summary::{self, VECTOR_BITS, Vector};
use super::walk::Walk;
use super::{Board, position_steps};
use crate::chomp::Values;
use crate::chomp::solver::budget::Budget;
use crate::chomp::solver::filter::select_all;
use crate::chomp::solver::method::Resources;
use crate::chomp::solver::output::{Output, Stop};
use crate::chomp::solver::threads::pipeline::{self, Link, Stages};
use crate::memory::{OutOfMemory, filled, with_capacity};
use crate::progress::Progress;

/// The most bottom lengths in a band. On 3×700, bands of 1 took 1.75 times as long as bands of 16,
/// bands of 4 took 1.15 times as long, and bands of 32 were 2% faster.
const MOST_BOTTOMS: usize = 16;
/// The last stage may run while the other threads are idle, so a band is limited to about
/// `1 / SHARES` of the board's positions.
const SHARES: usize = 8;
/// The bytes of overhead allowed for each part and for each stage.
const OVERHEAD_BYTES: u64 = 128;
/// [`Output`] times its progress reports in steps of its own. One of those takes about as long as
/// this many of the steps that [`position_steps`] counts.
const STEPS_IN_OUTPUT_STEP: u64 = 64;

#[derive(Clone, Copy)]
pub struct Bands<'a> {
    board: &'a Board,
    /// The number of bottom lengths in a band.
    bottoms: usize,
    /// The number of squares above the board's bottom row.
    upper_squares: u64,
    /// The number of vectors in a summary. Its set of Grundy values starts at the band's
    /// [`base`](Self::base), instead of at 0.
    width: usize,
}

impl<'a> Bands<'a> {
    pub fn new(board: &'a Board) -> Self {
        let bottoms = board.ranking.cap(0) / (SHARES * board.ranking.rows());
        let bottoms = board.settings.band.unwrap_or(bottoms.clamp(1, MOST_BOTTOMS));
        let upper_squares = board.ranking.squares() - board.ranking.cap(0) as u64;
        let spread = 2 * upper_squares + (bottoms + VECTOR_BITS + 2) as u64;
        Self { board, bottoms, upper_squares, width: board.width.min(summary::width(spread)) }
    }

    /// A lower bound on the Grundy values in a stage's band, rounded down to a multiple of the bits
    /// in a vector. Summaries omit smaller values, so their width does not grow with the bottom
    /// row.
    ///
    /// A position's value is less than its number of squares, and at least `bottom - upper - 1`,
    /// where `upper` counts its squares above the bottom row. To see why, consider the positions
    /// left by a bite in the bottom row. No two have the same value, so at most `value` of them
    /// have a smaller one. Each of the others has a bite at an upper square that leads to this
    /// value, and no square serves two of them.
    fn base(self, stage: usize) -> u64 {
        let below_all = (self.band(stage).start as u64).saturating_sub(self.upper_squares + 2);
        below_all - below_all % VECTOR_BITS as u64
    }

    pub fn bytes(self, threads: usize) -> u64 {
        let (ranking, width) = (&self.board.ranking, self.width);
        let longest = ranking.cap(1);
        let largest_part = ranking.wide_count(2, longest);
        let walk = Walk::bytes(ranking, Walk::summaries(ranking, 2, longest), width);
        let seconds = summary::bytes(largest_part.saturating_mul(self.bottoms as u64), width);
        let parts = summary::bytes(ranking.wide_count(1, longest), width);
        let overhead = OVERHEAD_BYTES * (longest + 1 + self.count()) as u64;
        let workspaces = walk.saturating_add(seconds).saturating_mul(threads as u64);
        parts.saturating_add(overhead).saturating_add(workspaces)
    }

    pub fn fill(
        self,
        cells: &mut [u8],
        resources: &Resources,
        output: &mut Output<'_>,
    ) -> Result<(), Stop> {
        let starts = (0..self.count()).map(|stage| self.first_rank(stage));
        let destination = Destination::Table(self.board.split(cells, starts)?);
        pipeline::run(&Solving { bands: self, destination }, resources, output)
    }

    /// Returns the values of the positions with these ranks (lexicographic indices), which must be
    /// increasing. No other values are stored.
    pub fn values_at(
        self,
        ranks: &[u64],
        budget: Budget,
        progress: &mut Progress<'_>,
    ) -> Result<Vec<Values>, Stop> {
        let mut found = filled(ranks.len(), Values { plies: 0, grundy: 0 })?;
        let mut on_batch = |numbers: Vec<u64>| {
            for &[index, plies, grundy] in numbers.as_chunks().0 {
                found[index as usize] = Values { plies, grundy };
            }
            Ok(())
        };
        let solving = Solving { bands: self, destination: Destination::Output(ranks) };
        let work = self.board.ranking.positions();
        budget.run(work, progress, Some(&select_all), &mut on_batch, |resources, output| {
            pipeline::run(&solving, resources, output)
        })?;
        Ok(found)
    }

    fn count(self) -> usize {
        self.board.ranking.cap(0).div_ceil(self.bottoms)
    }

    fn band(self, stage: usize) -> Range<usize> {
        let first = 1 + stage * self.bottoms;
        first..(first + self.bottoms).min(self.board.ranking.cap(0) + 1)
    }

    fn first_rank(self, stage: usize) -> u64 {
        self.board.ranking.start(0, self.band(stage).start)
    }

    /// The part for a second row that is as long as the bottom row. A bite in the bottom row
    /// shortens such a second row too, so the new part starts as a copy of `before`, the part for a
    /// second row that is one shorter.
    fn next_part(self, before: &[Vector], second: usize) -> Result<Vec<Vector>, OutOfMemory> {
        let (ranking, width) = (&self.board.ranking, self.width);
        let vectors = ranking.count(2, second) * width;
        let mut part = with_capacity(vectors)?;
        part.extend_from_slice(before);
        part.resize(vectors, Vector::default());
        summary::grow(&mut part, width, ranking, 2, second);
        Ok(part)
    }
}

/// Where the values go.
enum Destination<'a> {
    /// The table of all values, split into the bytes that each stage writes.
    Table(Vec<Mutex<&'a mut [u8]>>),
    /// The output, which gets only the positions with these increasing ranks. Each is written as
    /// three numbers: its index in this slice, its plies and its Grundy value.
    Output(&'a [u64]),
}

struct Solving<'a> {
    bands: Bands<'a>,
    destination: Destination<'a>,
}

impl Solving<'_> {
    /// Sends the wanted `values` to the destination. They belong to consecutive ranks from `first`.
    fn keep(
        &self,
        stage: usize,
        first: u64,
        values: &[Values],
        output: &mut Output<'_>,
    ) -> Result<(), Stop> {
        let board = self.bands.board;
        match &self.destination {
            Destination::Table(stages) => {
                let mut cells = stages[stage].lock().unwrap_or_else(PoisonError::into_inner);
                let index = (first - self.bands.first_rank(stage)) as usize;
                board.layout.write_cells(&mut cells, index, values);
            }
            Destination::Output(ranks) => {
                let (from, end) =
                    (ranks.partition_point(|&rank| rank < first), first + values.len() as u64);
                for index in (from..ranks.len()).take_while(|&it| ranks[it] < end) {
                    let Values { plies, grundy } = values[(ranks[index] - first) as usize];
                    output.found([index as u64, plies, grundy].into_iter())?;
                }
            }
        }
        let (work, steps) =
            (values.len() as u64, position_steps(board.ranking.rows(), self.bands.width));
        output.advance_by(work, work * steps.div_ceil(STEPS_IN_OUTPUT_STEP))
    }
}

impl<'a> Stages for Solving<'a> {
    /// A `Walk`, and for each bottom of the band, the summaries of the bites in the second row.
    type Workspace = (Walk<'a>, Vec<Vec<Vector>>);
    type Message = Vec<Vector>;

    fn count(&self) -> usize {
        self.bands.count()
    }

    fn new_workspace(&self) -> Result<Self::Workspace, Stop> {
        let (Board { ranking, settings, .. }, width) = (self.bands.board, self.bands.width);
        let layers = Walk::summaries(ranking, 2, ranking.cap(1)) as usize * width;
        let seconds = (0..self.bands.bottoms)
            .map(|_| filled(ranking.count(2, ranking.cap(1)) * width, Vector::default()));
        Ok((Walk::new(ranking, layers, settings.instructions)?, seconds.collect::<Result<_, _>>()?))
    }

    fn run_stage(
        &self,
        stage: usize,
        (walk, seconds): &mut Self::Workspace,
        link: &Link<Vec<Vector>>,
        output: &mut Output<'_>,
    ) -> Result<(), Stop> {
        let (ranking, width, band) =
            (&self.bands.board.ranking, self.bands.width, self.bands.band(stage));
        walk.base = self.bands.base(stage);
        let rise = walk.base - self.bands.base(stage.saturating_sub(1));
        let mut made = None;
        // The last part is for the next band's first bottom. This stage creates it without solving
        // it.
        for second in 0..=band.end.min(ranking.cap(1)) {
            let mut part = match made.take() {
                Some(part) => part,
                // The poisoned square cannot be bitten, so the empty position adds nothing.
                None if stage == 0 => filled(ranking.count(2, second) * width, Vector::default())?,
                None => link.receive()?,
            };
            if rise > 0 {
                summary::drop_smallest(&mut part, width, rise as usize / VECTOR_BITS);
            }
            for (bottom, row) in band.clone().zip(&mut *seconds).filter(|it| it.0 >= second) {
                match second {
                    0 => row[..width].fill(Vector::default()),
                    _ => summary::grow(row, width, ranking, 2, second),
                }
                let start = ranking.rank(&[bottom as u64, second as u64]);
                walk.solve((2, second), width, [&mut part, row], |first, values| {
                    self.keep(stage, start + first as u64, values, output)
                })?;
                if bottom == second && second < ranking.cap(1) {
                    made = Some(self.bands.next_part(&part, second + 1)?);
                }
            }
            if stage + 1 < self.count() {
                link.send(part);
            }
        }
        Ok(())
    }
}
