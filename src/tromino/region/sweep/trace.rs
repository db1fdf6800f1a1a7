//! The sweep that only asks whether a profile can be reached, and traces a tiling back.

use std::ops::Range;

use super::Strip;
use super::squares::{past_square, past_square_with_absent_corner, sweep_squares};
use crate::memory::zeroed;
use crate::tromino::region::layout::Layout;
use crate::tromino::{Error, Piece};

pub fn has_tiling(strip: &Strip<'_>) -> Result<bool, Error> {
    let trace = Trace { strip, absent: strip.absent()? };
    let mut table = trace.first_table()?;
    trace.advance(&mut table, trace.squares());
    Ok(table[table.len() - 1])
}

/// Covers the part, which must have a tiling, over any pieces that it had.
pub fn tile(strip: &Strip<'_>, layout: &mut Layout) -> Result<(), Error> {
    let trace = Trace { strip, absent: strip.absent()? };
    let table = trace.first_table()?;
    trace.back(&table, trace.squares(), table.len() - 1, layout).map(drop)
}

/// Squares are numbered in the order of the sweep.
struct Trace<'a> {
    strip: &'a Strip<'a>,
    absent: Vec<u64>,
}

impl Trace<'_> {
    fn squares_in_row(&self) -> usize {
        self.strip.size.columns() as usize - 1
    }

    fn squares(&self) -> Range<usize> {
        0..self.squares_in_row() * (self.absent.len() - 1)
    }

    /// A square's row and column.
    fn place(&self, square: usize) -> (usize, usize) {
        (square / self.squares_in_row(), square % self.squares_in_row())
    }

    /// As if a row had just ended, with the first row below it.
    fn first_table(&self) -> Result<Vec<bool>, Error> {
        let profiles = self.strip.profiles() as usize;
        let mut table = zeroed(profiles)?;
        table[profiles / 2 + self.absent[0] as usize] = true;
        Ok(table)
    }

    fn advance(&self, table: &mut [bool], mut squares: Range<usize>) {
        while !squares.is_empty() {
            let (row, first) = self.place(squares.start);
            let end = self.squares_in_row().min(first + squares.len());
            sweep_squares(table, first..end, self.absent[row + 1]);
            squares.start += end - first;
        }
    }

    /// Places pieces in some squares so as to reach `goal` after them, and gives the profile of
    /// `table` that they start from. Halving the squares keeps only a table for each level.
    fn back(
        &self,
        table: &[bool],
        squares: Range<usize>,
        goal: usize,
        layout: &mut Layout,
    ) -> Result<usize, Error> {
        if squares.len() == 1 {
            return Ok(self.back_one(table, squares.start, goal, layout));
        }
        let middle = squares.start.midpoint(squares.end);
        let mut halfway = zeroed(table.len())?;
        halfway.copy_from_slice(table);
        self.advance(&mut halfway, squares.start..middle);
        let goal = self.back(&halfway, middle..squares.end, goal, layout)?;
        drop(halfway);
        self.back(table, squares.start..middle, goal, layout)
    }

    fn back_one(&self, table: &[bool], square: usize, goal: usize, layout: &mut Layout) -> usize {
        let (row, column) = self.place(square);
        let is_absent = |column: usize| self.absent[row + 1] >> column & 1 == 1;
        let rule = if is_absent(column + 1) { past_square_with_absent_corner } else { past_square };
        let after = goal >> column & 0b111;
        // The profile in `table` that has these bits for the square. A row starts with a shift.
        let source = |before: usize| match goal & !(0b111 << column) | before << column {
            profile if column > 0 => Some(profile),
            profile => ((profile & 1 == 1) == is_absent(0)).then(|| (table.len() + profile) / 2),
        };
        let (before, profile) = (0..8)
            .filter(|&before| rule(std::array::from_fn(|bits| bits == before))[after])
            .filter_map(|before| Some((before, source(before)?)))
            .find(|&(_, profile)| table[profile])
            .expect("a profile is reached only from one that is");

        let is_newly_covered = [
            before & 0b010 == 0,
            (before ^ after) & 0b100 != 0,
            (before ^ after) & 0b001 != 0,
            after & 0b010 != 0 && !is_absent(column + 1),
        ];
        if is_newly_covered.contains(&true)
            && let Some(gap) = (0..4).find(|&corner| !is_newly_covered[usize::from(corner)])
        {
            layout.place_piece(self.unturned(row as u64, column as u64, gap));
        }
        profile
    }

    fn unturned(&self, row: u64, column: u64, gap: u8) -> Piece {
        let origin = self.strip.origin;
        match self.strip.is_turned {
            true => Piece { origin: origin.moved(column, row), gap: gap >> 1 | (gap & 1) << 1 },
            false => Piece { origin: origin.moved(row, column), gap },
        }
    }
}
