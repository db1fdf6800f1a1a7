//! The positions that a formula answers at any size. `docs/theorems.md` has the proofs.

use std::cmp::Ordering;

use super::findings::Findings;
use crate::chomp::{Bite, Position, Source};

pub fn prove(position: &Position) -> Option<Findings> {
    prove_inside(position).or_else(|| square(position))
}

/// The theorems that also cover every position that fits inside this one.
pub fn prove_inside(position: &Position) -> Option<Findings> {
    let lengths = position.lengths();
    let rows = lengths.len() as u64;
    match *lengths {
        [bottom] | [bottom, 1, ..] => Some(hook(bottom - 1, rows - 1)),
        [bottom, top] => Some(two_rows(bottom, top)),
        [2, ..] => {
            let second_column = lengths.partition_point(|&length| length == 2);
            Some(transposed(two_rows(rows, second_column as u64)))
        }
        _ => None,
    }
}

/// The two arms, which leave out the poisoned square, are heaps of Nim.
fn hook(across: u64, up: u64) -> Findings {
    let grundy = Some(across ^ up);
    let shorten_up = |length: u64| Bite::shortening(0, length + 1).transposed();
    match across.cmp(&up) {
        Ordering::Equal => loss(up, up.checked_sub(1).map(shorten_up), grundy),
        Ordering::Greater => win(Bite::shortening(0, up + 1), up, grundy),
        Ordering::Less => win(shorten_up(across), across, grundy),
    }
}

/// Two rows lose just when the bottom one is longer by a square.
fn two_rows(bottom: u64, top: u64) -> Findings {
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

/// A square is bitten to a hook with equal arms. No formula is known for its Grundy value.
fn square(position: &Position) -> Option<Findings> {
    let side = position.lengths().len() as u64;
    let is_square = position.lengths().iter().all(|&length| length == side);
    is_square.then(|| win(Bite::shortening(1, 1), side - 1, None))
}

/// A position that loses after this many rounds of a bite each. Plies past 64 bits are unknown.
fn loss(rounds: u64, best_bite: Option<Bite>, grundy: Option<u64>) -> Findings {
    let plies = rounds.checked_mul(2);
    Findings { winning_bites: Vec::new(), best_bite, plies, grundy, source: Source::Theorem }
}

/// A position whose only winning bite is followed by this many rounds.
fn win(bite: Bite, rounds: u64, grundy: Option<u64>) -> Findings {
    let left = loss(rounds, Some(bite), grundy);
    Findings { winning_bites: vec![bite], plies: left.plies.map(|plies| plies + 1), ..left }
}

fn transposed(mut findings: Findings) -> Findings {
    let bites = findings.winning_bites.iter_mut().chain(&mut findings.best_bite);
    bites.for_each(|bite| *bite = bite.transposed());
    findings
}
