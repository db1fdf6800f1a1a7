//! Storage for long sets of bits, whose allocation may fail.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

use crate::memory::{OutOfMemory, zeroed};

/// Spare words after the last bit, so that whole vectors can be read and written near the end.
pub const SLACK_WORDS: usize = 32;

/// From this size, a set gets huge pages on Linux, which spare nearly all of its page faults.
const HUGE_PAGE: usize = 2 << 20;

const LEAST_RELEASED_BYTES: usize = 32 << 10;

/// The allocator's header, and the set's place in a queue.
const OVERHEAD_BYTES: u64 = 64;

pub enum Bits {
    Small(Vec<u64>),
    Large(MmapMut),
}

impl Default for Bits {
    fn default() -> Self {
        Self::Small(Vec::new())
    }
}

impl Bits {
    pub fn zeroed(bits: usize) -> Result<Self, OutOfMemory> {
        Self::mapped_from(HUGE_PAGE, bits)
    }

    /// A set whose memory goes back to the system when it is dropped, unless it is small. The
    /// allocator would keep it for itself.
    pub fn releasable(bits: usize) -> Result<Self, OutOfMemory> {
        Self::mapped_from(LEAST_RELEASED_BYTES, bits)
    }

    fn mapped_from(bytes: usize, bits: usize) -> Result<Self, OutOfMemory> {
        let words = bits / 64 + SLACK_WORDS;
        if !cfg!(target_os = "linux") || words * 8 < bytes {
            return zeroed(words).map(Self::Small);
        }
        let map = MmapMut::map_anon(words * 8).map_err(|_| OutOfMemory::of::<u64>(words))?;
        // Only a hint: without huge pages it is merely slower.
        #[cfg(target_os = "linux")]
        if map.len() >= HUGE_PAGE {
            _ = map.advise(memmap2::Advice::HugePage);
        }
        Ok(Self::Large(map))
    }

    /// The memory that a set of this many bits takes. A saturated count stays saturated.
    pub fn bytes(bits: u64) -> u64 {
        match bits {
            u64::MAX => u64::MAX,
            _ => (bits / 64 + SLACK_WORDS as u64) * 8 + OVERHEAD_BYTES,
        }
    }
}

impl Deref for Bits {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        match self {
            Self::Small(words) => words,
            Self::Large(map) => bytemuck::cast_slice(map),
        }
    }
}

impl DerefMut for Bits {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        match self {
            Self::Small(words) => words,
            Self::Large(map) => bytemuck::cast_slice_mut(map),
        }
    }
}

/// The 64 bits from any bit on.
#[inline(always)]
pub fn word_at(words: &[u64], at: usize) -> u64 {
    let pair = &words[at / 64..at / 64 + 2];
    ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (at % 64)) as u64
}

#[inline(always)]
pub fn set_bit(words: &mut [u64], at: usize) {
    words[at / 64] |= 1 << (at % 64);
}

#[inline(always)]
pub fn has(words: &[u64], at: usize) -> bool {
    words[at / 64] >> (at % 64) & 1 == 1
}
