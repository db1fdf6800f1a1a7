//! Which losing positions a question wants to hear of.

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
}
