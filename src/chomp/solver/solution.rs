//! A solved board, held in memory in the layout of a saved table.

use std::ops::ControlFlow;
use std::{fmt, io};

use super::ranking::Ranking;
use super::shape::Shape;
use super::values::{self, positions, squares};
use crate::chomp::saved::{
    self, Content, RankSet, RankSetWriter, Table, TableHeader, ValueLayout, front,
};
use crate::chomp::{Bite, Error, Position, Solver};

/// The answer to every position that fits in a board, from [`Solver::solve`] or
/// [`Solver::solve_with_values`].
///
/// ```
/// use presolved::chomp::{Bite, Position, Solver};
///
/// let solution = Solver::new(1 << 30).solve(&Position::new(&[6, 6, 6, 6])?)?;
/// let square = Position::new(&[4, 4, 4, 4])?;
/// assert_eq!(solution.winning_bites(&square), Some(vec![Bite::new(2, 2)?]));
/// assert_eq!(solution.winning_bites(&Position::new(&[7])?), None);
/// # Ok::<(), presolved::chomp::Error>(())
/// ```
pub struct Solution {
    board: Position,
    words: Vec<u64>,
    header: TableHeader,
}

impl Solver<'_> {
    /// Solves every position that fits in `board`, and keeps the answers for lookup.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn solve(&mut self, board: &Position) -> Result<Solution, Error> {
        let shape = Shape::of(board);
        let ranking = self.rank(&shape.caps())?;
        let (ranks, losing) = (positions(&ranking), expected_losing(&ranking));
        let set = RankSet::holding(losing, ranks);
        let size = front::words(&ranking).saturating_add(set.words(losing, ranks));
        let job = self.plan_fold(&shape, size.saturating_mul(8).saturating_add(ranking.bytes()))?;

        let mut words = reserve(size).ok_or(job.out_of_memory())?;
        let header = front::begin(&mut words, &shape.lengths, &ranking, Content::Losing(set));
        let (mut writer, mut written) = (RankSetWriter::new(set, ranks, &mut words), Ok(()));
        job.fold(&mut |share| self.watch(share), <[u64]>::to_vec, |ranks| {
            written = writer.extend(&ranks);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        written.and_then(|()| writer.close_bucket()).map_err(|_| job.out_of_memory())?;
        Ok(Solution::new(board, words, header))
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
        let (shape, limit) = (Shape::of(board), self.settings.memory_limit);
        let ranking = self.rank(&shape.lengths)?;
        let layout = ValueLayout::holding(squares(&ranking))
            .ok_or(Error::MemoryLimit { needed: u64::MAX, limit })?;
        let size = front::words(&ranking).saturating_add(layout.words(positions(&ranking)));
        let parts = [size.saturating_mul(8), ranking.bytes(), values::bytes(&ranking)];
        let needed = parts.into_iter().fold(held, u64::saturating_add);
        if needed > limit {
            return Err(Error::MemoryLimit { needed, limit });
        }

        let out_of_memory = Error::OutOfMemory { needed };
        let mut words = reserve(size).ok_or(out_of_memory)?;
        let header = front::begin(&mut words, &shape.lengths, &ranking, Content::Values(layout));
        words.resize(size as usize, 0);
        values::fill(&ranking, layout, &mut words[header.origin as usize..], self, out_of_memory)?;
        Ok(Solution::new(board, words, header))
    }

    fn rank(&self, caps: &[u64]) -> Result<Ranking, Error> {
        let limit = self.settings.memory_limit;
        // The table holds the ranking's counts a second time.
        let needed = Ranking::least_bytes(caps).saturating_add(Ranking::table_bytes(caps));
        let is_too_large = Ranking::table_bytes(caps) > limit / 2;
        let ranking = if is_too_large { Err(needed) } else { Ranking::within(caps, limit) };
        ranking.map_err(|needed| Error::MemoryLimit { needed, limit })
    }
}

impl Solution {
    /// The winning bites of a position, by rising row. `None` if it does not fit in the board.
    #[must_use]
    pub fn winning_bites(&self, position: &Position) -> Option<Vec<Bite>> {
        let placed = self.table().place(position.lengths()).ok()?;
        let placed = placed.filter(|_| position.fits_inside(&self.board))?;
        placed.winning_bites().ok()?.map(Result::ok).collect()
    }

    /// Writes a saved table, for [`TableFile`](super::TableFile) or
    /// [`SavedTable`](super::SavedTable). A board gives the same bytes on every machine.
    ///
    /// # Errors
    /// Those of `output`, which needs no buffer.
    pub fn save(&self, output: impl io::Write) -> io::Result<()> {
        saved::write(&self.words, output)
    }

    fn new(board: &Position, mut words: Vec<u64>, header: TableHeader) -> Self {
        front::end(&mut words);
        words.shrink_to_fit();
        Self { board: board.clone(), words, header }
    }

    pub(crate) fn bytes(&self) -> u64 {
        size_of_val(&self.words[..]) as u64
    }

    pub(crate) fn table(&self) -> Table<&[u64]> {
        Table { words: &self.words[..], header: self.header }
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution").field("board", &self.board).finish_non_exhaustive()
    }
}

fn reserve(size: u64) -> Option<Vec<u64>> {
    let mut words = Vec::new();
    words.try_reserve_exact(size.try_into().ok()?).ok()?;
    Some(words)
}

/// A generous guess at the number of losing positions. With two rows, four in every `squares`
/// positions lose. More rows have fewer: 3.1 on 3×10,000, and 1.4 on 16×16.
fn expected_losing(ranking: &Ranking) -> u64 {
    (positions(ranking) / squares(ranking) + 1).saturating_mul(4)
}
