//! The plies and the Grundy value of every position in a board, in one step for each row.
//!
//! The bites in a row reach the position that is one square shorter in that row, and whatever
//! that one reaches by biting the same row. So a row's bites are summed up in one [`Reach`], which
//! the next position along extends. Positions are taken by rising rank, and each row keeps a
//! *layer*: a `Reach` for every way to fill the rows above it.

use std::mem;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u32x8};

use super::bits::Bits;
use super::ranking::{Ranking, Run};
use super::shape::Shape;
use crate::chomp::Position;
use crate::chomp::saved::value_list::{ValueLayout, Values};
use crate::memory::OutOfMemory;
use crate::progress::{Cancelled, Progress};

/// What some bites lead to: a set of Grundy values, and in the last lane the best score. It
/// fills one vector, so a step for one row is a few instructions.
type Reach = [u32; SET_LANES + 1];

const SET_LANES: usize = 7;
/// The Grundy values that one pass tells apart. Larger ones wait for the next pass, so the memory
/// does not grow with them.
const WINDOW: u64 = 32 * SET_LANES as u64;
/// The positions between reports of progress: about a hundredth of a second.
const STRIDE: u64 = 1 << 18;

/// What a position costs besides its rows, in steps.
const OVERHEAD_STEPS: u64 = 4;
/// The steps in about a quarter of a second. They cover 12×12 and 4×100.
const QUICK_STEPS: u64 = 80_000_000;

/// Whether a board's values are worth finding unasked.
pub fn are_quick(board: &Position) -> bool {
    // A board has more positions than squares, so most large ones need no counting.
    let squares = board.lengths().iter().fold(0, |sum, &length| length.saturating_add(sum));
    squares.saturating_mul(most_passes(squares)) <= QUICK_STEPS
        && Ranking::new(&Shape::of(board).lengths).is_ok_and(|it| steps(&it) <= QUICK_STEPS)
}

/// An upper bound on the work. A step serves one row of one position in one pass.
pub fn steps(ranking: &Ranking) -> u64 {
    let each = (ranking.rows() as u64 + OVERHEAD_STEPS) * most_passes(ranking.squares());
    ranking.positions().saturating_mul(each)
}

/// A Grundy value is at most the number of bites.
fn most_passes(squares: u64) -> u64 {
    squares.div_ceil(WINDOW)
}

/// The memory that [`fill`] takes for itself.
pub fn bytes(ranking: &Ranking) -> u64 {
    Bits::bytes(layer_bits(ranking))
}

/// A row is full at its cap, so its layer stops a length short.
fn layer_sizes(ranking: &Ranking) -> impl Iterator<Item = u64> {
    (0..ranking.rows()).map(|row| ranking.wide_count(row + 1, ranking.cap(row) - 1))
}

fn layer_bits(ranking: &Ranking) -> u64 {
    layer_sizes(ranking).fold(0, u64::saturating_add).saturating_mul(8 * size_of::<Reach>() as u64)
}

/// The working memory of [`fill`].
pub fn layers(ranking: &Ranking) -> Result<Bits, OutOfMemory> {
    Bits::zeroed(layer_bits(ranking) as usize)
}

/// Writes every position's values into `words`, which start as zeros.
pub fn fill(
    ranking: &Ranking,
    layout: ValueLayout,
    words: &mut [u64],
    layers: &mut Bits,
    instructions: Level,
    progress: &mut Progress<'_>,
) -> Result<(), Cancelled> {
    let (positions, passes) = (ranking.positions(), most_passes(ranking.squares()));
    for pass in 0..passes {
        let mut walk = Walk::new(ranking, bytemuck::cast_slice_mut(layers), pass * WINDOW);
        for first in (1..positions).step_by(STRIDE as usize) {
            progress((pass as f64 + first as f64 / positions as f64) / passes as f64)?;
            let count = STRIDE.min(positions - first);
            dispatch!(instructions, simd => walk.run(simd, count, layout, words));
        }
        if walk.is_last {
            break;
        }
    }
    progress(1.0)
}

/// A walk through the positions by rising rank, from the empty one.
///
/// A row is *full* when it is as long as its cap or the row below. No longer length follows, so
/// its layer is only read. The other rows, up to the first empty one, are *open*.
struct Walk<'a> {
    ranking: &'a Ranking,
    /// Every row's layer, end to end.
    layers: &'a mut [Reach],
    /// Where each row's layer starts.
    starts: Vec<usize>,
    /// Both by rising row.
    open: Vec<Row>,
    full: Vec<Row>,
    rank: usize,
    /// The least Grundy value in this pass's window.
    floor: u64,
    /// Whether no value so far was past the window.
    is_last: bool,
}

