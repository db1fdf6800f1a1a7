//! The last pieces of an output, with their lines, so that an overlap can name both of its pieces.
//!
//! An output may be a pipe, which cannot be read again, and a line for every piece would take ten
//! times the memory of the whole check. So only a fixed number are kept.

use std::collections::VecDeque;

use crate::tromino::{Cell, Piece};

/// The number of pieces kept, which take about 1 MB. It is enough for all 87,381 pieces of the
/// contest's largest board, whose side is 2^9.
const MOST_PIECES: usize = 90_000;

pub struct RecentPieces {
    columns: u64,
    records: VecDeque<Record>,
}

struct Record {
    line: u32,
    /// The rank of the piece's origin in row-major order. A board has at most 2^32 cells.
    origin: u32,
    gap: u8,
}

impl RecentPieces {
    pub fn new(columns: u64) -> Self {
        Self { columns, records: VecDeque::with_capacity(MOST_PIECES) }
    }

    #[inline]
    pub fn push(&mut self, Piece { origin, gap }: Piece, line: u64) {
        let Ok(line) = line.try_into() else { return };
        if self.records.len() == MOST_PIECES {
            self.records.pop_front();
        }
        let origin = ((origin.row - 1) * self.columns + origin.column - 1) as u32;
        self.records.push_back(Record { line, origin, gap });
    }

    /// The piece that covers a cell, and its line.
    #[cold]
    pub fn covering(&self, cell: Cell) -> Option<(Piece, u64)> {
        let pieces = self.records.iter().map(|&Record { line, origin, gap }| {
            let rank = u64::from(origin);
            let origin = Cell { row: rank / self.columns + 1, column: rank % self.columns + 1 };
            (Piece { origin, gap }, line.into())
        });
        pieces.rev().find(|(piece, _)| piece.cells().contains(&cell))
    }
}
