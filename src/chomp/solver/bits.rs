//! Storage for large bit sets. A failed allocation returns an error instead of aborting.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

use crate::memory::{OutOfMemory, zeroed};

/// Spare words after the last bit, so that whole vectors can be read and written near the end.
pub const SLACK_WORDS: usize = 32;

/// On Linux, a set of at least this many bytes asks for huge pages, which avoid nearly all of its
/// page faults.
const HUGE_PAGE: usize = 2 << 20;

/// The smallest size, in bytes, at which [`Bits::releasable`] maps its own memory.
const LEAST_RELEASED_BYTES: usize = 32 << 10;

/// The bytes allowed for each set's allocator header and for its entry in a queue when it is sent
/// between threads.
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

    /// A zeroed set whose memory returns to the operating system when it is dropped, unless the set
    /// is small. Memory from the allocator would stay with the allocator after it was freed.
    pub fn releasable(bits: usize) -> Result<Self, OutOfMemory> {
        Self::mapped_from(LEAST_RELEASED_BYTES, bits)
    }

    /// A zeroed set, which on Linux has its own memory map if it takes at least `bytes` bytes.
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

    /// The bytes that a set of this many bits takes. `u64::MAX` stands for a count that overflowed,
    /// and gives `u64::MAX`.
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

/// The 64 bits that start at bit `at`, which need not be on a word boundary.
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
