//! How long work reports its progress, and is cancelled.

/// What a progress callback returns to cancel the work.
///
/// Long work takes a callback, `FnMut(f64) -> Result<(), Cancelled>`, and calls it with the
/// fraction of the work that is done, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

/// The progress callback that [`Cancelled`] describes.
#[cfg(feature = "std")]
pub type Progress<'a> = dyn FnMut(f64) -> Result<(), Cancelled> + 'a;
