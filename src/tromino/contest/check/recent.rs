//! The last pieces of an output, with their lines, so that an overlap can name both of its pieces.
//!
//! An output may be a pipe, which cannot be read again, and a line for every piece would take ten
//! times the memory of the whole check. So only a fixed number are kept.

use crate::tromino::{Cell, Piece};

/// This holds all 87,381 pieces at M = 9, the contest's largest board. They take 540 kB.
const MOST_PIECES: usize = 90_000;

pub struct RecentPieces {
    columns: u64,
    /// Once it is full, each new record replaces the oldest.
    records: Vec<Record>,
    /// The index that the next record gets.
    next: usize,
    last_line: u64,
}

/// It is packed into six bytes, since touching fresh memory is most of what a record costs.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Record {
    /// The row-major index of the top left cell of the 2×2 square around the piece. It fits, because
    /// a board has at most 2^32 cells.
    origin: u32,
    gap: u8,
    /// How many lines further up the piece before it is, or `u8::MAX` for that many or more.
    lines_back: u8,
}

impl RecentPieces {
    pub fn new(columns: u64) -> Self {
        Self { columns, records: Vec::with_capacity(MOST_PIECES), next: 0, last_line: 0 }
    }

    #[inline]
    pub fn push(&mut self, Piece { origin, gap }: Piece, line: u64) {
        let origin = ((origin.row - 1) * self.columns + origin.column - 1) as u32;
        let lines_back = (line - self.last_line).try_into().unwrap_or(u8::MAX);
        let record = Record { origin, gap, lines_back };
        match self.records.get_mut(self.next) {
            Some(oldest) => *oldest = record,
            None => self.records.push(record),
        }
        self.next = if self.next + 1 == MOST_PIECES { 0 } else { self.next + 1 };
        self.last_line = line;
    }

    /// The piece that covers a cell, and its line. The search stops at a run of hundreds of blank
    /// lines, since the line numbers before it are not known.
    #[cold]
    pub fn covering(&self, cell: Cell) -> Option<(Piece, u64)> {
        let (newer, older) = self.records.split_at(self.next);
        let mut line = self.last_line;
        for &Record { origin, gap, lines_back } in older.iter().chain(newer).rev() {
            let rank = u64::from(origin);
            let origin = Cell { row: rank / self.columns + 1, column: rank % self.columns + 1 };
            let piece = Piece { origin, gap };
            if piece.cells().contains(&cell) {
                return Some((piece, line));
            }
            if lines_back == u8::MAX {
                break;
            }
            line -= u64::from(lines_back);
        }
        None
    }
}
