//! Finds the plies and Grundy values of a block's positions. The *block* (row, cap) is the
//! positions that share their rows below `row` and have no other row longer than `cap`. The caller
//! supplies a [`summary`] of each position's bites in the shared rows.
//!
//! The bites in one row reach the position that is one square shorter in that row, and whatever
//! that position reaches by biting the same row. So a position's summary for a row extends that of
//! the shorter position. Positions are visited in order of *rank* (lexicographic order), and each
//! row keeps a *layer*: a summary for every way to fill the rows above it.
//!
//! Invariant: when a position is reached, its entry in each row's layer summarises its bites in
//! that row.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u32x8};

use super::summary::{self, LANE_BITS, LANES, VECTOR_BITS, Vector};
use crate::chomp::Values;
use crate::chomp::solver::output::Stop;
use crate::chomp::solver::ranking::Ranking;
use crate::memory::{OutOfMemory, filled, with_capacity};

/// The number of positions whose values are passed to the caller at once. They fit the L1 cache.
const CHUNK: usize = 512;

/// What a thread needs to solve one block after another.
///
/// A row is *full* when it is as long as the board or the row below allows. No longer length
/// follows, so its layer is only read. The other rows, up to the first empty one, are *open*.
pub struct Walk<'a> {
    ranking: &'a Ranking,
    instructions: Level,
    /// Every row's layer, end to end.
    layers: Vec<Vector>,
    /// For each row, the index in `layers` at which its layer starts.
    starts: Vec<usize>,
    /// The current position's open rows, from the bottom up.
    open: Vec<Row>,
    /// The current position's full rows, from the bottom up.
    full: Vec<Row>,
    /// The current position's rank in the block, times `width`, the number of vectors in a summary.
    place: usize,
    chunk: Vec<Values>,
    /// The Grundy value that the first bit of a summary's set of Grundy values stands for.
    pub base: u64,
}

#[derive(Clone, Copy)]
struct Row {
    index: usize,
    length: usize,
    /// The length at which this row is full.
    longest: usize,
    /// The number of full rows under this row.
    full_below: usize,
    /// The index in `layers` of the current position's summary for this row, minus `Walk::place`.
    /// The subtraction may wrap.
    offset: usize,
}

impl<'a> Walk<'a> {
    /// The number of summaries in all the layers for the block (row, cap). It is less than the
    /// number of positions in the block.
    pub fn summaries(ranking: &Ranking, row: usize, cap: usize) -> u64 {
        (row..ranking.rows()).map(|row| layer_size(ranking, row, cap)).fold(0, u64::saturating_add)
    }

    pub fn bytes(ranking: &Ranking, summaries: u64, width: usize) -> u64 {
        let rows = ranking.rows() * (size_of::<usize>() + 2 * size_of::<Row>());
        summary::bytes(summaries, width).saturating_add((rows + CHUNK * size_of::<Values>()) as u64)
    }

    /// A walk with room for this many vectors in its layers.
    pub fn new(
        ranking: &'a Ranking,
        vectors: usize,
        instructions: Level,
    ) -> Result<Self, OutOfMemory> {
        Ok(Self {
            ranking,
            instructions,
            layers: filled(vectors, Vector::default())?,
            starts: filled(ranking.rows(), 0)?,
            open: with_capacity(ranking.rows())?,
            full: with_capacity(ranking.rows())?,
            place: 0,
            base: 0,
            chunk: filled(CHUNK, Values { plies: 0, grundy: 0 })?,
        })
    }

    /// Solves the block (row, cap), and calls `on_values` with each chunk of values and the offset
    /// in the block of the chunk's first position.
    ///
    /// Each slice in `shared` has a summary for every position. Together those summaries include
    /// all of that position's bites in the shared rows. The position's own values are then added to
    /// each of them.
    pub fn solve<const N: usize>(
        &mut self,
        (row, cap): (usize, usize),
        width: usize,
        mut shared: [&mut [Vector]; N],
        mut on_values: impl FnMut(usize, &[Values]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.start(row, cap, width);
        let positions = self.ranking.count(row, cap);
        for first in (0..positions).step_by(CHUNK) {
            let count = CHUNK.min(positions - first);
            let shared = shared.each_mut().map(|it| &mut it[first * width..][..count * width]);
            // Passing the width as the constant 1 removes the loops over vectors. That speeds up
            // square boards of up to 14×14, whose summaries are one vector wide.
            match width {
                1 => dispatch!(self.instructions, simd => self.run(simd, count, 1, shared)),
                _ => dispatch!(self.instructions, simd => self.run(simd, count, width, shared)),
            }
            on_values(first, &self.chunk[..count])?;
        }
        debug_assert_eq!(self.place, (positions - 1) * width);
        Ok(())
    }

    /// Moves to the block's first position, in which the rows from `first` up are empty.
    fn start(&mut self, first: usize, cap: usize, width: usize) {
        self.place = 0;
        self.full.clear();
        self.open.clear();
        if cap > 0 {
            let mut end = 0;
            for row in first..self.ranking.rows() {
                self.starts[row] = end;
                end += layer_size(self.ranking, row, cap) as usize * width;
            }
            self.open_empty_row(first, cap, width);
        }
    }

    /// Solves `count` positions, starting with the current one, and puts their values in `chunk`.
    #[inline(always)]
    fn run<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        count: usize,
        width: usize,
        mut shared: [&mut [Vector]; N],
    ) {
        for index in 0..count {
            let own = shared.each_mut().map(|it| &mut it[index * width..][..width]);
            self.chunk[index] = self.settle(simd, width, own);
            self.advance(width);
        }
    }

