//! Selects the losing positions that a caller of the solver wants.

use super::ranking::Ranking;

#[derive(Clone, Copy)]
pub enum Filter<'a> {
    Nothing,
    Everything,
    /// The positions that one bite leaves of the position with these row lengths.
    Bitten(&'a [u64]),
    /// The positions that one bite leaves of any rectangle, except those that are rectangles too.
    BittenRectangles,
}

/// A function that takes a batch of losing positions and returns the wanted ones. It is never
/// called with an empty batch.
pub type Select<'a> = dyn Fn(&[u64]) -> Vec<u64> + Sync + 'a;

pub fn select_all(batch: &[u64]) -> Vec<u64> {
    batch.to_vec()
}

impl Filter<'_> {
    /// Whether the position with these row lengths is wanted.
    #[inline]
    pub fn matches(self, lengths: &[u64]) -> bool {
        match self {
            Self::Nothing => false,
            Self::Everything => true,
            Self::Bitten(whole) => {
                let mut rows = lengths.iter().zip(whole).skip_while(|(left, whole)| left == whole);
                rows.next().is_some_and(|(cut, _)| rows.all(|(left, whole)| left == cut.min(whole)))
            }
            Self::BittenRectangles => {
                let mut rows = lengths.iter().skip_while(|&&length| length == lengths[0]);
                rows.next().is_some_and(|&cut| cut > 0 && rows.all(|&it| it == cut || it == 0))
            }
        }
    }

    /// The same filter as [`Self::matches`], for positions that are given by rank (their index in
    /// lexicographic order). The ranks in a batch must be increasing, and their positions must all
    /// have the same bottom length.
    ///
    /// Wanted positions are far fewer than losing ones, so the function searches the batch for each
    /// wanted rank, instead of decoding each rank in the batch.
    pub fn on_ranks(self, ranking: &Ranking) -> Box<Select<'_>> {
        match self {
            Self::Nothing => Box::new(|_| Vec::new()),
            Self::Everything => Box::new(select_all),
            Self::Bitten(whole) => {
                let mut left = Vec::new();
                ranking.for_each_bite(0, whole, |_, rank| left.push(rank));
                left.sort_unstable();
                Box::new(move |batch| {
                    let from = &left[left.partition_point(|&rank| rank < batch[0])..];
                    let within = from.iter().take_while(|&rank| Some(rank) <= batch.last());
                    within.filter(|rank| batch.binary_search(rank).is_ok()).copied().collect()
                })
            }
            Self::BittenRectangles => Box::new(|batch| bitten_rectangles(ranking, batch)),
        }
    }
}

fn bitten_rectangles(ranking: &Ranking, batch: &[u64]) -> Vec<u64> {
    let (first, last) = (batch[0], batch[batch.len() - 1]);
    let width = ranking.length_at(0, first) as usize;
    let (mut wanted, mut start) = (Vec::new(), 0);
    for bitten in 1..ranking.rows() {
        // `start` becomes the rank of the position that has only the full-width rows below the
        // bitten row.
        start += ranking.start(bitten - 1, width);
        let cut_at = |rank: u64| ranking.length_at(bitten, rank.saturating_sub(start)) as usize;
        for cut in cut_at(first).max(1)..width.min(cut_at(last) + 1) {
            let ranks = (bitten..ranking.rows()).scan(start, |rank, row| {
                *rank += ranking.start(row, cut);
                Some(*rank)
            });
            wanted.extend(ranks.filter(|rank| batch.binary_search(rank).is_ok()));
        }
    }
    wanted
}
