//! A *mask*, which is a set of cells inside a rectangle, and its connected parts.

use crate::Size;
use crate::memory::{grow, zeroed};
use crate::tromino::geometry::Corner;
use crate::tromino::{Cell, Error};

/// The most cells in the rectangle around a mask.
const MOST_CELLS: u64 = 1 << 24;

/// The bytes to allow for each index of a mask. This includes the mask itself, its list of
/// connected parts, and a `Layout` (`layout.rs`) that records the pieces placed on it.
pub const BYTES_PER_PLACE: usize = 8;

/// A cell's position in a mask's row-major array. A border of absent cells runs around the
/// rectangle, so all eight neighbours of any cell in the mask have valid indices.
pub type Index = usize;

#[derive(Debug, PartialEq, Eq)]
pub struct Mask {
    size: Size,
    present: Vec<bool>,
}

/// A piece, given by the index of the top left cell of its 2×2 square and the corner that it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Placement {
    pub origin: Index,
    pub gap: Corner,
}

impl Mask {
    /// The cells of a rectangle for which `is_present` holds.
    pub fn new(size: Size, mut is_present: impl FnMut(Cell) -> bool) -> Result<Self, Error> {
        check_size(size)?;
        let present = zeroed((size.rows() as usize + 2) * (size.columns() as usize + 2))?;
        let mut mask = Self { size, present };
        for cell in Cell::all(size) {
            let index = mask.index(cell);
            mask.present[index] = is_present(cell);
        }
        Ok(mask)
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        let mut present = zeroed(self.span())?;
        present.copy_from_slice(&self.present);
        Ok(Self { size: self.size, present })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// One more than the largest index.
    pub fn span(&self) -> usize {
        self.present.len()
    }

    /// The difference between the indices of a cell and of the cell below it.
    fn stride(&self) -> usize {
        self.size.columns() as usize + 2
    }

    /// The index of a cell of the rectangle.
    pub fn index(&self, cell: Cell) -> Index {
        cell.row as usize * self.stride() + cell.column as usize
    }

    pub fn cell(&self, index: Index) -> Cell {
        Cell { row: (index / self.stride()) as u64, column: (index % self.stride()) as u64 }
    }

    pub fn has(&self, index: Index) -> bool {
        self.present[index]
    }

    /// Adds a cell, which must be inside the rectangle.
    pub fn insert(&mut self, cell: Cell) {
        let index = self.index(cell);
        self.present[index] = true;
    }

    /// Removes a cell, which must be inside the rectangle.
    pub fn remove(&mut self, cell: Cell) {
        let index = self.index(cell);
        self.present[index] = false;
    }

    /// Every cell, in row-major order.
    pub fn indices(&self) -> impl Iterator<Item = Index> + Clone + '_ {
        (0..self.span()).filter(|&index| self.has(index))
    }

