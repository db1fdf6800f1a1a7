//! The ranks of the losing positions, in about ten bits each.
//!
//! Ranks fall into buckets of equal span. A directory has the word at which each bucket starts,
//! and each bucket is an Elias–Fano list: its count, then the low bits of every offset, and then
//! their high parts in unary. The `i`th offset sets bit `i + high` of those, so the offsets with
//! one high part are the run of ones after that many zeros.

use super::pages::Words;
use crate::chomp::TableFault;

pub const COUNT_BITS: u32 = 32;
/// Any bucket's count fits its field.
pub const MOST_BUCKET_BITS: u32 = COUNT_BITS - 1;

#[derive(Clone, Copy, Debug)]
pub struct RankSet {
    /// A bucket spans two to this power ranks.
    pub bucket_bits: u32,
}

impl RankSet {
    pub fn new(bucket_bits: u64) -> Option<Self> {
        (bucket_bits <= MOST_BUCKET_BITS.into()).then_some(Self { bucket_bits: bucket_bits as u32 })
    }

    /// Whether the set, whose directory starts at word `origin`, has a rank.
    pub fn contains(self, words: impl Words, origin: u64, rank: u64) -> Result<bool, TableFault> {
        let bucket = words.word(origin.saturating_add(rank >> self.bucket_bits))?;
        if bucket == 0 {
            return Ok(false);
        }
        let count = words.field(bucket, 0, COUNT_BITS)?;
        let low_bits = self.low_bits(count).ok_or(TableFault::Damaged)?;
        let low_at = |index: u64| u64::from(COUNT_BITS) + index * u64::from(low_bits);
        let offset = rank & ((1 << self.bucket_bits) - 1);
        let (high, low) = (offset >> low_bits, offset & ((1 << low_bits) - 1));

        let highs = low_at(count);
        let first = after_zeros(words, bucket, highs, high)? - highs - high;
        for index in first..count {
            if words.field(bucket, highs + high + index, 1)? == 0 {
                break;
            }
            let found = words.field(bucket, low_at(index), low_bits)?;
            if found >= low {
                return Ok(found == low);
            }
        }
        Ok(false)
    }

    /// The width that leaves one or two high parts for each offset, which is the most compact.
    pub fn low_bits(self, count: u64) -> Option<u32> {
        (1_u64 << self.bucket_bits).checked_div(count)?.checked_ilog2()
    }
}

/// The bit after this many zeros, from bit `at` after word `origin` on.
fn after_zeros(
    words: impl Words,
    origin: u64,
    mut at: u64,
    mut zeros: u64,
) -> Result<u64, TableFault> {
    while zeros > 0 {
        let mut gaps = !words.word(origin.saturating_add(at / 64))? >> (at % 64);
        if zeros <= gaps.count_ones().into() {
            (1..zeros).for_each(|_| gaps &= gaps - 1);
            return Ok(at + u64::from(gaps.trailing_zeros()) + 1);
        }
        zeros -= u64::from(gaps.count_ones());
        at = (at / 64 + 1) * 64;
    }
    Ok(at)
}
