//! Finds the values of a block's positions, given summaries of the bites in its shared rows.
//!
//! The bites in a row reach the position that is one square shorter in that row, and whatever
//! that one reaches by biting the same row. So the next position along extends their summary.
//! Positions are taken by rising rank, and each row keeps a *layer*: a summary for every way to
//! fill the rows above it.
//!
//! Invariant: when a position is reached, its place in each row's layer sums up its bites in that
//! row.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u32x8};

use super::summary::{self, LANE_BITS, LANES, VECTOR_BITS, Vector};
use crate::chomp::Values;
use crate::chomp::solver::output::Stop;
use crate::chomp::solver::ranking::Ranking;
use crate::memory::{OutOfMemory, filled, with_capacity};

/// The positions whose values are handed over together. They stay in the first-level cache.
const CHUNK: usize = 512;

/// What a thread needs to solve one block after another.
///
/// A row is *full* when it is as long as its cap or the row below. No longer length follows, so
/// its layer is only read. The other rows, up to the first empty one, are *open*.
pub struct Walk<'a> {
    ranking: &'a Ranking,
    instructions: Level,
    /// Every row's layer, end to end.
    layers: Vec<Vector>,
    /// By row, where its layer starts.
    starts: Vec<usize>,
    /// Both by rising row.
    open: Vec<Row>,
    full: Vec<Row>,
    /// The current position's rank in the block, times the width.
    place: usize,
    chunk: Vec<Values>,
    /// The Grundy value that the first bit of a set stands for.
    pub base: u64,
}

#[derive(Clone, Copy)]
struct Row {
    index: usize,
    length: usize,
    /// The length at which it is full.
    longest: usize,
    /// The number of full rows under it.
    full_below: usize,
    /// Where the current position's summary is in `layers`, less `place`.
    offset: usize,
}

impl<'a> Walk<'a> {
    /// The summaries in the layers of a block, which are fewer than its positions.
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

    /// Solves the block (row, cap), and gives `on_values` a rank in it and the values from there
    /// on, a chunk at a time.
    ///
    /// Each of `shared` has a summary for every position, and together they have all its bites in
    /// the shared rows. The position's own values are added to each.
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
            // A width that is known to be one compiles to straight code, which squares need.
            match width {
                1 => dispatch!(self.instructions, simd => self.run(simd, count, 1, shared)),
                _ => dispatch!(self.instructions, simd => self.run(simd, count, width, shared)),
            }
            on_values(first, &self.chunk[..count])?;
        }
        debug_assert_eq!(self.place, (positions - 1) * width);
        Ok(())
    }

    /// Goes to a block's first position, whose own rows are empty.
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

    /// Fills the chunk with the values of the next positions.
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

    /// Steps to the next position: the highest open row grows, and the rows above it empty. Only
    /// the block's last position has no open row.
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
            // Full rows of this length step back to read the run that growth would have copied.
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

    /// This position's values, which it also hands on to the positions that can be bitten to it.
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

        // The next position waits for these two, so they are worked out in the vectors themselves.
        let is_lane = load(simd, LANE_NUMBERS).simd_eq(lane as u32);
        let mark = is_lane.select(!union & (union + 1), u32x8::splat(simd, 0));
        let score = (!most + (most >> 31 << 1)) & load(simd, SCORE_LANE);
        debug_assert_eq!(score[0], values.move_score());
        for summary in shared {
            add(summary, score, index, mark);
        }
        let (layers, place) = (&mut self.layers[..], self.place);
        for row in &self.open {
            add(&mut layers[row.offset.wrapping_add(place)..][..width], score, index, mark);
        }
        values
    }

    /// The union of one vector from each of this position's summaries, and their greatest lanes.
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

/// Adds a bite to a summary, in whole vectors. The next position reads them at once, and would
/// have to wait for a narrower write.
#[inline(always)]
fn add<S: Simd>(summary: &mut [Vector], score: u32x8<S>, index: usize, mark: u32x8<S>) {
    summary[0].0 = load(score.simd, summary[0]).max(score).into();
    summary[index].0 = (load(mark.simd, summary[index]) | mark).into();
}

/// A row is full at its cap, so its layer stops a length short.
fn layer_size(ranking: &Ranking, row: usize, cap: usize) -> u64 {
    ranking.cap(row).min(cap).checked_sub(1).map_or(0, |cap| ranking.wide_count(row + 1, cap))
}

const LANE_NUMBERS: Vector = Vector([0, 1, 2, 3, 4, 5, 6, 7]);
const SCORE_LANE: Vector = Vector([u32::MAX, 0, 0, 0, 0, 0, 0, 0]);
