//! An exact solver for any position. `docs/solver.md` explains its methods.

mod bits;
mod blocks;
mod budget;
mod filter;
mod four_rows;
mod method;
mod openings;
#[cfg(test)]
#[path = "../../../tests/suite/oracle/chomp.rs"]
#[expect(dead_code, reason = "the other tests use the rest")]
mod oracle;
mod output;
mod pass;
pub(super) mod periods;
pub(super) mod ranking;
pub(super) mod shape;
mod solution;
mod sweep;
mod threads;
mod three_rows;
pub(super) mod values;

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use fearless_simd::Level;

use crate::Size;
use crate::chomp::saved::header::Header;
use crate::chomp::{Bite, Error, Position};
use crate::progress::{Cancelled, Progress};
use filter::Filter;
pub use openings::Openings;
use pass::{Pass, Request};
use periods::{Found, LongRows, Periods};
use shape::{Shape, non_empty};
pub use solution::Solution;
use threads::MOST_THREADS;
use values::Options;

/// The highest memory limit that the solver accepts, in bytes. No machine has more, and within this
/// limit a count of bits cannot overflow.
const MOST_BYTES: u64 = if usize::BITS < 64 { usize::MAX as u64 / 16 } else { 1 << 48 };
/// The default for `Settings::unit_bits`. A block of this many positions fits the L2 cache together
/// with its working sets. Smaller values were measured to be slower.
const UNIT_BITS: usize = 1 << 19;

/// Solves positions of any size, exactly, on all cores.
///
/// Each call makes one pass over the positions that fit in the board. The memory is worked out
/// first, and every method fails with [`Error::MemoryLimit`] if it is over the limit, or with
/// [`Error::OutOfMemory`] if the system then refuses it. A thread that the system refuses is no
/// failure: the others do its work, or the calling thread does.
///
/// ```
/// use presolved::Size;
/// use presolved::chomp::{Bite, Position, Solver};
///
/// let bar = Position::rectangle(Size::new(8, 10).unwrap())?;
/// let bites = Solver::new(1 << 30).winning_bites(&bar)?;
/// assert_eq!(bites, [Bite::new(9, 4)?, Bite::new(6, 5)?]);
/// # Ok::<(), presolved::chomp::Error>(())
/// ```
pub struct Solver<'a> {
    settings: Settings,
    progress: Box<Progress<'a>>,
}

/// The solver's limits and tuning. Only tests change `instructions`, `unit_bits`, `block_bits` and
/// `band`.
#[derive(Clone, Copy, Debug)]
struct Settings {
    memory_limit: u64,
    /// The memory that the caller already holds, which counts against the limit.
    held_bytes: u64,
    threads: usize,
    /// The vector instructions to use.
    instructions: Level,
    /// The most positions in a block (a set of positions that share their lowest rows) that is
    /// copied out and solved in cache. See `sweep/mod.rs`.
    unit_bits: usize,
    /// If set, the block method (`blocks/mod.rs`) is used on every board that allows it, with about
    /// this many positions in each block.
    block_bits: Option<usize>,
    /// If set, plies and Grundy values are found by the band method (`values/bands.rs`), with this
    /// many lengths of the bottom row in each band.
    band: Option<usize>,
}

impl<'a> Solver<'a> {
    /// A solver that keeps within this many bytes of memory.
    #[must_use]
    pub fn new(memory_limit: u64) -> Self {
        let settings = Settings {
            memory_limit: memory_limit.min(MOST_BYTES),
            held_bytes: 0,
            threads: 1,
            instructions: Level::new(),
            unit_bits: UNIT_BITS,
            block_bits: None,
            band: None,
        };
        let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Self { settings, progress: Box::new(|_| Ok(())) }.threads(cores)
    }

