//! The [`Solver`], and the questions that it answers with one pass over a board.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::filter::PositionFilter;
use super::job::Job;
use super::method::Settings;
use super::shape::{self, Shape};
use super::solution::Solution;
use crate::Size;
use crate::chomp::{Bite, Error, Position};
use crate::progress::Cancelled;

/// Solves positions of any size, exactly, on all cores.
///
/// Each question is one pass over the positions that fit in the board. The memory is worked out
/// first, and every method fails with [`Error::MemoryLimit`] if it is over the limit, or with
/// [`Error::OutOfMemory`] if the system then refuses it. A thread that the system refuses is
/// no failure: the others do its work, or the calling thread does.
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
    pub(crate) settings: Settings,
    progress: Box<dyn FnMut(f64) + 'a>,
    is_cancelled: Box<dyn FnMut() -> bool + 'a>,
}

/// A winning first bite on a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Opening {
    /// The rectangle.
    pub size: Size,
    /// The bite.
    pub bite: Bite,
}

impl<'a> Solver<'a> {
    /// A solver that keeps within this many bytes of memory.
    #[must_use]
    pub fn new(memory_limit: u64) -> Self {
        Self {
            settings: Settings::new(memory_limit),
            progress: Box::new(|_| {}),
            is_cancelled: Box::new(|| false),
        }
    }

