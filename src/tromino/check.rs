//! Judges a tiling. To do so in little memory, it keeps one bit for each cell.

use std::fmt;

use super::judge::{LARGEST_ORDER, read_hole, square};
use super::{Board, Cell, Error, MOST_LISTED_CELLS, Piece, Tiling};
use crate::Size;
use crate::text::reader::Place;
use crate::text::{self, Kind, Reader, Result, value};
use crate::verdict::{Stop, Verdict};

/// The size of the board that an accepted output tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiled(pub Size);

/// What is wrong with a tiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// A piece is no L, or is not on the cells to cover.
    Misplaced(Error),
    /// A piece covers a cell that an earlier one does.
    Overlap {
        /// That cell.
        cell: Cell,
    },
    /// The output ends too soon.
    Uncovered {
        /// The first cell that is left.
        cell: Cell,
        /// How many pieces there are.
        placed: u64,
        /// How many there should be.
        pieces: u64,
    },
}

/// Judges an output. The input is the judge's, or has a size in place of M and the hole optional.
///
/// # Errors
/// If the input breaks its format or has no tiling, a read fails, or memory is refused.
pub fn check(
    input: &mut Reader<'_>,
    output: &mut Reader<'_>,
) -> Result<Verdict<Tiled, Fault>, text::Error> {
    Verdict::of(cover(Covered::new(read_board(input)?)?, output))
}

fn cover(mut covered: Covered, output: &mut Reader<'_>) -> Result<Tiled, Stop<Fault>> {
    let pieces = (covered.size().area() / 3) as u64;
    for placed in 0..pieces {
        if !output.has_word(Place::AnyLine)? {
            let cell = covered.first_free();
            return Err(output.locate(Fault::Uncovered { cell, placed, pieces }).into());
        }
        let numbers = read_numbers(output)?;
        covered.place(numbers).map_err(|fault| output.locate(fault))?;
    }
    output.end(Place::AnyLine, "the board is covered")?;
    Ok(Tiled(covered.size()))
}

fn read_board(input: &mut Reader<'_>) -> Result<Board> {
    input.skip_titles(None)?;
    let word = input.word_or_size("M or a size")?;
    let is_size = word.contains(value::is_times);
    let size = match is_size {
        true => word.parse().map_err(|fault| input.refuse(fault))?,
        false => square(input.word_as_number(&"M", 0..=LARGEST_ORDER)?),
    };
    if size.area() > MOST_LISTED_CELLS {
        return Err(
            input.refuse(format_args!("{size} is past the limit of {MOST_LISTED_CELLS} cells"))
        );
    }
    let has_hole = !is_size || input.has_word(Place::AnyLine)?;
    let board = Board { size, hole: has_hole.then(|| read_hole(input, size)).transpose()? };
    input.end(Place::AnyLine, "the hole")?;
    // No output could be right, so the test is at fault.
    Tiling::new(board).map_err(|obstacle| input.refuse(obstacle))?;
    Ok(board)
}

#[inline]
fn read_numbers(output: &mut Reader<'_>) -> Result<[[u64; 2]; 3]> {
    let (row, column) = (&"a cell's row", &"a cell's column");
    let [a, b, c, d, e, f] = output.numbers([row, column, row, column, row, column])?;
    output.end(Place::ThisLine, "a piece's three cells")?;
    Ok([[a, b], [c, d], [e, f]])
}

/// The cells that are covered, and the hole, in row-major order.
struct Covered {
    board: Board,
    words: Vec<u64>,
}

impl Covered {
    fn new(board: Board) -> Result<Self> {
        let words = board.size().area().div_ceil(64) as usize;
        let words = bytemuck::try_zeroed_vec(words).map_err(|()| {
            text::Error::new(
                Kind::Limit,
                format_args!("the system refused the {} bytes that the check needs", 8 * words),
            )
        })?;
        let mut covered = Self { board, words };
        if let Some(hole) = board.hole() {
            covered.insert(hole);
        }
        Ok(covered)
    }

    #[inline]
    fn place(&mut self, numbers: [[u64; 2]; 3]) -> Result<(), Fault> {
        let cells = self.piece(numbers).map_err(Fault::Misplaced)?;
        let overlap = cells.into_iter().find(|&cell| !self.insert(cell));
        overlap.map_or(Ok(()), |cell| Err(Fault::Overlap { cell }))
    }

    #[inline]
    fn piece(&self, numbers: [[u64; 2]; 3]) -> Result<[Cell; 3], Error> {
        let [a, b, c] = numbers.map(|[row, column]| Cell::new(row, column));
        let cells = [a?, b?, c?];
        cells.iter().try_for_each(|&cell| self.board.check(cell))?;
        Piece::new(cells).map(|_| cells)
    }

    /// Returns whether the cell was free.
    #[inline]
    fn insert(&mut self, cell: Cell) -> bool {
        let index = (cell.row() - 1) * self.size().columns() + cell.column() - 1;
        let (word, bit) = (&mut self.words[(index / 64) as usize], 1 << (index % 64));
        let was_free = *word & bit == 0;
        *word |= bit;
        was_free
    }

    /// The first free cell, while there is one.
    fn first_free(&self) -> Cell {
        let full = self.words.iter().take_while(|&&word| word == u64::MAX).count();
        let index = 64 * full as u64 + u64::from(self.words[full].trailing_ones());
        let columns = self.size().columns();
        Cell { row: index / columns + 1, column: index % columns + 1 }
    }

    fn size(&self) -> Size {
        self.board.size()
    }
}

impl fmt::Display for Tiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a tiling of {}", self.0)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Misplaced(error) => error.fmt(f),
            Self::Overlap { cell } => write!(f, "the piece overlaps an earlier one at cell {cell}"),
            Self::Uncovered { cell, placed, pieces } => {
                write!(
                    f,
                    "cell {cell} is uncovered: the output ends after {placed} of {pieces} pieces"
                )
            }
        }
    }
}