#[derive(Clone, Copy)]
struct Row {
    index: usize,
    length: usize,
    /// The length at which it is full.
    longest: usize,
    /// The number of full rows under it.
    full_below: usize,
    /// This position's place in the row's layer, less the position's rank.
    offset: usize,
}

impl<'a> Walk<'a> {
    fn new(ranking: &'a Ranking, layers: &'a mut [Reach], floor: u64) -> Self {
        let ends =
            layer_sizes(ranking).scan(0, |end, size| Some(mem::replace(end, *end + size as usize)));
        let (starts, open, full) = (ends.collect(), Vec::new(), Vec::new());
        let mut walk = Self { ranking, layers, starts, open, full, rank: 0, floor, is_last: true };
        // The poisoned square cannot be bitten, so the empty position is never settled.
        walk.open_empty_row(0, usize::MAX);
        walk
    }

    /// Takes the next positions, and finds the values that no earlier pass did.
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, count: u64, layout: ValueLayout, words: &mut [u64]) {
        for _ in 0..count {
            self.advance();
            let rank = self.rank as u64;
            // A value that is past the window is stored as the next window's floor.
            let earlier = (self.floor > 0).then(|| layout.get(words, rank));
            if earlier.is_none_or(|earlier| earlier.grundy == self.floor) {
                let Values { plies, grundy } = self.settle(simd);
                self.is_last &= grundy < self.floor + WINDOW;
                // Only the first pass sees every bite, and so only it finds the plies.
                let plies = earlier.map_or(plies, |earlier| earlier.plies);
                layout.set(words, rank, Values { plies, grundy });
            }
        }
    }

    /// Steps to the next position: the highest open row grows, and the rows above it empty.
    #[inline(always)]
    fn advance(&mut self) {
        let mut row = self.open.pop().expect("only the whole board has no open row");
        let (start, above) = (self.starts[row.index], row.index + 1);
        self.full.truncate(row.full_below);
        self.rank += 1;
        row.length += 1;
        row.offset = start.wrapping_sub(self.rank);
        if row.length < row.longest {
            for Run { from, to, length } in self.ranking.growth(above, row.length) {
                self.layers[start..].copy_within(from..from + length, to);
            }
            self.open.push(row);
        } else {
            // Full rows of this length step back to read the run that growth would have copied.
            let run = self.ranking.count(above, row.length - 1);
            for lower in self.full.iter_mut().rev().take_while(|lower| lower.length == row.length) {
                lower.offset = lower.offset.wrapping_sub(run);
            }
            self.full.push(row);
        }
        self.open_empty_row(above, row.length);
    }

    #[inline(always)]
    fn open_empty_row(&mut self, index: usize, length_below: usize) {
        let Some(&start) = self.starts.get(index) else { return };
        self.layers[start] = Reach::default();
        let (longest, full_below) = (self.ranking.cap(index).min(length_below), self.full.len());
        let offset = start.wrapping_sub(self.rank);
        self.open.push(Row { index, length: 0, longest, full_below, offset });
    }

    /// This position's values, which it also hands on to the positions that can be bitten to it.
    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S) -> Values {
        let (layers, rank) = (&mut *self.layers, self.rank);
        let load = |reach: Reach| u32x8::simd_from(simd, reach);
        let [mut union, mut most] = [u32x8::splat(simd, 0); 2];
        for rows in [&self.full, &self.open] {
            for row in rows {
                let reach = load(layers[row.offset.wrapping_add(rank)]);
                (union, most) = (union | reach, most.max(reach));
            }
        }
        let lane = union.simd_eq(u32::MAX).to_bitmask().trailing_ones() as usize;
        let absent = (32 * lane as u64 + u64::from(Reach::from(union)[lane % 8].trailing_ones()))
            .min(WINDOW);
        let values = Values {
            plies: Values::plies_from_score(Reach::from(most)[SET_LANES]),
            grundy: self.floor + absent,
        };

        let mark = load(MARKS[absent as usize]);
        let score = u32x8::splat(simd, values.move_score()) & load(SCORE_LANE);
        for row in &self.open {
            let reach = &mut layers[row.offset.wrapping_add(rank)];
            *reach = (mark | load(*reach)).max(score).into();
        }
        values
    }
}

const SCORE_LANE: Reach = [0, 0, 0, 0, 0, 0, 0, u32::MAX];

/// For each value in the window, the set of it alone. The one past the window gets the empty set.
static MARKS: [Reach; WINDOW as usize + 1] = {
    let (mut marks, mut value) = ([[0; SET_LANES + 1]; WINDOW as usize + 1], 0);
    while value < WINDOW as usize {
        marks[value][value / 32] = 1 << (value % 32);
        value += 1;
    }
    marks
};
