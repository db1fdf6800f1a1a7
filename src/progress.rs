//! How long work reports its progress, and is cancelled.

/// The caller has cancelled the work.
#[derive(Clone, Copy, Debug)]
pub struct Cancelled;

/// Is told the share of the work that is done, from 0 to 1. The work ends if it fails.
pub type Progress<'a> = dyn FnMut(f64) -> Result<(), Cancelled> + 'a;