    /// Steps to the next position: the highest open row grows by one, and the rows above it become
    /// empty. Only the block's last position has no open row.
    #[inline(always)]
    fn advance(&mut self, width: usize) {
        if let Some(top) = self.open.last_mut()
            && top.index + 1 == self.starts.len()
            && top.length + 1 < top.longest
        {
            // On long rows nearly every step is the top row's, whose layer is a single summary.
            (top.length, top.offset) = (top.length + 1, top.offset.wrapping_sub(width));
            self.place += width;
            return;
        }
        let Some(mut row) = self.open.pop() else { return };
        let (start, above) = (self.starts[row.index], row.index + 1);
        self.full.truncate(row.full_below);
        self.place += width;
        row.length += 1;
        row.offset = start.wrapping_sub(self.place);
        if row.length < row.longest {
            summary::grow(&mut self.layers[start..], width, self.ranking, above, row.length);
            self.open.push(row);
        } else {
            // The layers of full rows are not extended with `summary::grow`. Instead, each full row
            // of this length moves its offset back, to read the summaries that growing would have
            // copied.
            let run = self.ranking.count(above, row.length - 1) * width;
            for lower in self.full.iter_mut().rev().take_while(|lower| lower.length == row.length) {
                lower.offset = lower.offset.wrapping_sub(run);
            }
            self.full.push(row);
        }
        self.open_empty_row(above, row.length, width);
    }

    #[inline(always)]
    fn open_empty_row(&mut self, index: usize, length_below: usize, width: usize) {
        let Some(&start) = self.starts.get(index) else { return };
        self.layers[start..][..width].fill(Vector::default());
        let (longest, full_below) = (self.ranking.cap(index).min(length_below), self.full.len());
        let offset = start.wrapping_sub(self.place);
        self.open.push(Row { index, length: 0, longest, full_below, offset });
    }

    /// Computes the current position's values, and adds them to the summaries of the positions that
    /// can be bitten to it.
    #[inline(always)]
    fn settle<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        width: usize,
        shared: [&mut [Vector]; N],
    ) -> Values {
        let (first, most) = self.combine(simd, &shared, 0);
        let (mut union, mut index) = (first | load(simd, SCORE_LANE), 0);
        while index + 1 < width && full_lanes(union) == LANES {
            index += 1;
            union = self.combine(simd, &shared, index).0;
        }
        debug_assert!(full_lanes(union) < LANES, "the width leaves a gap in the set");
        let lane = full_lanes(union) % LANES;
        let bit = lane * LANE_BITS + <[u32; LANES]>::from(union)[lane].trailing_ones() as usize;
        let values = Values {
            plies: Values::plies_from_score(<[u32; LANES]>::from(most)[0]),
            grundy: self.base + (index * VECTOR_BITS + bit - LANE_BITS) as u64,
        };

        // The next position cannot start until this position's bit in the set of Grundy values and
        // its `Values::move_score` are known, so both are computed in vector registers instead of
        // from `values`.
        let is_lane = load(simd, LANE_NUMBERS).simd_eq(lane as u32);
        let grundy_bit = is_lane.select(!union & (union + 1), u32x8::splat(simd, 0));
        let score = (!most + (most >> 31 << 1)) & load(simd, SCORE_LANE);
        debug_assert_eq!(score[0], values.move_score());
        for summary in shared {
            add(summary, score, index, grundy_bit);
        }
        let (layers, place) = (&mut self.layers[..], self.place);
        for row in &self.open {
            add(&mut layers[row.offset.wrapping_add(place)..][..width], score, index, grundy_bit);
        }
        values
    }

    /// Takes the vector at `index` from each of the current position's summaries, and returns their
    /// bitwise OR and their lane-wise maximum.
    #[inline(always)]
    fn combine<S: Simd>(
        &self,
        simd: S,
        shared: &[&mut [Vector]],
        index: usize,
    ) -> (u32x8<S>, u32x8<S>) {
        let [mut union, mut most] = [u32x8::splat(simd, 0); 2];
        for summary in shared {
            let vector = load(simd, summary[index]);
            (union, most) = (union | vector, most.max(vector));
        }
        for rows in [&self.full, &self.open] {
            for row in rows {
                let vector = load(simd, self.layers[row.offset.wrapping_add(self.place + index)]);
                (union, most) = (union | vector, most.max(vector));
            }
        }
        (union, most)
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, vector: Vector) -> u32x8<S> {
    u32x8::simd_from(simd, vector.0)
}

/// The number of lanes before the first that has a clear bit.
#[inline(always)]
fn full_lanes<S: Simd>(vector: u32x8<S>) -> usize {
    vector.simd_eq(u32::MAX).to_bitmask().trailing_ones() as usize
}

/// Adds a bite to a summary, writing whole vectors. The next position loads those vectors
/// immediately, and a narrower store would stall that load.
#[inline(always)]
fn add<S: Simd>(summary: &mut [Vector], score: u32x8<S>, index: usize, grundy_bit: u32x8<S>) {
    summary[0].0 = load(score.simd, summary[0]).max(score).into();
    summary[index].0 = (load(grundy_bit.simd, summary[index]) | grundy_bit).into();
}

/// The number of summaries in a row's layer. The layer is not extended for the row's greatest
/// length, so it has entries for lengths up to one less than that.
fn layer_size(ranking: &Ranking, row: usize, cap: usize) -> u64 {
    ranking.cap(row).min(cap).checked_sub(1).map_or(0, |cap| ranking.wide_count(row + 1, cap))
}

const LANE_NUMBERS: Vector = Vector([0, 1, 2, 3, 4, 5, 6, 7]);
const SCORE_LANE: Vector = Vector([u32::MAX, 0, 0, 0, 0, 0, 0, 0]);
