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

    /// Whether a cell is on the board and not covered. Holes count as covered from the start.
    #[inline]
    fn is_free(&self, cell: Cell) -> bool {
        let size = self.region.size();
        (1..=size.rows()).contains(&cell.row)
            && (1..=size.columns()).contains(&cell.column)
            && !self.taken.contains(self.rank(cell))
    }

    /// Covers a line's cells if they are a legal piece, which is an L of three free cells.
    #[inline]
    fn place(&mut self, numbers: [[u64; 2]; 3]) -> Result<Piece, Fault> {
        let cells = numbers.map(|[row, column]| Cell { row, column });
        let piece = Piece::new(cells).map_err(|error| self.blame(numbers, error.into()))?;
        if let Some(&cell) = cells.iter().find(|&&cell| !self.is_free(cell)) {
            return Err(self.blame(numbers, Fault::Overlap { cell, earlier: None }));
        }
        cells.into_iter().for_each(|cell| self.taken.insert(self.rank(cell)));
        Ok(piece)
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

    /// Keeps the cells of a line that could not be placed, and makes its fault more precise. A cell
    /// outside the region is reported first, and an overlap is reported with the earlier piece.
    #[cold]
    fn blame(&mut self, numbers: [[u64; 2]; 3], fault: Fault) -> Fault {
        // After the first fault the lines are read only for a picture, and may all overlap.
        let is_first = std::mem::replace(&mut self.faulty_cells, numbers.into()).is_empty();
        match (self.check_in_region(numbers), fault) {
            (Err(error), _) => error.into(),
            (Ok(()), Fault::Overlap { cell, .. }) if is_first => {
                Fault::Overlap { cell, earlier: self.recent.covering(cell) }
            }
            (Ok(()), fault) => fault,
        }
    }

    fn check_in_region(&self, numbers: [[u64; 2]; 3]) -> Result<(), Error> {
        let [a, b, c] = numbers.map(|[row, column]| Cell::new(row, column));
        [a?, b?, c?].into_iter().try_for_each(|cell| self.region.check(cell))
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
            let piece = self.place(numbers).map_err(|fault| output.locate(fault))?;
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
