//! The correct answers for positions of three rows. They come from the built-in table, or from the
//! solver when a row is too long for that table.

use std::cell::OnceCell;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use crate::chomp::{Bite, Position, Solver};
use crate::tables::{COLUMNS, Entry};

pub type Lengths = [u64; 3];

const FITS: &str = "three rows of a contest's length take a few megabytes";

pub struct Answers {
    /// The greatest length that a row may have.
    pub max: u64,
    /// For each pair of bottom and middle lengths, the length of the top row that makes the
    /// position lose. There is at most one such length.
    losing_tops: OnceCell<Vec<Option<u16>>>,
}

impl Answers {
    pub fn new(max: u64) -> Self {
        Self { max, losing_tops: OnceCell::new() }
    }

    /// The winning bite that the judge format prints, if there is one.
    #[inline]
    pub fn bite(&self, lengths: Lengths) -> Option<Bite> {
        match lengths[0] {
            ..=COLUMNS => Entry::new(&lengths).ok()?.official_bite(),
            _ => self.solved_bites(lengths).first().copied(),
        }
    }

    pub fn count_bites(&self, lengths: Lengths) -> usize {
        let looked_up = Entry::new(&lengths).map(|entry| entry.winning_bites().count());
        looked_up.unwrap_or_else(|_| self.solved_bites(lengths).len())
    }

    pub fn losing(&self) -> Vec<Lengths> {
        let mut losing = Vec::new();
        let listed = solver().for_each_losing(&self.board(), |lengths| {
            losing.push(std::array::from_fn(|row| lengths.get(row).copied().unwrap_or(0)));
            ControlFlow::Continue(())
        });
        listed.map(|()| losing).expect(FITS)
    }

    /// Finds the winning bites by trying every bite, from the bottom row up. The first call runs
    /// the solver.
    #[cold]
    fn solved_bites(&self, lengths: Lengths) -> Vec<Bite> {
        let place = |[bottom, middle, _]: Lengths| (bottom * (self.max + 1) + middle) as usize;
        let tops = self.losing_tops.get_or_init(|| {
            let mut tops = vec![None; place([self.max; 3]) + 1];
            self.losing().into_iter().for_each(|rows| tops[place(rows)] = Some(rows[2] as u16));
            tops
        });
        let bites =
            (0..3).flat_map(|row| (0..lengths[row]).map(move |kept| Bite::shortening(row, kept)));
        let wins = |bite: &Bite| {
            let mut left = lengths;
            bite.apply(&mut left).is_ok() && tops[place(left)] == Some(left[2] as u16)
        };
        bites.filter(wins).collect()
    }

    fn board(&self) -> Position {
        Position::new(&[self.max; 3]).expect("a row is at least one square long")
    }
}

pub fn solver() -> Solver<'static> {
    Solver::new(1 << 30).threads(NonZeroUsize::MIN)
}