    /// Uses at most this many threads, instead of one per core. The answers do not depend on the
    /// number. With one thread, as always in WebAssembly, the calling thread does the work.
    #[must_use]
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.settings.threads = threads.get().min(MOST_THREADS);
        self
    }

    /// Reports the share of the work that is done, from 0 to 1, ten times a second or more, and
    /// at the end. The callback runs on the calling thread. If it fails, the solver gives up, with
    /// [`Error::Cancelled`].
    ///
    /// ```
    /// use presolved::Cancelled;
    /// use presolved::chomp::{Error, Position, Solver};
    ///
    /// let mut solver = Solver::new(1 << 30).on_progress(|_| Err(Cancelled));
    /// assert_eq!(solver.solve(&Position::new(&[16; 16])?).err(), Some(Error::Cancelled));
    /// # Ok::<(), presolved::chomp::Error>(())
    /// ```
    #[must_use]
    pub fn on_progress(mut self, callback: impl FnMut(f64) -> Result<(), Cancelled> + 'a) -> Self {
        self.progress = Box::new(callback);
        self
    }

    /// Every bite that leaves a losing position, by rising row. A losing position has none.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn winning_bites(&mut self, position: &Position) -> Result<Vec<Bite>, Error> {
        let shape = Shape::of(position);
        let (caps, mut bites) = (shape.caps(), Vec::new());
        let pass = Pass::plan(&caps, Request::of(Filter::Bitten(&shape.lengths)), self.settings)?;
        pass.for_each_position(&mut self.progress, |left| {
            let row = left.iter().zip(&shape.lengths).position(|(left, whole)| left < whole);
            bites.extend(row.map(|row| shape.restore(Bite::shortening(row, left[row]))));
            ControlFlow::Continue(())
        })?;
        bites.sort_unstable_by_key(|bite| bite.row());
        Ok(bites)
    }

    /// Every winning first bite of every rectangle that fits in `size`. Cancelling is not an error
    /// here: the result then covers only the smaller size in [`Openings::finished`].
    ///
    /// # Errors
    /// See [`Solver`]. Also [`Error::TooManyRows`] if both sides of `size` exceed the most rows
    /// that a position may have.
    pub fn openings(&mut self, size: Size) -> Result<Openings, Error> {
        Openings::find(size, self.settings, &mut self.progress)
    }

    /// The number of losing positions that fit in `board`.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn count_losing(&mut self, board: &Position) -> Result<u64, Error> {
        let caps = Shape::of(board).caps();
        Pass::plan(&caps, Request::of(Filter::Nothing), self.settings)?.count(&mut self.progress)
    }

    /// Visits each losing position that fits in `board`, as the lengths of its non-empty rows,
    /// until the visitor breaks. Each comes after every one that fits inside it, and the order
    /// is the same on every run. The visitor runs on the calling thread.
    ///
    /// # Errors
    /// See [`Solver`].
    ///
    /// ```
    /// use presolved::chomp::{Position, Solver};
    /// use std::ops::ControlFlow;
    ///
    /// let mut losing = Vec::new();
    /// Solver::new(1 << 30).for_each_losing(&Position::new(&[3, 3])?, |lengths| {
    ///     losing.push(lengths.to_vec());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(losing, [vec![1], vec![2, 1], vec![3, 2]]);
    /// # Ok::<(), presolved::chomp::Error>(())
    /// ```
    pub fn for_each_losing(
        &mut self,
        board: &Position,
        mut visit: impl FnMut(&[u64]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let shape = Shape::of(board);
        let (caps, mut upright) = (shape.caps(), Vec::new());
        let pass = Pass::plan(&caps, Request::of(Filter::Everything), self.settings)?;
        pass.for_each_position(&mut self.progress, |lengths| match shape.transposed {
            true => {
                shape::transpose(lengths, &mut upright);
                visit(&upright)
            }
            false => visit(non_empty(lengths)),
        })
    }

    /// Solves every position that fits in `board`, and keeps the answers for lookup.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn solve(&mut self, board: &Position) -> Result<Solution, Error> {
        Solution::of_losing(board, self.settings, &mut self.progress)
    }

    /// The same as [`solve`](Self::solve), with every position's plies and Grundy value too. It
    /// takes 2 to 15 bytes a position on most boards, rather than about a bit.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn solve_with_values(&mut self, board: &Position) -> Result<Solution, Error> {
        Solution::of_values(board, self.settings, &mut self.progress)
    }

    /// Finds the plies and Grundy values of a position and of each position one bite away, without
    /// keeping a table. Returns `None`, and solves nothing, if a table of all the positions inside
    /// this one is worth keeping, so that the caller can build that instead.
    pub(crate) fn values_alone(&mut self, position: &Position) -> Result<Option<Options>, Error> {
        let shape = Shape::of(position);
        let board = values::Board::new(&shape.lengths, self.settings)?;
        if board.is_worth_keeping(Header::words_for(&shape.lengths)) {
            return Ok(None);
        }
        board.options(&shape, &mut self.progress).map(Some)
    }

    /// Searches for the periods with which the losing lengths of the two lowest rows repeat, for
    /// every arrangement of the upper rows that fits in those of `rows`.
    pub(crate) fn periods(&mut self, rows: &LongRows) -> Result<Found, Error> {
        Periods::find(rows, self.settings, &mut self.progress)
    }

    pub(crate) fn memory_limit(&self) -> u64 {
        self.settings.memory_limit
    }

    /// Calls `ask` with `held_bytes`, which the caller has allocated, counted against the limit.
    pub(crate) fn holding<T>(&mut self, held_bytes: u64, ask: impl FnOnce(&mut Self) -> T) -> T {
        self.settings.held_bytes += held_bytes;
        let answer = ask(self);
        self.settings.held_bytes -= held_bytes;
        answer
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("settings", &self.settings).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    pub fn instruction_sets() -> impl Iterator<Item = Level> {
        let best = Level::new();
        let sets = [Some(Level::baseline()), Some(best)].into_iter();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let sets =
            sets.chain([best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]);
        sets.flatten()
    }

    fn answers(mut solver: Solver<'_>, board: &Position) -> (Vec<Vec<u64>>, u64, Vec<Bite>) {
        let mut losing = Vec::new();
        let listed = solver.for_each_losing(board, |lengths| {
            losing.push(lengths.to_vec());
            ControlFlow::Continue(())
        });
        listed.unwrap();
        (losing, solver.count_losing(board).unwrap(), solver.winning_bites(board).unwrap())
    }

    /// A small `unit_bits` makes these boards take the code path in `sweep/layers.rs`, which
    /// otherwise only large boards reach.
    #[test]
    fn every_vector_path_thread_count_and_unit_gives_the_same_answers() {
        let boards: [&[u64]; 6] = [
            &[10; 10],
            &[90; 4],
            &[700; 3],
            &[60, 50, 50, 48, 20],
            &[14, 14, 11, 9, 9, 9, 4, 3, 3, 1, 1],
            &[220, 200, 190, 6],
        ];
        for board in boards.map(|lengths| Position::new(lengths).unwrap()) {
            let expected = answers(Solver::new(u64::MAX), &board);
            assert_eq!(expected.0.len() as u64, expected.1);
            for instructions in instruction_sets() {
                for (threads, unit_bits) in [(1, 1 << 30), (2, 3000), (5, 40)] {
                    let mut solver = Solver::new(u64::MAX);
                    solver.settings =
                        Settings { threads, instructions, unit_bits, ..solver.settings };
                    assert!(
                        answers(solver, &board) == expected,
                        "{board:?} {instructions:?} {threads}"
                    );
                }
            }
        }
    }
}
