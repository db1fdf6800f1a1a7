//! How long work reports its progress, and is cancelled.

/// What a progress callback returns to cancel the work.
///
/// Long work takes a callback, `FnMut(f64) -> Result<(), Cancelled>`, and tells it the share that
/// is done, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

/// That callback.
#[cfg(feature = "std")]
pub type Progress<'a> = dyn FnMut(f64) -> Result<(), Cancelled> + 'a;
