//! Runs a contestant's program, and judges how it did.

pub mod interactive;
#[cfg(unix)]
mod orphans;
mod process_tree;
mod stderr;
pub mod stdout;
pub mod submission;
pub mod tester;
pub mod trial;
mod usage;

use std::{io, thread};

fn spawn<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<thread::JoinHandle<T>> {
    /// Small, so that a limit on memory leaves room for it.
    const STACK_BYTES: usize = 256 << 10;
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work)
}
