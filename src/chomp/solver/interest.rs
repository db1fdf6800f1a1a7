//! Which losing positions a question wants to hear of.

use std::ops::Range;

use super::ranking::Ranking;

#[derive(Clone, Copy)]
pub enum Interest<'a> {
    Nothing,
    Everything,
    /// What at most one bite leaves of these row lengths.
    Bitten(&'a [u64]),
    /// What at most one bite leaves of any rectangle.
    BittenRectangles,
}

impl Interest<'_> {
    /// The shortest length, from `least` up, that a wanted position can have in the row after
    /// `below`. It lets a caller skip whole blocks of positions without decoding them.
    #[inline]
    pub fn next_length(self, below: &[u64], least: u64) -> Option<u64> {
        let only = match (self, below) {
            (Self::Nothing, _) => return None,
            (Self::Bitten(whole), _) => {
                let bitten = below.iter().zip(whole).find(|(left, whole)| left < whole);
                bitten.map(|(&left, _)| left.min(whole[below.len()]))
            }
            (Self::BittenRectangles, &[bottom, .., last]) if last < bottom => {
                Some(if least == 0 { 0 } else { last })
            }
            _ => None,
        };
        Some(only.unwrap_or(least)).filter(|&length| length >= least)
    }

    /// Whether a wanted position can start with these rows.
    #[inline]
    pub fn admits(self, rows: &[u64]) -> bool {
        (0..rows.len()).all(|row| self.next_length(&rows[..row], rows[row]) == Some(rows[row]))
    }

    /// Visits the wanted positions among `ranks`, which rise, as a rank and as row lengths.
    pub fn select<E>(
        self,
        ranking: &Ranking,
        mut ranks: &[u64],
        mut visit: impl FnMut(u64, &[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        // The rows fixed so far, and the ranks of the block above each. Neighbours share most.
        let (mut lengths, mut blocks) = (Vec::new(), Vec::<Range<u64>>::new());
        while let Some(&rank) = ranks.first() {
            while blocks.pop_if(|block| block.end <= rank).is_some() {
                lengths.pop();
            }
            let (row, block) = (lengths.len(), blocks.last().cloned().unwrap_or(0..u64::MAX));
            if row == ranking.rows() {
                visit(rank, &lengths)?;
                ranks = &ranks[1..];
                continue;
            }
            let length = ranking.length_at(row, rank - block.start);
            let start = |length: u64| block.start + ranking.start(row, length as usize);
            match self.next_length(&lengths, length) {
                Some(wanted) if wanted == length => {
                    lengths.push(length);
                    blocks.push(start(length)..start(length + 1));
                }
                wanted => {
                    let resume = wanted.map_or(block.end, |it| start(it).min(block.end));
                    ranks = &ranks[ranks.partition_point(|&rank| rank < resume)..];
                }
            }
        }
        Ok(())
    }
}
