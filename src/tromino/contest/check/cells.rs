//! Checks a tiling that is written as one piece on each line.

use super::bits::Bits;
use super::{Checked, Checker, Fault, OnPiece};
use crate::text::{self, Place, Reader};
use crate::tromino::{Cell, Piece, Region};

pub struct LineChecker<'a> {
    region: &'a Region,
    columns: u64,
    /// The holes and the covered cells, by their rank in row-major order.
    taken: Bits,
    /// The fewest pieces that could cover every cell. If that many fit, they are a tiling.
    pieces: u64,
    lines_read: u64,
    /// The rows and columns on the line at fault.
    faulty_cells: Vec<[u64; 2]>,
}

impl<'a> LineChecker<'a> {
    pub fn new(region: &'a Region) -> text::Result<Self> {
        let size = region.size();
        // Rounding down would let an output leave one or two cells bare.
        let pieces = (size.area() as u64 - region.holes().count() as u64).div_ceil(3);
        let (columns, taken) = (size.columns(), Bits::new(size.area())?);
        let mut lines =
            Self { region, columns, taken, pieces, lines_read: 0, faulty_cells: vec![] };
        region.holes().for_each(|hole| lines.taken.insert(lines.rank(hole)));
        Ok(lines)
    }

    #[inline]
    fn rank(&self, cell: Cell) -> u64 {
        (cell.row - 1) * self.columns + cell.column - 1
    }

    #[inline]
    fn place(&mut self, numbers: [[u64; 2]; 3]) -> Result<Piece, Fault> {
        let [a, b, c] = numbers.map(|[row, column]| Cell::new(row, column));
        let cells = [a?, b?, c?];
        cells.iter().try_for_each(|&cell| self.region.check(cell))?;
        let piece = Piece::new(cells)?;
        if let Some(&cell) = cells.iter().find(|&&cell| self.taken.contains(self.rank(cell))) {
            return Err(Fault::Overlap { cell });
        }
        cells.into_iter().for_each(|cell| self.taken.insert(self.rank(cell)));
        Ok(piece)
    }

    fn first_uncovered(&self) -> Fault {
        let rank = self.taken.first_absent();
        let cell = Cell { row: rank / self.columns + 1, column: rank % self.columns + 1 };
        Fault::Uncovered { cell, placed: self.lines_read, pieces: self.pieces }
    }
}

impl Checker for LineChecker<'_> {
    fn read(&mut self, output: &mut Reader<'_>, on_piece: &mut OnPiece<'_>) -> Checked {
        let (row, column) = (&"a cell's row", &"a cell's column");
        while self.lines_read < self.pieces {
            if !output.has_word(Place::AnyLine)? {
                let fault = self.first_uncovered();
                self.lines_read = self.pieces;
                return Err(output.locate(fault).into());
            }
            let [a, b, c, d, e, f] = output.numbers([row, column, row, column, row, column])?;
            output.end(Place::ThisLine, "a piece's three cells")?;
            self.lines_read += 1;
            let numbers = [[a, b], [c, d], [e, f]];
            let piece = self.place(numbers).map_err(|fault| {
                self.faulty_cells = numbers.into();
                output.locate(fault)
            })?;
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
