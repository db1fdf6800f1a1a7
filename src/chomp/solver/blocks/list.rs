//! A compact list of the losing positions in one block (a range of consecutively numbered
//! positions), at two bytes each.
//!
//! A position's offset from the block's start is split in two. The high bits select its *bucket*,
//! and only the low 16 bits are stored. Any range of a list can be read without decoding what comes
//! before it.

use std::ops::Range;

use crate::chomp::solver::bits::Bits;
use crate::memory::{OutOfMemory, grow};

const BUCKET: usize = 1 << u16::BITS;
/// The number of buckets that [`set_bits`] takes from one list before it moves to the next list.
/// The part of the bit set that those buckets write to stays in the L1 cache.
const TILE: usize = 3;

/// A list that is being written.
#[derive(Default)]
pub struct Builder {
    /// For each bucket, the index in `lows` of its first entry.
    starts: Vec<u32>,
    lows: Vec<u16>,
}

impl Builder {
    /// Appends each rank (a position's number) as an offset from `start`, the block's first rank.
    /// Ranks must increase.
    pub fn extend(&mut self, ranks: &[u64], start: u64) -> Result<(), OutOfMemory> {
        let Some(last) = ranks.last() else { return Ok(()) };
        while self.starts.len() * BUCKET <= (last - start) as usize {
            let first = start + (self.starts.len() * BUCKET) as u64;
            self.starts
                .push((self.lows.len() + ranks.partition_point(|&rank| rank < first)) as u32);
        }
        let known = self.lows.len();
        grow(&mut self.lows, known + ranks.len(), 0)?;
        self.lows[known..]
            .iter_mut()
            .zip(ranks)
            .for_each(|(low, rank)| *low = (rank - start) as u16);
        Ok(())
    }

    /// Returns the finished list, and leaves the builder empty for the next block.
    pub fn finish(&mut self) -> Result<List, OutOfMemory> {
        let mut storage = Bits::releasable(u16::BITS as usize * self.lows.len())?;
        bytemuck::cast_slice_mut(&mut storage)[..self.lows.len()].copy_from_slice(&self.lows);
        let starts = self.starts.drain(..).chain([self.lows.len() as u32]).collect();
        self.lows.clear();
        Ok(List { starts, storage })
    }
}

pub struct List {
    /// For each bucket, the index in `storage` of its first 16-bit entry. A final element gives the
    /// total number of entries.
    starts: Box<[u32]>,
    storage: Bits,
}

impl List {
    pub fn len(&self) -> usize {
        self.start(usize::MAX)
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&*self.starts) + size_of_val(&*self.storage)) as u64
    }

    /// Yields the offset at which each bucket begins, with the low 16 bits of its entries.
    pub fn buckets(&self) -> impl Iterator<Item = (usize, &[u16])> {
        (0..self.starts.len() - 1).map(|bucket| (bucket * BUCKET, self.bucket(bucket)))
    }

    fn start(&self, bucket: usize) -> usize {
        self.starts[bucket.min(self.starts.len() - 1)] as usize
    }

    #[inline(always)]
    fn bucket(&self, bucket: usize) -> &[u16] {
        &bytemuck::cast_slice(&self.storage)[self.start(bucket)..self.start(bucket + 1)]
    }

    /// The entries of `bucket` whose full offsets lie in `range`.
    #[inline(always)]
    fn within(&self, bucket: usize, range: &Range<usize>) -> &[u16] {
        let (first, lows) = (bucket * BUCKET, self.bucket(bucket));
        let before = |offset: usize| match offset.saturating_sub(first) {
            0 => 0,
            BUCKET.. => lows.len(),
            low => lows.partition_point(|&other| usize::from(other) < low),
        };
        &lows[before(range.start)..before(range.end)]
    }
}

/// Adds the positions of several lists to a bit set. Each list comes with an offset `from`. Every
/// entry in `from..from + length` sets the bit at its distance from `from`.
#[inline(always)]
pub fn set_bits(set: &mut [u64], length: usize, lists: &[(&List, usize)]) {
    // The set is written a byte at a time, because consecutive entries seldom share a byte, so one
    // write need not wait for the last. Like the vector code in `sweep`, this assumes that a word's
    // bytes are little-endian.
    let set: &mut [u8] = bytemuck::cast_slice_mut(set);
    let set_bit = |bytes: &mut [u8], at: usize| bytes[at / 8] |= 1 << (at % 8);
    // A range that starts in the middle of a bucket overlaps one extra bucket, hence the `..=`.
    for tile in (0..=length.div_ceil(BUCKET)).step_by(TILE) {
        for &(list, from) in lists {
            for bucket in (from / BUCKET + tile..).take(TILE) {
                let first = (bucket * BUCKET).wrapping_sub(from);
                let lows =
                    list.within(bucket, &(from..from + length)).iter().map(|&it| usize::from(it));
                // A fixed-size window that covers a whole bucket lets the compiler omit the bounds
                // check on each index.
                match set
                    .get_mut(first / 8..)
                    .and_then(<[u8]>::first_chunk_mut::<{ BUCKET / 8 + 1 }>)
                {
                    Some(window) => lows.for_each(|low| set_bit(window, first % 8 + low)),
                    None => lows.for_each(|low| set_bit(set, first.wrapping_add(low))),
                }
            }
        }
    }
}