    /// Uses at most this many threads, rather than one a core. The answers do not depend on it.
    /// With one, as always in WebAssembly, the work is done on the calling thread.
    #[must_use]
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.settings = self.settings.threads(threads.get());
        self
    }

    /// Reports the share of the work that is done, from 0 to 1, ten times a second or more, and
    /// at the end. The callback runs on the calling thread.
    #[must_use]
    pub fn on_progress(mut self, callback: impl FnMut(f64) + 'a) -> Self {
        self.progress = Box::new(callback);
        self
    }

    /// Asks the callback, each time that progress is reported, whether to give up. Once it says
    /// so, the question at hand fails with [`Error::Cancelled`]. It runs on the calling thread.
    ///
    /// ```
    /// use presolved::chomp::{Error, Position, Solver};
    ///
    /// let mut solver = Solver::new(1 << 30).cancel_when(|| true);
    /// assert_eq!(solver.count_losing(&Position::new(&[16; 16])?), Err(Error::Cancelled));
    /// # Ok::<(), presolved::chomp::Error>(())
    /// ```
    #[must_use]
    pub fn cancel_when(mut self, callback: impl FnMut() -> bool + 'a) -> Self {
        self.is_cancelled = Box::new(callback);
        self
    }

    /// Every bite that leaves a losing position, by rising row. A losing position has none.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn winning_bites(&mut self, position: &Position) -> Result<Vec<Bite>, Error> {
        let shape = Shape::of(position);
        let mut bites = Vec::new();
        let job = Job::new(&shape, self.settings, 0, 0)?;
        job.visit(
            PositionFilter::Bitten(&shape.lengths),
            &mut |share| self.report(share),
            &mut |left| {
                let row = left.iter().zip(&shape.lengths).position(|(left, whole)| left < whole);
                bites.extend(row.map(|row| shape.restore(Bite::shortening(row, left[row]))));
                ControlFlow::Continue(())
            },
        )?;
        bites.sort_unstable_by_key(|bite| bite.row());
        Ok(bites)
    }

    /// Every winning opening of every rectangle that fits in `size`, ordered by the rectangle's
    /// rows, then its columns, then the bite's row.
    ///
    /// # Errors
    /// See [`Solver`], and [`Error::TooManyRows`] if both sides are past that limit.
    pub fn openings(&mut self, size: Size) -> Result<Vec<Opening>, Error> {
        let (openings, finished) = self.openings_until_cancelled(size)?;
        if finished == Some(size) { Ok(openings) } else { Err(Error::Cancelled) }
    }

    /// The same, but a cancelled search is no failure. It gives the openings of a smaller size,
    /// whose longer side it has finished, with that size. That is `None` if it finished none.
    ///
    /// # Errors
    /// As for [`openings`](Self::openings).
    pub fn openings_until_cancelled(
        &mut self,
        size: Size,
    ) -> Result<(Vec<Opening>, Option<Size>), Error> {
        let shape = Shape::rectangle(size)?;
        let mut openings = Vec::new();
        // Nearly every rectangle has one opening, and a growing list may take twice its size.
        let list_bytes = size.area().saturating_mul(3 * size_of::<Opening>() as u128);
        let job = Job::new(&shape, self.settings, list_bytes.try_into().unwrap_or(u64::MAX), 0)?;
        let mut add = |rows: usize, columns: u64, bite: Bite| {
            let size = Size::new(rows as u64, columns).expect("a bitten bar is not empty");
            let size = if shape.transposed { size.transposed() } else { size };
            openings.push(Opening { size, bite: shape.restore(bite) });
        };
        // A single row or column is bitten down to the poisoned square, the one losing rectangle.
        (2..=shape.lengths[0]).for_each(|columns| add(1, columns, Bite::shortening(0, 1)));
        (2..=shape.lengths.len()).for_each(|rows| add(rows, 1, Bite::shortening(1, 0)));
        let mut width = 0;
        let mut visit = |left: &[u64]| {
            width = job.finished_below(left).saturating_sub(1);
            let left = non_empty(left);
            if let Some(row) = left.iter().position(|&length| length < left[0]) {
                add(left.len(), left[0], Bite::shortening(row, left[row]));
            }
            ControlFlow::Continue(())
        };
        let visited = job.visit(
            PositionFilter::BittenRectangles,
            &mut |share| self.report(share),
            &mut visit,
        );
        let finished = match visited {
            Err(Error::Cancelled) if shape.transposed => Size::new(width, size.columns()),
            Err(Error::Cancelled) => Size::new(size.rows(), width),
            visited => visited.map(|_| Some(size))?,
        };
        let fits = |size: Size, outer: Size| {
            size.rows() <= outer.rows() && size.columns() <= outer.columns()
        };
        openings.retain(|opening| finished.is_some_and(|finished| fits(opening.size, finished)));
        openings.sort_unstable_by_key(|it| (it.size.rows(), it.size.columns(), it.bite.row()));
        Ok((openings, finished))
    }

    /// The number of losing positions that fit in `board`.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn count_losing(&mut self, board: &Position) -> Result<u64, Error> {
        let job = Job::new(&Shape::of(board), self.settings, 0, 0)?;
        job.visit(PositionFilter::Nothing, &mut |share| self.report(share), &mut |_| {
            ControlFlow::Continue(())
        })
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
        let job = Job::new(&shape, self.settings, 0, 0)?;
        let mut upright = Vec::new();
        let mut visit = |lengths: &[u64]| match shape.transposed {
            true => {
                shape::transpose(lengths, &mut upright);
                visit(&upright)
            }
            false => visit(non_empty(lengths)),
        };
        job.visit(PositionFilter::Everything, &mut |share| self.report(share), &mut visit).map(drop)
    }

    /// Solves every position that fits in `board`, and keeps the answers for lookup.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn solve(&mut self, board: &Position) -> Result<Solution, Error> {
        Solution::of_losing(board, self.settings, &mut |share| self.report(share))
    }

    /// The same as [`solve`](Self::solve), with every position's plies and Grundy value too. It
    /// runs on the calling thread, and takes some 20 bytes a position rather than about a bit.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn solve_with_values(&mut self, board: &Position) -> Result<Solution, Error> {
        self.solve_with_values_beside(board, 0)
    }

    /// `held` is the memory that the caller already takes out of the limit.
    pub(crate) fn solve_with_values_beside(
        &mut self,
        board: &Position,
        held: u64,
    ) -> Result<Solution, Error> {
        Solution::of_values(board, self.settings, held, &mut |share| self.report(share))
    }

    /// Reports progress, and fails if the caller has cancelled.
    fn report(&mut self, share: f64) -> Result<(), Cancelled> {
        (self.progress)(share);
        if (self.is_cancelled)() { Err(Cancelled) } else { Ok(()) }
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("settings", &self.settings).finish_non_exhaustive()
    }
}

fn non_empty(lengths: &[u64]) -> &[u64] {
    &lengths[..lengths.partition_point(|&length| length > 0)]
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;

    fn instruction_sets() -> impl Iterator<Item = Level> {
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

    /// Small units put these boards through the layers that only large ones would reach.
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
