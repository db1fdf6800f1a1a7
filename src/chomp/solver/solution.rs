//! A solved board, held in memory in the layout of a saved table, which is the file that
//! `Solution::save` writes.

use std::ops::ControlFlow;
use std::{fmt, io};

use super::Settings;
use super::filter::Filter;
use super::pass::{Pass, Request};
use super::ranking::Ranking;
use super::shape::Shape;
use super::values;
use crate::chomp::analysis::{every, sources::Lookup};
use crate::chomp::saved::header::{Content, Header};
use crate::chomp::saved::lookup::TableView;
use crate::chomp::saved::pages;
use crate::chomp::saved::rank_set::{RankSet, RankSetWriter};
use crate::chomp::{Analysis, Bite, Error, Position, Rows, Source};
use crate::memory::{OutOfMemory, with_capacity};
use crate::progress::Progress;

/// The answer to every position that fits in a board, from [`solve`](super::Solver::solve) or
/// [`solve_with_values`](super::Solver::solve_with_values).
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
    words: Vec<u64>,
    header: Header,
}

impl Solution {
    pub(super) fn of_losing(
        board: &Position,
        settings: Settings,
        progress: &mut Progress<'_>,
    ) -> Result<Self, Error> {
        let shape = Shape::of(board);
        let caps = shape.caps();
        let ranking = Ranking::for_table(&caps, settings.memory_limit)?;
        let (ranks, losing) = (ranking.positions(), expected_losing(&ranking));
        let set = RankSet::holding(losing, ranks);
        let fixed = Header::words_for(&caps).saturating_add(set.directory_words(ranks));
        let members = set.member_words(losing, ranks);
        let parts = [fixed.saturating_mul(8), ranking.bytes(), Pass::sorting_bytes(&caps)];
        let request = Request {
            filter: Filter::Everything,
            answer_bytes: parts.into_iter().fold(0, u64::saturating_add),
            stored_bytes: Some(members.saturating_mul(8)),
        };
        let pass = Pass::plan(&caps, request, settings)?;

        // If the solving method holds every losing position, `words` must grow only as the method
        // frees them. Reserving all of it now would need memory for both copies.
        let size = if pass.method.holds_every_position() { fixed } else { fixed + members };
        let mut words = with_capacity(size as usize).map_err(|_| pass.budget.out_of_memory())?;
        let start = |row, length| ranking.start(row, length);
        let header =
            Header::begin_table(&mut words, &shape.lengths, &caps, start, Content::Losing(set));
        let mut writer = RankSetWriter::new(set, ranks, &mut words);
        pass.for_each_rank(&ranking, progress, |ranks| writer.extend(ranks))?;
        writer.close_bucket().map_err(|_| pass.budget.out_of_memory())?;
        Ok(Self::new(words, header))
    }

    pub(super) fn of_values(
        board: &Position,
        settings: Settings,
        progress: &mut Progress<'_>,
    ) -> Result<Self, Error> {
        let caps = &Shape::of(board).lengths;
        let board = values::Board::new(caps, settings)?;
        let mut words = board.table(Header::words_for(caps), progress)?;
        let mut header_words =
            with_capacity(Header::words_for(caps) as usize).map_err(|OutOfMemory(bytes)| {
                Error::OutOfMemory { needed: board.table_bytes() + bytes }
            })?;
        let (start, content) =
            (|row, length| board.ranking.start(row, length), Content::Values(board.layout));
        let header = Header::begin_table(&mut header_words, caps, caps, start, content);
        words[..header_words.len()].copy_from_slice(&header_words);
        Ok(Self::new(words, header))
    }

    /// The winning bites of a position, by rising row. `None` if it fits the board in neither
    /// orientation.
    #[must_use]
    pub fn winning_bites(&self, position: &Position) -> Option<Vec<Bite>> {
        let placed = self.table().find(position.lengths()).ok()?;
        placed.winning_bites().ok()?.map(Result::ok).collect()
    }

    /// All that is known of a position, with no more solving.
    ///
    /// # Errors
    /// [`Error::OutsideSavedTable`] if it fits the board in neither orientation.
    pub fn analyse(&self, rows: Rows) -> Result<Analysis, Error> {
        Lookup::Solved(self).analyse_alone(rows)
    }

    /// Visits the analysis of every position that fits in `board`, in lexicographic order, until
    /// the visitor breaks. Each position has as many rows as the board, some of which may be empty.
    /// This is far faster than analysing the positions one by one.
    ///
    /// # Errors
    /// [`Error::OutsideSavedTable`] if that board does not fit, or [`Error::NoValues`].
    pub fn for_each_analysis(
        &self,
        board: &Position,
        visit: impl FnMut(&Analysis) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        every::for_each_analysis(self.table(), Source::Solver, board, visit)
    }

    /// Writes a saved table, for [`TableFile`](crate::chomp::TableFile) or
    /// [`SavedTable`](crate::chomp::SavedTable). A board gives the same bytes on every machine.
    ///
    /// # Errors
    /// Any error from writing to `output`. There is no need to wrap `output` in a buffer.
    pub fn save(&self, output: impl io::Write) -> io::Result<()> {
        pages::write(&self.words, output)
    }

    fn new(mut words: Vec<u64>, header: Header) -> Self {
        Header::end_table(&mut words);
        words.shrink_to_fit();
        Self { words, header }
    }

    pub(crate) fn bytes(&self) -> u64 {
        size_of_val(&self.words[..]) as u64
    }

    pub(crate) fn table(&self) -> TableView<&[u64]> {
        TableView { words: &self.words[..], header: self.header }
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution").field("header", &self.header).finish_non_exhaustive()
    }
}

/// A generous estimate of the number of losing positions. On a two-row board of n squares, 4 in
/// every n positions lose. With more rows the figure is lower: 3.1 on 3×10,000, and 1.4 on 16×16.
fn expected_losing(ranking: &Ranking) -> u64 {
    (ranking.positions() / ranking.squares() + 1).saturating_mul(4)
}
