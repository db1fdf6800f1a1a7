//! Operations on *runs* (ranges of consecutive bits) at any offset, 512 bits at a time.
//!
//! These functions may read past the end of a run, and those that copy may write past it. Every bit
//! set has spare words at its end to allow that, and the bits past a set's end mean nothing.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};

use crate::chomp::solver::bits::word_at;
use crate::chomp::solver::ranking::{Ranking, Run};

pub const WORDS: usize = 8;
pub const BITS: usize = 64 * WORDS;

/// Loads the 512 bits that start at the word with index `word`.
#[inline(always)]
pub fn load<S: Simd>(simd: S, words: &[u64], word: usize) -> u64x8<S> {
    u64x8::from_slice(simd, &words[word..word + WORDS])
}

/// Loads the 512 bits that start at bit `at`, which need not be on a word boundary.
#[inline(always)]
pub fn load_at<S: Simd>(simd: S, words: &[u64], at: usize) -> u64x8<S> {
    let window = &words[at / 64..at / 64 + WORDS + 1];
    let shift = (at % 64) as u32;
    (load(simd, window, 0) >> shift) | ((load(simd, window, 1) << 1) << (63 - shift))
}

#[inline(always)]
pub fn store<S: Simd>(vector: u64x8<S>, words: &mut [u64], word: usize) {
    vector.store_slice(&mut words[word..word + WORDS]);
}

/// A bit for each byte of the vector that is not all ones.
#[inline(always)]
pub fn open_bytes<S: Simd>(vector: u64x8<S>) -> u64 {
    let bytes: u8x64<S> = vector.bitcast();
    !bytes.simd_eq(u8::MAX).to_bitmask()
}

/// The index of the first zero bit, or `end` if there is none before `end`. The caller guarantees
/// that there is none before `known`.
#[inline(always)]
pub fn first_open<S: Simd>(simd: S, words: &[u64], known: usize, end: usize) -> usize {
    let mut word = known / 64;
    while 64 * word < end {
        let open = open_bytes(load(simd, words, word));
        if open != 0 {
            let word = word + open.trailing_zeros() as usize / 8;
            return end.min(64 * word + words[word].trailing_ones() as usize);
        }
        word += WORDS;
    }
    end
}

/// Copies `length` bits from bit `from` to bit `to`, where `to` is at least `from + length`.
#[inline(always)]
pub fn append<S: Simd>(simd: S, words: &mut [u64], Run { from, to, length }: Run) {
    let kept = to % 64;
    words[to / 64] = words[to / 64] & !(u64::MAX << kept) | word_at(words, from) << kept;
    let mut done = 64 - kept;
    while done < length {
        store(load_at(simd, words, from + done), words, (to + done) / 64);
        done += BITS;
    }
}

/// ORs `length` bits of `source`, from the bit `from` on, into the start of `target`.
#[inline(always)]
pub fn merge<S: Simd>(simd: S, target: &mut [u64], source: &[u64], from: usize, length: usize) {
    for (index, chunk) in
        target[..length.div_ceil(BITS) * WORDS].chunks_exact_mut(WORDS).enumerate()
    {
        store(load(simd, chunk, 0) | load_at(simd, source, from + index * BITS), chunk, 0);
    }
}

/// Fills `target` with the OR of `length` bits from each set, starting at the bit that is paired
/// with that set. The sets are read side by side, so that their cache misses overlap.
#[inline(always)]
pub fn union<S: Simd>(simd: S, target: &mut [u64], sets: &[(&[u64], usize)], length: usize) {
    let chunks = target[..length.div_ceil(BITS) * WORDS].chunks_exact_mut(WORDS);
    for (index, chunk) in chunks.enumerate() {
        let mut won = u64x8::splat(simd, 0);
        for &(set, from) in sets {
            won |= load_at(simd, set, from + index * BITS);
        }
        store(won, chunk, 0);
    }
}

/// Fills `target` with the start of `own`, ORed with `length` bits of `outer` from the bit `from`
/// on.
#[inline(always)]
pub fn combine<S: Simd>(
    simd: S,
    target: &mut [u64],
    own: &[u64],
    outer: &[u64],
    from: usize,
    length: usize,
) {
    let words = length.div_ceil(BITS) * WORDS;
    let chunks = target[..words].chunks_exact_mut(WORDS).zip(own[..words].chunks_exact(WORDS));
    for (index, (target, own)) in chunks.enumerate() {
        store(load(simd, own, 0) | load_at(simd, outer, from + index * BITS), target, 0);
    }
}

/// Extends a set in place. Before, it has a bit for each way to fill the rows from `row` up with
/// none longer than cap − 1. Afterwards the rows may be `cap` long. Each new position copies the
/// bit of the position that results from shortening its rows to cap − 1, as a bite in a lower row
/// would.
#[inline(always)]
pub fn grow<S: Simd>(simd: S, ranking: &Ranking, words: &mut [u64], row: usize, cap: usize) {
    match cap {
        0 => {}
        // Shortening a single column of any height leaves the empty position, so every bit is a
        // copy of bit 0. Filling the words avoids one copy for each row.
        1 => {
            let all = (words[0] & 1).wrapping_neg();
            words[..ranking.count(row, 1).div_ceil(64)].fill(all);
        }
        _ => {
            for run in ranking.growth(row, cap) {
                append(simd, words, run);
            }
        }
    }
}
