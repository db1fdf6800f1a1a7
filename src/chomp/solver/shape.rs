//! A board turned so that it is no taller than it is wide, which is how the methods run best.

use crate::Size;
use crate::chomp::{Bite, Error, Position};

#[derive(Clone, Debug)]
pub struct Shape {
    /// The row lengths after turning.
    pub lengths: Vec<u64>,
    pub transposed: bool,
}

impl Shape {
    pub fn of(position: &Position) -> Self {
        let size = position.size();
        Self::turned(position, size.rows() > size.columns())
    }

    pub fn turned(position: &Position, transposed: bool) -> Self {
        let mut lengths = position.lengths().to_vec();
        if transposed {
            transpose(position.lengths(), &mut lengths);
        }
        Self { lengths, transposed }
    }

    pub fn rectangle(size: Size) -> Result<Self, Error> {
        let transposed = size.rows() > size.columns();
        let wide = Position::rectangle(if transposed { size.transposed() } else { size })?;
        Ok(Self { transposed, ..Self::of(&wide) })
    }

    /// The longest that each row of a losing position can be.
    ///
    /// A bottom row is at most one longer than all the others together. Each shorter length
    /// that wins does so by its own bite in another row, or lies under the row above.
    pub fn caps(&self) -> Vec<u64> {
        let mut caps = self.lengths.clone();
        caps[0] = caps[0].min(caps[1..].iter().fold(1, |sum, &cap| cap.saturating_add(sum)));
        caps
    }

    /// The same bite on the board as it was given.
    pub fn restore(&self, bite: Bite) -> Bite {
        if self.transposed { bite.transposed() } else { bite }
    }
}

/// Replaces `heights` by the heights of the columns.
pub fn transpose(lengths: &[u64], heights: &mut Vec<u64>) {
    heights.clear();
    for (row, &length) in lengths.iter().enumerate().rev() {
        heights.resize(length as usize, row as u64 + 1);
    }
}
