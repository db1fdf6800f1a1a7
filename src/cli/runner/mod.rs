//! Runs a contestant's program, and judges how it did.

mod diagnosis;
pub mod interactive;
mod memory_use;
#[cfg(unix)]
mod orphans;
mod process_tree;
mod sandbox;
mod stderr;
pub mod stdout;
pub mod submission;
pub mod tester;
pub mod trial;

use std::{io, thread};

/// The stack of a thread that serves a run. It is small, so that a limit on memory leaves room for it.
const STACK_BYTES: usize = 256 << 10;

fn spawn<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<thread::JoinHandle<T>> {
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work)
}
