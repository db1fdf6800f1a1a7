//! Checks a grid of piece numbers, a line for each row.
//!
//! Each piece has a positive number of its own, in any order. A hole has 0 or −1.

use std::collections::{HashMap, HashSet};

use super::bits::Bits;
use super::{Checked, Checker, Fault, OnPiece, past_limit};
use crate::memory::OutOfMemory;
use crate::text::{self, Located, Place, Reader};
use crate::tromino::{Cell, Piece, Region};

pub struct GridChecker<'a> {
    region: &'a Region,
    /// The last cell that was read. Column 0 is before a row's first.
    row: u64,
    column: u64,
    open: HashMap<u64, Open>,
    closed: Numbers,
    faulty_cells: Vec<Cell>,
}

/// A piece whose third cell has not come yet.
#[derive(Clone, Copy)]
struct Open {
    line: u64,
    first: Cell,
    second: Option<Cell>,
}

impl<'a> GridChecker<'a> {
    pub fn new(region: &'a Region) -> text::Result<Self> {
        let bound = region.size().area();
        let closed = Numbers { bound, small: Bits::new(bound)?, large: HashSet::new() };
        Ok(Self { region, row: 1, column: 0, open: HashMap::new(), closed, faulty_cells: vec![] })
    }

    /// Reads the next cell's number, which is `None` for a hole.
    fn read_cell(&mut self, output: &mut Reader<'_>) -> text::Result<(Cell, Option<u64>)> {
        let place = if self.column == 0 { Place::AnyLine } else { Place::ThisLine };
        self.column += 1;
        let cell = Cell { row: self.row, column: self.column };
        let number = output.integer(place, format_args!("the number on cell {cell}"))?;
        if number < -1 {
            return Err(output.unexpected("a piece's number, or 0 or -1 for a hole"));
        }
        if self.column == self.region.size().columns() {
            output.end(Place::ThisLine, format_args!("cell {cell}"))?;
        }
        Ok((cell, (number > 0).then_some(number.unsigned_abs())))
    }

    /// Adds a cell to the piece with its number, and returns that piece if it is now complete.
    fn add(&mut self, cell: Cell, number: Option<u64>, line: u64) -> Result<Option<Piece>, Fault> {
        let Some(number) = number else {
            let is_hole = !self.region.contains(cell);
            return if is_hole { Ok(None) } else { Err(Fault::Unnumbered { cell }) };
        };
        self.region.check(cell)?;
        if self.closed.contains(number) {
            return Err(Fault::TooManyCells { number, cell });
        }
        let open = self.open.entry(number).or_insert(Open { line, first: cell, second: None });
        let Some(second) = open.second else {
            open.second = Some(cell).filter(|&cell| cell != open.first);
            return Ok(None);
        };
        let cells = [open.first, second, cell];
        self.open.remove(&number);
        self.closed.insert(number);
        Piece::new(cells).map(Some).map_err(|error| {
            self.faulty_cells = cells.into();
            error.into()
        })
    }

    /// Drops the pieces that still lack a cell after three rows, or after the last row, and reports
    /// the first of them as a fault. A piece needs only two rows, but waiting for a third lets
    /// three cells in a column be reported as not being an L.
    fn end_row(&mut self, output: &Reader<'_>) -> Checked {
        let (row, is_last) = (self.row, self.row == self.region.size().rows());
        (self.row, self.column) = (row + 1, 0);
        let stale = self.open.extract_if(|_, open| is_last || open.first.row + 2 <= row);
        let Some((number, open)) = stale.min_by_key(|(_, open)| open.first) else { return Ok(()) };
        self.faulty_cells = [open.first].into_iter().chain(open.second).collect();
        let fault = Fault::TooFewCells { number, cell: open.first };
        Err(Located { line: open.line, ..output.locate(fault) }.into())
    }

    fn make_room(&mut self) -> Result<(), OutOfMemory> {
        let (open, large) = (&mut self.open, &mut self.closed.large);
        open.try_reserve(1).map_err(|_| OutOfMemory::of::<Open>(2 * open.len()))?;
        large.try_reserve(1).map_err(|_| OutOfMemory::of::<u64>(2 * large.len()))
    }
}

impl Checker for GridChecker<'_> {
    fn read(&mut self, output: &mut Reader<'_>, on_piece: &mut OnPiece<'_>) -> Checked {
        let size = self.region.size();
        while self.row <= size.rows() {
            while self.column < size.columns() {
                let (cell, number) = self.read_cell(output).inspect_err(|_| {
                    self.faulty_cells = vec![Cell { row: self.row, column: self.column }];
                })?;
                self.make_room().map_err(past_limit)?;
                let piece =
                    self.add(cell, number, output.line()).map_err(|it| output.locate(it))?;
                if let (Some(piece), Some(on_piece)) = (piece, &mut *on_piece) {
                    on_piece(piece);
                }
            }
            self.end_row(output)?;
        }
        Ok(output.end(Place::AnyLine, "the last row")?)
    }

    fn faulty_cells(&self) -> Vec<Cell> {
        self.faulty_cells.clone()
    }
}

/// A set of pieces' numbers. Those below the number of cells, as nearly all are, take a bit each.
struct Numbers {
    bound: u128,
    small: Bits,
    large: HashSet<u64>,
}

impl Numbers {
    fn contains(&self, number: u64) -> bool {
        match u128::from(number) < self.bound {
            true => self.small.contains(number),
            false => self.large.contains(&number),
        }
    }

    fn insert(&mut self, number: u64) {
        match u128::from(number) < self.bound {
            true => self.small.insert(number),
            false => _ = self.large.insert(number),
        }
    }
}
