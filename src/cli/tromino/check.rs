//! `presolved tromino check`: judges a tiling, in a bit a cell.

use presolved::Size;
use presolved::tromino::{Board, Cell, Piece, Tiling};

use super::MOST_CELLS;
use super::judge::{LARGEST_ORDER, read_hole, square};
use crate::cli::error::Kind;
use crate::cli::input::{Input, Place};
use crate::cli::verdict::Verdict;
use crate::cli::{Error, Result, values};

pub fn run(input: &mut Input, answers: &mut Input) -> Verdict {
    let board = read_board(input)?;
    let mut covered = Covered::new(board)?;
    let pieces = (board.size().area() / 3) as u64;
    for placed in 0..pieces {
        if !answers.has_word(Place::AnyLine)? {
            let cell = covered.first_free()?;
            let fault = format_args!(
                "cell {cell} is uncovered: the output ends after {placed} of {pieces} pieces"
            );
            return Err(answers.locate(Kind::No, fault));
        }
        let numbers = read_numbers(answers)?;
        covered.place(numbers).map_err(|fault| answers.locate(Kind::No, fault))?;
    }
    answers.end(Place::AnyLine, "the board is covered")?;
    Ok(format!("a tiling of {}", board.size()))
}

fn read_board(input: &mut Input) -> Result<Board> {
    let word = String::from_utf8_lossy(input.word(Place::AnyLine, "M or a size")?).into_owned();
    let is_size = values::looks_like_size(&word);
    let size = match is_size {
        true => values::size(&word).map_err(|fault| input.refuse(fault))?,
        false => square(input.word_as_number(&"M", 0..=LARGEST_ORDER)?),
    };
    if size.area() > MOST_CELLS {
        return Err(input.refuse(format_args!("{size} is past the limit of {MOST_CELLS} cells")));
    }
    let has_hole = !is_size || input.has_word(Place::AnyLine)?;
    let board = Board::new(size, has_hole.then(|| read_hole(input, size)).transpose()?)?;
    input.end(Place::AnyLine, "the hole")?;
    // No output could be right, so the test is at fault.
    Tiling::new(board).map_err(|obstacle| input.refuse(obstacle))?;
    Ok(board)
}

#[inline]
fn read_numbers(answers: &mut Input) -> Result<[[u64; 2]; 3]> {
    let (row, column) = (&"a cell's row", &"a cell's column");
    let [a, b, c, d, e, f] = answers.numbers([row, column, row, column, row, column])?;
    answers.end(Place::ThisLine, "a piece's three cells")?;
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
            Error::failed(format_args!(
                "the system refused the {} bytes that the check needs",
                8 * words
            ))
        })?;
        let mut covered = Self { board, words };
        board.hole().map(|hole| covered.insert(hole));
        Ok(covered)
    }

    #[inline]
    fn place(&mut self, numbers: [[u64; 2]; 3]) -> Result {
        let [a, b, c] = numbers.map(|[row, column]| Cell::new(row, column));
        let cells = [a?, b?, c?];
        cells.iter().try_for_each(|&cell| self.board.check(cell))?;
        Piece::new(cells)?;
        match cells.into_iter().find(|&cell| !self.insert(cell)) {
            Some(cell) => {
                Err(Error::failed(format_args!("the piece overlaps an earlier one at cell {cell}")))
            }
            None => Ok(()),
        }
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
    fn first_free(&self) -> Result<Cell> {
        let full = self.words.iter().take_while(|&&word| word == u64::MAX).count();
        let index = 64 * full as u64 + u64::from(self.words[full].trailing_ones());
        let columns = self.size().columns();
        Ok(Cell::new(index / columns + 1, index % columns + 1)?)
    }

    fn size(&self) -> Size {
        self.board.size()
    }
}
