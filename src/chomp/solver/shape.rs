//! Transposes a board that is taller than it is wide, since the solver's algorithms are faster on
//! wide ones.

use crate::Size;
use crate::chomp::{Bite, Error, Position};

#[derive(Clone, Debug)]
pub struct Shape {
    /// The row lengths after any transposing.
    pub lengths: Vec<u64>,
    pub transposed: bool,
}

impl Shape {
    pub fn of(position: &Position) -> Self {
        let size = position.size();
        Self::turned(position, size.rows() > size.columns())
    }

    pub fn turned(position: &Position, transposed: bool) -> Self {
        let mut lengths = Vec::new();
        match transposed {
            true => transpose(position.lengths(), &mut lengths),
            false => lengths.extend(position.lengths()),
        }
        Self { lengths, transposed }
    }

    pub fn rectangle(size: Size) -> Result<Self, Error> {
        let transposed = size.rows() > size.columns();
        let wide = Position::rectangle(if transposed { size.transposed() } else { size })?;
        Ok(Self { transposed, ..Self::of(&wide) })
    }

    /// The greatest length that each row of a losing position can have.
    ///
    /// In a losing position, the bottom row is at most one longer than all the others together. To
    /// prove it, take a losing position whose bottom row has length `b`. Call the positions left by
    /// a bite in its bottom row its *cuts*, and the squares above that row its *upper squares*.
    ///
    /// 1. Each of its `b` − 1 cuts is one bite away, so each wins.
    /// 2. A bite in the bottom row of a cut leaves another cut, so each wins by an upper square.
    /// 3. No square serves two cuts. It would leave two losing positions, and a bite in the bottom
    ///    row would lead from the longer to the shorter.
    ///
    /// So there are at least `b` − 1 upper squares.
    pub fn caps(&self) -> Vec<u64> {
        Self::caps_of(&self.lengths)
    }

    pub fn caps_of(lengths: &[u64]) -> Vec<u64> {
        let mut caps = lengths.to_vec();
        caps[0] = caps[0].min(caps[1..].iter().fold(1, |sum, &cap| cap.saturating_add(sum)));
        caps
    }

    /// Converts a bite on this shape to the same bite on the board in its original orientation.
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

/// The lengths without the empty rows at their end.
#[inline]
pub fn non_empty(lengths: &[u64]) -> &[u64] {
    &lengths[..lengths.iter().rposition(|&length| length > 0).map_or(0, |top| top + 1)]
}
