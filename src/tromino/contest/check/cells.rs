//! Checks a tiling that is written as one piece on each line.

use super::bits::Bits;
use super::recent::RecentPieces;
use super::{Checked, Checker, Fault, OnPiece};
use crate::text::{self, Place, Reader};
use crate::tromino::{Cell, Error, Piece, Region};

pub struct LineChecker<'a> {
    region: &'a Region,
    columns: u64,
    /// The holes and the covered cells, by their index in row-major order.
    taken: Bits,
    /// The fewest pieces that could cover every cell. If that many fit, they are a tiling.
    pieces: u64,
    lines_read: u64,
    recent: RecentPieces,
    /// The rows and columns on the line at fault, as far as they can be read.
    faulty_cells: Vec<[u64; 2]>,
}

impl<'a> LineChecker<'a> {
    pub fn new(region: &'a Region) -> text::Result<Self> {
        let size = region.size();
        // Rounding down would let an output leave one or two cells bare.
        let pieces = (size.area() as u64 - region.holes().count() as u64).div_ceil(3);
        let (columns, taken) = (size.columns(), Bits::new(size.area())?);
        let (recent, faulty_cells) = (RecentPieces::new(columns), Vec::new());
        let mut lines =
            Self { region, columns, taken, pieces, lines_read: 0, recent, faulty_cells };
        region.holes().for_each(|hole| lines.taken.insert(lines.rank(hole)));
        Ok(lines)
    }

    #[inline]
    fn rank(&self, cell: Cell) -> u64 {
        (cell.row - 1) * self.columns + cell.column - 1
    }

    /// Covers a piece's cells, if they are on the board and free. Holes are taken from the start.
    ///
    /// `blame` tests the same rules again, a cell at a time, to say which one is broken. Testing
    /// each cell here instead made the check of a right tiling 6% slower at M = 11.
    #[inline]
    fn place(&mut self, numbers: [[u64; 2]; 3]) -> Option<Piece> {
        let cells = numbers.map(|[row, column]| Cell { row, column });
        let piece = Piece::new(cells).ok()?;
        // A piece has a cell in both rows and both columns of its square.
        let (Cell { row, column }, size) = (piece.origin, self.region.size());
        if !(1..size.rows()).contains(&row) || !(1..size.columns()).contains(&column) {
            return None;
        }
        let ranks = cells.map(|cell| self.rank(cell));
        let is_taken = |index: usize| self.taken.contains(ranks[index]);
        if is_taken(0) | is_taken(1) | is_taken(2) {
            return None;
        }
        ranks.into_iter().for_each(|rank| self.taken.insert(rank));
        Some(piece)
    }

    /// Reads a line's cells one by one, and keeps those before any word that is amiss.
    fn read_cells(&mut self, output: &mut Reader<'_>) -> text::Result<[[u64; 2]; 3]> {
        let (size, mut cells) = (self.region.size(), [[0; 2]; 3]);
        for count in 0..cells.len() {
            let cell = output.any_number("a cell's row", 1..=size.rows()).and_then(|row| {
                Ok([row, output.any_number("a cell's column", 1..=size.columns())?])
            });
            cells[count] = cell.inspect_err(|_| self.faulty_cells = cells[..count].into())?;
        }
        Ok(cells)
    }

    /// Keeps the cells of a line that could not be placed, and says why it could not.
    #[cold]
    fn blame(&mut self, numbers: [[u64; 2]; 3]) -> Fault {
        // After the first fault the lines are read only for a picture, and may all overlap.
        let is_first = std::mem::replace(&mut self.faulty_cells, numbers.into()).is_empty();
        let cells = match self.piece_in_region(numbers) {
            Ok(cells) => cells,
            Err(error) => return error.into(),
        };
        let taken = cells.into_iter().find(|&cell| self.taken.contains(self.rank(cell)));
        let cell = taken.expect("a piece in the region is placed unless it overlaps");
        Fault::Overlap { cell, earlier: is_first.then(|| self.recent.covering(cell)).flatten() }
    }

    fn piece_in_region(&self, numbers: [[u64; 2]; 3]) -> Result<[Cell; 3], Error> {
        let [a, b, c] = numbers.map(|[row, column]| Cell::new(row, column));
        let cells = [a?, b?, c?];
        cells.iter().try_for_each(|&cell| self.region.check(cell))?;
        Piece::new(cells).map(|_| cells)
    }

    fn first_uncovered(&self) -> Fault {
        let rank = self.taken.first_absent();
        let cell = Cell { row: rank / self.columns + 1, column: rank % self.columns + 1 };
        Fault::Uncovered { cell, placed: self.lines_read, pieces: self.pieces }
    }
}

impl Checker for LineChecker<'_> {
    fn read(&mut self, output: &mut Reader<'_>, on_piece: &mut OnPiece<'_>) -> Checked {
        while self.lines_read < self.pieces {
            if !output.has_word(Place::AnyLine)? {
                let fault = self.first_uncovered();
                self.lines_read = self.pieces;
                return Err(output.locate(fault).into());
            }
            let numbers = match output.plain_numbers() {
                Some([a, b, c, d, e, f]) => [[a, b], [c, d], [e, f]],
                None => self.read_cells(output)?,
            };
            let ended = output.end(Place::ThisLine, "a piece's three cells");
            ended.inspect_err(|_| self.faulty_cells = numbers.into())?;
            self.lines_read += 1;
            let piece = self.place(numbers).ok_or_else(|| output.locate(self.blame(numbers)))?;
            self.recent.push(piece, output.line());
            if let Some(on_piece) = on_piece {
                on_piece(piece);
            }
        }
        Ok(output.end(Place::AnyLine, "the board is covered")?)
    }

    fn faulty_cells(&self) -> Vec<Cell> {
        self.faulty_cells.iter().filter_map(|&[row, column]| Cell::new(row, column).ok()).collect()
    }
}
