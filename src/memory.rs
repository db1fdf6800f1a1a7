//! Allocates vectors, and returns an error where the standard functions would abort the process.

use alloc::vec::Vec;

/// The system refused an allocation of this many bytes.
#[derive(Clone, Copy, Debug)]
pub struct OutOfMemory(pub u64);

impl OutOfMemory {
    pub fn of<T>(items: usize) -> Self {
        Self((items as u64).saturating_mul(size_of::<T>() as u64))
    }
}

pub fn with_capacity<T>(items: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(items).map(|()| vector).map_err(|_| OutOfMemory::of::<T>(items))
}

#[cfg(feature = "std")]
pub use with_std::{check_available, filled, grow, round_up_bytes, zeroed};

/// Only code that needs `std` uses these.
#[cfg(feature = "std")]
mod with_std {
    use super::{OutOfMemory, with_capacity};

    /// Rounds a need of memory up to a tenth of its unit, such as MB or GB. A message shows one
    /// decimal, and a user who takes that figure as the limit must get enough.
    #[must_use]
    pub fn round_up_bytes(needed: u64) -> u64 {
        let step = (1000_u64.pow(needed.max(1).ilog(1000)) / 10).max(1);
        needed.div_ceil(step).saturating_mul(step)
    }

    /// A vector of zeros. The system provides its pages only when they are first touched.
    pub fn zeroed<T: bytemuck::Zeroable>(length: usize) -> Result<Vec<T>, OutOfMemory> {
        bytemuck::try_zeroed_vec(length).map_err(|()| OutOfMemory::of::<T>(length))
    }

    pub fn filled<T: Clone>(length: usize, filler: T) -> Result<Vec<T>, OutOfMemory> {
        let mut vector = with_capacity(length)?;
        vector.resize(length, filler);
        Ok(vector)
    }

    /// Lengthens a vector with copies of `filler`.
    pub fn grow<T: Clone>(
        vector: &mut Vec<T>,
        length: usize,
        filler: T,
    ) -> Result<(), OutOfMemory> {
        vector.try_reserve(length - vector.len()).map_err(|_| OutOfMemory::of::<T>(length))?;
        vector.resize(length, filler);
        Ok(())
    }

    /// Checks that this many bytes can be allocated, by reserving them and freeing them again. Call
    /// it before code that would abort if its own allocation failed.
    pub fn check_available(bytes: usize) -> Result<(), OutOfMemory> {
        with_capacity::<u8>(bytes).map(|trial| drop(core::hint::black_box(trial)))
    }
}
