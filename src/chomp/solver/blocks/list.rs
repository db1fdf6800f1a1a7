//! The losing positions of one block, in two bytes each.
//!
//! A position's offset from the block's start is split in two. The high part is its *bucket*, and
//! only the low 16 bits are stored, so any range of a list can be read without what comes before.

use std::ops::Range;

use crate::chomp::solver::bits::Bits;
use crate::memory::{OutOfMemory, grow};

const BUCKET: usize = 1 << u16::BITS;
/// The buckets that each list marks in its turn. Their part of the set stays in the first-level cache.
const TILE: usize = 3;

/// A list that is being written.
#[derive(Default)]
pub struct Builder {
    /// By bucket, where it starts in `lows`.
    starts: Vec<u32>,
    lows: Vec<u16>,
}

impl Builder {
    /// Adds offsets, which must rise.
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

    /// Leaves the builder empty, for the next block.
    pub fn finish(&mut self) -> Result<List, OutOfMemory> {
        let mut storage = Bits::releasable(u16::BITS as usize * self.lows.len())?;
        bytemuck::cast_slice_mut(&mut storage)[..self.lows.len()].copy_from_slice(&self.lows);
        let starts = self.starts.drain(..).chain([self.lows.len() as u32]).collect();
        self.lows.clear();
        Ok(List { starts, storage })
    }
}

pub struct List {
    /// By bucket, where it starts among the low parts, and then where the last one ends.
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

    /// Each bucket's first offset, with the low parts in it.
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

    /// The low parts of those offsets in a bucket that are also in a range.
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

/// Sets the bits that several lists have among `length` offsets, each from its own first offset on.
#[inline(always)]
pub fn mark(set: &mut [u64], length: usize, lists: &[(&List, usize)]) {
    // Bytes, since neighbouring offsets seldom share one, and so need not wait for each other. Like
    // the sweep's vectors, this takes a word's bytes as little-endian.
    let set: &mut [u8] = bytemuck::cast_slice_mut(set);
    let set_bit = |bytes: &mut [u8], at: usize| bytes[at / 8] |= 1 << (at % 8);
    // A range that starts inside a bucket reaches into one more.
    for tile in (0..=length.div_ceil(BUCKET)).step_by(TILE) {
        for &(list, from) in lists {
            for bucket in (from / BUCKET + tile..).take(TILE) {
                let first = (bucket * BUCKET).wrapping_sub(from);
                let lows =
                    list.within(bucket, &(from..from + length)).iter().map(|&it| usize::from(it));
                // A window that is as long as any bucket spares a check of each index.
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
