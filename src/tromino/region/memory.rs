//! Vectors that give an error where the standard ones would abort.

use bytemuck::Zeroable;

use crate::tromino::Error;

pub fn zeroed<T: Zeroable>(length: usize) -> Result<Vec<T>, Error> {
    bytemuck::try_zeroed_vec(length).map_err(|()| refused::<T>(length))
}

/// Lengthens a vector with copies of `filler`.
pub fn grow<T: Clone>(vector: &mut Vec<T>, length: usize, filler: T) -> Result<(), Error> {
    vector.try_reserve(length - vector.len()).map_err(|_| refused::<T>(length))?;
    vector.resize(length, filler);
    Ok(())
}

pub fn refused<T>(length: usize) -> Error {
    Error::OutOfMemory { needed: (length as u64).saturating_mul(size_of::<T>() as u64) }
}
