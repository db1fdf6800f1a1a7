//! Stores the ranks of the losing positions, in about ten bits each. A position's *rank* is its
//! index among the table's positions, and its *offset* is its rank minus the first rank of its
//! bucket.
//!
//! Ranks fall into buckets of equal span. A directory has the index of the 64-bit word at which
//! each bucket starts, or 0 for an empty bucket. Each bucket is an Elias–Fano list: its count, then
//! the low bits of every offset, and then their high parts in unary. The `i`th offset sets bit `i +
//! high` of the unary section, so the offsets whose high part is `high` are the run of ones after
//! `high` zeros.

use super::pages::Words;
use crate::chomp::TableFault;
#[cfg(feature = "std")]
use crate::memory::{OutOfMemory, grow};

const COUNT_BITS: u32 = 32;
/// The largest `bucket_bits`, chosen so that any bucket's count fits in `COUNT_BITS` bits.
const MOST_BUCKET_BITS: u32 = COUNT_BITS - 1;
/// The most ranks to expect in a bucket. Fewer would spend more on the directory, and more
/// would make a lookup count zeros for longer.
#[cfg(feature = "std")]
const BUCKET_SIZE: u64 = 512;

#[derive(Clone, Copy, Debug)]
pub struct RankSet {
    /// Each bucket spans 2^`bucket_bits` ranks.
    pub bucket_bits: u32,
}

impl RankSet {
    pub fn new(bucket_bits: u64) -> Option<Self> {
        (bucket_bits <= MOST_BUCKET_BITS.into()).then_some(Self { bucket_bits: bucket_bits as u32 })
    }

    /// Whether the set, whose directory starts at word `origin`, contains `rank`.
    #[inline(always)]
    pub fn contains(self, words: impl Words, origin: u64, rank: u64) -> Result<bool, TableFault> {
        let bucket = words.word(origin.saturating_add(rank >> self.bucket_bits))?;
        if bucket == 0 {
            return Ok(false);
        }
        let count = words.field(bucket, 0, COUNT_BITS)?;
        let low_bits = self.low_bits(count).ok_or(TableFault::Damaged)?;
        let offset = rank & ((1 << self.bucket_bits) - 1);
        match words.slice(bucket, self.bucket_words(count, low_bits))? {
            Some(words) => has_offset(words, 0, count, low_bits, offset),
            None => has_offset(words, bucket, count, low_bits, offset),
        }
    }

    #[inline(always)]
    fn bucket_words(self, count: u64, low_bits: u32) -> u64 {
        let high_parts = 1 << (self.bucket_bits - low_bits);
        (u64::from(COUNT_BITS) + count * u64::from(low_bits + 1) + high_parts).div_ceil(64)
    }

    /// The number of low bits stored for each offset, in a bucket of `count` offsets. It is
    /// log₂(span / count) rounded down, which leaves one or two possible high parts for each offset
    /// and is the most compact choice.
    #[inline(always)]
    fn low_bits(self, count: u64) -> Option<u32> {
        self.bucket_bits.checked_sub(u64::BITS - count.checked_sub(1)?.leading_zeros())
    }
}

#[cfg(feature = "std")]
impl RankSet {
    /// Chooses the bucket span for a set of up to about `members` ranks, all less than `ranks`.
    pub fn holding(members: u64, ranks: u64) -> Self {
        let span = (ranks / members).max(1).saturating_mul(BUCKET_SIZE);
        Self { bucket_bits: span.ilog2().min(MOST_BUCKET_BITS) }
    }

    /// An upper estimate of the words that `members` ranks take, not counting `directory_words`.
    pub fn member_words(self, members: u64, ranks: u64) -> u64 {
        members.saturating_mul(u64::from((ranks / members).max(1).ilog2()) + 3) / 64
    }

    /// The directory's words, with two more for each bucket's count and padding.
    pub fn directory_words(self, ranks: u64) -> u64 {
        3 * self.buckets(ranks)
    }

    fn buckets(self, ranks: u64) -> u64 {
        ranks.div_ceil(1 << self.bucket_bits)
    }
}

