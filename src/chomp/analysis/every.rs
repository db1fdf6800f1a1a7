//! Analyses every position in a board, much faster than one by one.
//!
//! A row has at most one winning bite. A position's bites in a row reach the position that is one
//! square shorter in that row, and whatever that one reaches in the same row. So positions are
//! taken in lexicographic order, and each row keeps a *layer*: its winning bite for every way to
//! fill the rows above it. A layer is indexed by the *rank* of those rows, which is their index in
//! lexicographic order. A position then costs a step for each row, and not for each square.

use std::ops::ControlFlow;

use super::sources::{self, Lookup};
use super::{Analysis, Source};
use crate::chomp::saved::lookup::TableView;
use crate::chomp::saved::pages::Words;
use crate::chomp::solver::ranking::{Ranking, Run};
use crate::chomp::solver::shape::{self, non_empty};
use crate::chomp::{Bite, Error, Outcome, Position, Rows, Values};
use crate::memory::{OutOfMemory, zeroed};

/// Visits the positions that fit in `board`, in lexicographic order, until `visit` breaks. Each is
/// padded with empty rows to the board's height. `table` is a solved table that must have game
/// lengths and Grundy values, and `source` labels the answers that come from it.
pub fn for_each_analysis(
    table: TableView<impl Words>,
    source: Source,
    board: &Position,
    mut visit: impl FnMut(&Analysis) -> ControlFlow<()>,
) -> Result<(), Error> {
    // If the board must be transposed to fit the table, every position is transposed too.
    let is_transposed = table.find(board.lengths())?.is_transposed();
    let mut turned = Vec::new();
    let mut values_of = |lengths: &[u64]| -> Result<Values, Error> {
        if is_transposed {
            shape::transpose(lengths, &mut turned);
        }
        table.values_of(if is_transposed { &turned } else { lengths })?.ok_or(Error::NoValues)
    };
    let (mut walk, mut left) = (Walk::new(board)?, Vec::new());
    let mut win = Analysis::without_values(Rows::from(board.clone()), Vec::new(), source);
    win.outcome = Some(Outcome::Win);
    while walk.advance() {
        let lengths = non_empty(&walk.lengths);
        let Values { plies, grundy } = values_of(lengths)?;
        let formula = Lookup::built_in(lengths);
        if grundy == 0 {
            // Losing positions are rare, so each can try all its bites for the longest defence.
            let rows = Rows::new(&walk.lengths)?;
            let loss = match formula {
                Some(lookup) => lookup.analyse(rows)?,
                None => sources::read(table, rows, source)?,
            };
            walk.note_loss();
            if visit(&loss).is_break() {
                break;
            }
            continue;
        }
        win.rows.replace(&walk.lengths);
        walk.winning_bites(&mut win.winning_bites);
        (win.plies, win.grundy) = (Some(plies), Some(grundy));
        win.source = formula.map_or(source, Lookup::source);
        win.best_bite = win.winning_bites.first().copied();
        win.win_plies.clear();
        if win.winning_bites.len() > 1 {
            for bite in &win.winning_bites {
                lengths.clone_into(&mut left);
                bite.apply(&mut left)?;
                win.win_plies.push(Some(values_of(&left)?.plies + 1));
            }
            let quickest = win.win_plies.iter().position(|&it| it == win.plies);
            win.best_bite = quickest.map(|index| win.winning_bites[index]);
        }
        if visit(&win).is_break() {
            break;
        }
    }
    Ok(())
}

/// Goes through a board's positions, and knows the winning bites of each from the losses before it.
struct Walk {
    ranking: Ranking,
    lengths: Vec<u64>,
    /// For each row, and by the rank of the rows above it, the column of its winning bite or 0.
    /// A row that is at its longest is never extended, so its layer stays as for one square less.
    layers: Vec<Vec<u32>>,
}

impl Walk {
    fn new(board: &Position) -> Result<Self, OutOfMemory> {
        let (ranking, rows) = (Ranking::new(board.lengths())?, board.lengths().len());
        let layer = |row| zeroed(ranking.count(row + 1, ranking.cap(row) - 1));
        let layers = (0..rows).map(layer).collect::<Result<_, _>>()?;
        Ok(Self { ranking, lengths: zeroed(rows)?, layers })
    }

    #[inline]
    fn is_longest(&self, row: usize) -> bool {
        self.lengths[row] == self.ranking.cap(row) as u64
            || row > 0 && self.lengths[row] == self.lengths[row - 1]
    }

    /// Steps to the next position, and returns whether there was one.
    #[inline]
    fn advance(&mut self) -> bool {
        let Some(row) = (0..self.lengths.len()).rfind(|&row| !self.is_longest(row)) else {
            return false;
        };
        self.lengths[row] += 1;
        self.lengths[row + 1..].fill(0);
        if !self.is_longest(row) {
            for Run { from, to, length } in self.ranking.growth(row + 1, self.lengths[row] as usize)
            {
                self.layers[row].copy_within(from..from + length, to);
            }
        }
        if let Some(layer) = self.layers.get_mut(row + 1) {
            layer[0] = 0;
        }
        true
    }

    /// Replaces `bites` by this position's winning bites, by rising row.
    #[inline]
    fn winning_bites(&self, bites: &mut Vec<Bite>) {
        bites.clear();
        // `rank` is the rank of the rows above this row. `cut_rank` is their rank once they are cut
        // to at most one square less than this row's length.
        let (mut rank, mut cut_rank, mut length_above) = (0, 0, 0);
        for (row, &length) in non_empty(&self.lengths).iter().enumerate().rev() {
            if length > length_above {
                cut_rank = rank;
            }
            let index = if self.is_longest(row) { cut_rank } else { rank };
            if let column @ 1.. = self.layers[row][index] {
                bites.push(Bite::shortening(row, u64::from(column) - 1));
            }
            // `starts` gives what a row adds to the rank at each length. No row lies under the
            // bottom row to need that rank, so the bottom row may have no entries.
            if let Some(&[shorter, own]) =
                self.ranking.starts(row).get(length as usize - 1..).and_then(<[_]>::first_chunk)
            {
                (rank, cut_rank) = (rank + own, cut_rank + shorter);
            }
            length_above = length;
        }
        bites.reverse();
    }

    /// Records in the layers that the current position loses, so that the positions that are longer
    /// in one row find their winning bite to it.
    fn note_loss(&mut self) {
        let mut rank = 0;
        for row in (0..self.lengths.len()).rev() {
            if !self.is_longest(row) {
                self.layers[row][rank as usize] = self.lengths[row] as u32 + 1;
            }
            rank += self.ranking.start(row, self.lengths[row] as usize);
        }
    }
}
