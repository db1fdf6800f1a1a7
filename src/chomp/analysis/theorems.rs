//! Answers the positions for which a formula works at any size: L shapes, two rows, two columns and
//! squares. A theorem *covers* the positions that it answers. `docs/theorems.md` has the proofs.

use std::cmp::Ordering;

use super::{Analysis, Source};
use crate::chomp::{Bite, Outcome, Rows};

/// What a theorem says about a position. No position that a theorem covers has more than one
/// winning bite.
#[derive(Clone, Copy)]
pub struct Proof {
    outcome: Outcome,
    best_bite: Option<Bite>,
    pub plies: Option<u64>,
    pub grundy: Option<u64>,
    /// Whether a theorem also covers every position that fits inside this one.
    pub covers_inside: bool,
}

impl Proof {
    pub fn analysis(self, rows: Rows) -> Analysis {
        let Self { outcome, best_bite, plies, grundy, .. } = self;
        let winning_bites = Vec::from_iter(best_bite.filter(|_| outcome == Outcome::Win));
        let plain = Analysis::without_values(rows, winning_bites, Source::Theorem);
        Analysis { best_bite, plies, grundy, ..plain }
    }

    fn transposed(self) -> Self {
        Self { best_bite: self.best_bite.map(Bite::transposed), ..self }
    }
}

/// Applies the theorem that covers a position, if there is one. `lengths` are the position's
/// non-empty rows, bottom row first.
pub fn prove(lengths: &[u64]) -> Option<Proof> {
    let rows = lengths.len() as u64;
    match *lengths {
        [bottom] | [bottom, 1, ..] => Some(hook(bottom - 1, rows - 1)),
        [bottom, top] => Some(two_rows(bottom, top)),
        [2, ..] => {
            let second_column = lengths.partition_point(|&length| length == 2);
            Some(two_rows(rows, second_column as u64).transposed())
        }
        _ if lengths.iter().all(|&length| length == rows) => Some(square(rows)),
        _ => None,
    }
}

/// Solves an L-shaped position, with `across` squares to the right of the poisoned square and `up`
/// squares above it. The two arms behave as two heaps in the game of Nim.
fn hook(across: u64, up: u64) -> Proof {
    let grundy = Some(across ^ up);
    let shorten_up = |length: u64| Bite::shortening(0, length + 1).transposed();
    match across.cmp(&up) {
        Ordering::Equal => loss(up, up.checked_sub(1).map(shorten_up), grundy),
        Ordering::Greater => win(Bite::shortening(0, up + 1), up, grundy),
        Ordering::Less => win(shorten_up(across), across, grundy),
    }
}

/// A position of two rows loses exactly when the bottom row is one square longer than the top row.
fn two_rows(bottom: u64, top: u64) -> Proof {
    let (lead, corner) = (bottom - top, Bite::shortening(1, top - 1));
    let grundy = match lead % 2 {
        0 => (bottom - 1).checked_add(top.div_ceil(2)),
        _ => Some(lead - 1 + (top / 2).min(lead / 2)),
    };
    match lead {
        0 => win(corner, top - 1, grundy),
        1 => loss(top, Some(corner), grundy),
        _ => win(Bite::shortening(0, top + 1), top, grundy),
    }
}

/// A square board is won by biting it down to an L with arms of equal length. No formula is known
/// for its Grundy value.
fn square(side: u64) -> Proof {
    Proof { covers_inside: false, ..win(Bite::shortening(1, 1), side - 1, None) }
}

/// Describes a position that loses after `rounds` rounds, in each of which both players bite once.
/// If the number of bites overflows 64 bits, it is reported as unknown.
fn loss(rounds: u64, best_bite: Option<Bite>, grundy: Option<u64>) -> Proof {
    let plies = rounds.checked_mul(2);
    Proof { outcome: Outcome::Loss, best_bite, plies, grundy, covers_inside: true }
}

/// Describes a position whose only winning bite is `bite`, after which the game lasts `rounds` more
/// rounds.
fn win(bite: Bite, rounds: u64, grundy: Option<u64>) -> Proof {
    let left = loss(rounds, Some(bite), grundy);
    Proof { outcome: Outcome::Win, plies: left.plies.map(|plies| plies + 1), ..left }
}
