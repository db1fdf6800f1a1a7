//! Writes the ranks of the losing positions, in the layout that `rank_set` describes.

use crate::chomp::saved::rank_set::{COUNT_BITS, MOST_BUCKET_BITS, RankSet};
use crate::memory::{OutOfMemory, grow};

/// The most ranks to expect in a bucket. Fewer would spend more on the directory, and more
/// would make a lookup count zeros for longer.
const BUCKET_SIZE: u64 = 512;

impl RankSet {
    /// A set for at most about `members` of the ranks below `ranks`.
    pub fn holding(members: u64, ranks: u64) -> Self {
        let span = (ranks / members).max(1).saturating_mul(BUCKET_SIZE);
        Self { bucket_bits: span.ilog2().min(MOST_BUCKET_BITS) }
    }

    /// The most words that so many members take, beside the directory.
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

/// Appends a set to a table's words.
pub struct RankSetWriter<'a> {
    set: RankSet,
    words: &'a mut Vec<u64>,
    origin: usize,
    /// The ranks of the bucket that is not yet written.
    open: Vec<u64>,
}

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

    /// Writes the open bucket. The last call must be this one.
    pub fn close_bucket(&mut self) -> Result<(), OutOfMemory> {
        let (count, bucket_bits) = (self.open.len(), self.set.bucket_bits);
        let Some(low_bits) = self.set.low_bits(count as u64) else { return Ok(()) };
        let highs = COUNT_BITS as usize + count * low_bits as usize;
        let size = (highs + count + (1 << (bucket_bits - low_bits))).div_ceil(64);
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