    /// The cells of the rectangle that are absent, in row-major order.
    pub fn holes(&self) -> impl Iterator<Item = Cell> + '_ {
        Cell::all(self.size).filter(|&cell| !self.has(self.index(cell)))
    }

    /// The indices of the four cells that share a side with a cell. They may be absent.
    pub fn beside(&self, index: Index) -> [Index; 4] {
        [index - self.stride(), index - 1, index + 1, index + self.stride()]
    }

    /// The amount to add to the index of a 2×2 square's top left cell to get this corner's index.
    pub fn reach(&self, corner: Corner) -> usize {
        usize::from(corner >> 1) * self.stride() + usize::from(corner & 1)
    }

    /// The indices of the three cells that a piece covers.
    #[inline]
    pub fn cells_of(&self, Placement { origin, gap }: Placement) -> [Index; 3] {
        [1, 2, 3].map(|turn| origin + self.reach(gap ^ turn))
    }

    /// Lists each piece that covers the cell at `index` and whose three cells all satisfy
    /// `is_open`.
    #[inline]
    pub fn placements(
        &self,
        index: Index,
        is_open: impl Fn(Index) -> bool + Copy,
    ) -> impl Iterator<Item = Placement> {
        let all = (0..4).flat_map(move |corner| {
            let origin = index - self.reach(corner);
            [1, 2, 3].map(|turn| Placement { origin, gap: corner ^ turn })
        });
        all.filter(move |&placement| self.cells_of(placement).into_iter().all(is_open))
    }

    /// Like [`placements`](Self::placements), for the pieces that cover any of several cells. The
    /// result is sorted and has no duplicates.
    pub fn placements_on(
        &self,
        indices: impl Iterator<Item = Index>,
        is_open: impl Fn(Index) -> bool + Copy,
    ) -> Vec<Placement> {
        let mut placements = Vec::from_iter(indices.flat_map(|it| self.placements(it, is_open)));
        placements.sort_unstable();
        placements.dedup();
        placements
    }

    /// Whether some piece can cover the cell at `index` using only cells that satisfy `is_open`.
    /// That cell must itself be open. A piece fits exactly if one of the four 2×2 squares around
    /// the cell has at least three open cells.
    #[inline]
    pub fn has_room(&self, index: Index, is_open: impl Fn(Index) -> bool) -> bool {
        (0..4).map(|corner| index - self.reach(corner)).any(|origin| {
            (0..4).filter(|&corner| is_open(origin + self.reach(corner))).count() >= 3
        })
    }

    /// Lists the indices of the square whose top left cell is `origin`, row by row. If the square
    /// sticks out of the rectangle, the list reaches the absent border before any invalid index, so
    /// a caller that stops at the first absent cell is safe.
    pub fn square(&self, origin: Cell, side: u64) -> impl Iterator<Item = Index> {
        let row = move |down| (0..side).map(move |right| self.index(origin.moved(down, right)));
        (0..side).flat_map(row)
    }

    pub fn has_square(&self, origin: Cell, side: u64) -> bool {
        self.square(origin, side).all(|index| self.has(index))
    }

    /// Finds the connected parts by breadth-first search. Cells are connected if they share a side.
    pub fn parts(&self) -> Result<Parts, Error> {
        let mut cells: Vec<u32> = zeroed(self.indices().count())?;
        let mut is_listed: Vec<bool> = zeroed(self.span())?;
        let (mut ends, mut listed, mut visited) = (vec![0], 0, 0);
        for first in self.indices() {
            if is_listed[first] {
                continue;
            }
            (is_listed[first], cells[listed]) = (true, first as u32);
            listed += 1;
            while visited < listed {
                for next in self.beside(cells[visited] as Index) {
                    if self.has(next) && !is_listed[next] {
                        (is_listed[next], cells[listed]) = (true, next as u32);
                        listed += 1;
                    }
                }
                visited += 1;
            }
            let parts = ends.len();
            grow(&mut ends, parts + 1, listed as u32)?;
        }
        Ok(Parts { cells, ends })
    }
}

/// The connected parts of a mask, stored one after another as lists of indices.
#[derive(Debug)]
pub struct Parts {
    cells: Vec<u32>,
    /// Offsets into `cells`: part `n` is `cells[ends[n]..ends[n + 1]]`.
    ends: Vec<u32>,
}

impl Parts {
    /// Lists each part's cells. A part starts with its first cell in row-major order, and the
    /// others follow in breadth-first order from there.
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.ends.len() - 1).map(|number| self.get(number))
    }

    /// Like [`iter`](Self::iter), but with the smallest parts first.
    pub fn by_size(&self) -> Result<impl Iterator<Item = &[u32]>, Error> {
        let mut numbers: Vec<u32> = zeroed(self.ends.len() - 1)?;
        numbers.iter_mut().zip(0..).for_each(|(slot, number)| *slot = number);
        numbers.sort_unstable_by_key(|&number| (self.get(number as usize).len(), number));
        Ok(numbers.into_iter().map(|number| self.get(number as usize)))
    }

    fn get(&self, number: usize) -> &[u32] {
        &self.cells[self.ends[number] as usize..self.ends[number + 1] as usize]
    }
}

/// The top left cell and the size of the bounding rectangle of some cells, or `None` if there are
/// no cells.
pub fn bounds(cells: impl Iterator<Item = Cell>) -> Option<(Cell, Size)> {
    let (near, far) = cells.map(|cell| (cell, cell)).reduce(|(near, far), (cell, _)| {
        (
            Cell { row: near.row.min(cell.row), column: near.column.min(cell.column) },
            Cell { row: far.row.max(cell.row), column: far.column.max(cell.column) },
        )
    })?;
    Some((near, Size::new(far.row - near.row + 1, far.column - near.column + 1)?))
}

/// Refuses a rectangle that is too large for a mask.
pub fn check_size(size: Size) -> Result<(), Error> {
    let fits = size.area() <= MOST_CELLS.into();
    if fits { Ok(()) } else { Err(Error::RegionTooLarge { size, most: MOST_CELLS }) }
}
