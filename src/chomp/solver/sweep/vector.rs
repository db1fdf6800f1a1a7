//! Operations on runs of bits at any offset, 512 bits at a time.
//!
//! They may read past the end of a run, and those that copy may write past it. Every set has
//! slack for that, and the bits past a set's end mean nothing.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};

use crate::chomp::solver::bits::word_at;
use crate::chomp::solver::ranking::Run;

pub const WORDS: usize = 8;
pub const BITS: usize = 64 * WORDS;

/// The 512 bits from a word on.
#[inline(always)]
pub fn load<S: Simd>(simd: S, words: &[u64], word: usize) -> u64x8<S> {
    u64x8::from_slice(simd, &words[word..word + WORDS])
}

/// The 512 bits from any bit on.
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

/// The place of the first zero, or at least 512 if there is none.
#[inline(always)]
pub fn first_zero<S: Simd>(vector: u64x8<S>) -> usize {
    let byte = open_bytes(vector).trailing_zeros() as usize;
    let bytes: u8x64<S> = vector.bitcast();
    8 * byte + bytes.to_array()[byte % 64].trailing_ones() as usize
}

/// Copies a run to a place at or after its own end.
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

/// ORs a run of `source` into `target`, and changes no other bit.
#[inline(always)]
pub fn merge<S: Simd>(simd: S, target: &mut [u64], source: &[u64], Run { from, to, length }: Run) {
    let mut done = 0;
    while done < length {
        let (word, bit) = ((to + done) / 64, (to + done) % 64);
        let vectors = if bit == 0 { (length - done) / BITS } else { 0 };
        if vectors > 0 {
            for (index, chunk) in
                target[word..][..vectors * WORDS].chunks_exact_mut(WORDS).enumerate()
            {
                let merged =
                    load(simd, chunk, 0) | load_at(simd, source, from + done + index * BITS);
                store(merged, chunk, 0);
            }
            done += vectors * BITS;
        } else {
            let count = (64 - bit).min(length - done);
            target[word] |= (word_at(source, from + done) & (u64::MAX >> (64 - count))) << bit;
            done += count;
        }
    }
}

/// Fills `target` with a run of `outer` ORed with the start of `own`. Returns whether the
/// result has a zero.
#[inline(always)]
pub fn combine<S: Simd>(
    simd: S,
    target: &mut [u64],
    outer: &[u64],
    own: &[u64],
    Run { from, length, .. }: Run,
) -> bool {
    let mut common = u64x8::splat(simd, u64::MAX);
    let mut done = 0;
    loop {
        let vector = load_at(simd, outer, from + done) | load(simd, own, done / 64);
        store(vector, target, done / 64);
        if length - done <= BITS {
            return (open_bytes(common) != 0) | (first_zero(vector) < length - done);
        }
        common &= vector;
        done += BITS;
    }
}