/// Whether the bucket that starts at word `origin` contains `offset`.
#[inline(always)]
fn has_offset(
    words: impl Words,
    origin: u64,
    count: u64,
    low_bits: u32,
    offset: u64,
) -> Result<bool, TableFault> {
    let low_at = |index: u64| u64::from(COUNT_BITS) + index * u64::from(low_bits);
    let (high, low, highs) = (offset >> low_bits, offset & ((1 << low_bits) - 1), low_at(count));
    let first = after_zeros(words, origin, highs, high)? - highs - high;
    // Nearly always at most two stored offsets have this high part, and neither equals `offset`.
    // Testing for that case first gives a branch that is easy to predict.
    if first + 2 < count {
        let both = words.field(origin, low_at(first), 2 * low_bits)?;
        let (one, other) = (both & ((1 << low_bits) - 1), both >> low_bits);
        let is_long_run = words.field(origin, highs + high + first, 3)? == 0b111;
        if (one != low) & (other != low) & !is_long_run {
            return Ok(false);
        }
    }
    for index in first..count {
        if words.field(origin, highs + high + index, 1)? == 0 {
            break;
        }
        let found = words.field(origin, low_at(index), low_bits)?;
        if found >= low {
            return Ok(found == low);
        }
    }
    Ok(false)
}

/// Scans from bit `at` past `zeros` zero bits, and returns the index of the next bit. Bits are
/// counted from the start of word `origin`.
#[inline(always)]
fn after_zeros(words: impl Words, origin: u64, at: u64, mut zeros: u64) -> Result<u64, TableFault> {
    if zeros == 0 {
        return Ok(at);
    }
    let mut index = at / 64;
    let mut gaps = !words.word(origin.saturating_add(index))? & u64::MAX << (at % 64);
    while zeros > gaps.count_ones().into() {
        (index, zeros) = (index + 1, zeros - u64::from(gaps.count_ones()));
        gaps = !words.word(origin.saturating_add(index))?;
    }
    Ok(64 * index + select(gaps, zeros - 1) + 1)
}

/// Returns the index of the set bit that has `below` set bits under it, by a binary search with no
/// branches.
#[inline(always)]
fn select(word: u64, mut below: u64) -> u64 {
    let mut place = 0;
    for width in [32, 16, 8, 4, 2, 1] {
        let in_lower_half = u64::from((word >> place & ((1 << width) - 1)).count_ones());
        let is_in_upper_half = u64::from(below >= in_lower_half);
        (place, below) =
            (place + width * is_in_upper_half, below - in_lower_half * is_in_upper_half);
    }
    place
}

/// Appends a set to a table's words.
#[cfg(feature = "std")]
pub struct RankSetWriter<'a> {
    set: RankSet,
    words: &'a mut Vec<u64>,
    origin: usize,
    /// The ranks of the bucket that is not yet written.
    open: Vec<u64>,
}

#[cfg(feature = "std")]
impl<'a> RankSetWriter<'a> {
    pub fn new(set: RankSet, ranks: u64, words: &'a mut Vec<u64>) -> Self {
        let origin = words.len();
        words.resize(origin + set.buckets(ranks) as usize, 0);
        Self { set, words, origin, open: Vec::new() }
    }

    /// Adds ranks, which must rise from call to call.
    pub fn extend(&mut self, mut ranks: &[u64]) -> Result<(), OutOfMemory> {
        while let Some(first) = self.open.first().or(ranks.first()) {
            let bucket = first >> self.set.bucket_bits;
            let inside = ranks.partition_point(|rank| rank >> self.set.bucket_bits == bucket);
            self.open.extend_from_slice(&ranks[..inside]);
            ranks = &ranks[inside..];
            if ranks.is_empty() {
                break;
            }
            self.close_bucket()?;
        }
        Ok(())
    }

    /// Writes the bucket that is being filled. The caller must call this after the last `extend`.
    pub fn close_bucket(&mut self) -> Result<(), OutOfMemory> {
        let (count, bucket_bits) = (self.open.len(), self.set.bucket_bits);
        let Some(low_bits) = self.set.low_bits(count as u64) else { return Ok(()) };
        let highs = COUNT_BITS as usize + count * low_bits as usize;
        let size = self.set.bucket_words(count as u64, low_bits) as usize;
        let start = self.words.len();
        grow(self.words, start + size, 0)?;
        self.words[self.origin + (self.open[0] >> bucket_bits) as usize] = start as u64;

        let bucket = &mut self.words[start..];
        bucket[0] = count as u64;
        for (index, rank) in self.open.drain(..).enumerate() {
            let offset = rank & ((1 << bucket_bits) - 1);
            let low = offset & ((1 << low_bits) - 1);
            let at = COUNT_BITS as usize + index * low_bits as usize;
            bucket[at / 64] |= low << (at % 64);
            if at % 64 + low_bits as usize > 64 {
                bucket[at / 64 + 1] |= low >> (64 - at % 64);
            }
            let at = highs + index + (offset >> low_bits) as usize;
            bucket[at / 64] |= 1 << (at % 64);
        }
        Ok(())
    }
}
