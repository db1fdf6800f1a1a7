//! The solver's pool of threads, and the two ways in which a method shares work among them.
//!
//! Work that streams from each stage to the next uses [`pipeline`]. Work whose parts each wait for
//! some earlier parts to finish uses [`tasks`]. Without a pool, both run on the calling thread, and
//! read no clock, since WebAssembly has none.

pub mod pipeline;
pub mod tasks;

use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Each thread adds memory, and more than this would mostly wait. WebAssembly has no threads.
pub const MOST_THREADS: usize = if cfg!(target_family = "wasm") { 1 } else { 64 };

/// A thread's stack. Unoptimised code keeps every inlined vector there, and needs about half.
pub const STACK_BYTES: usize = 1 << 20;

/// How often the calling thread reports progress while the pool works.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// A pool of as many of these threads as the system grants. `None` if that is fewer than two.
pub fn pool(threads: usize) -> Option<ThreadPool> {
    let build = |threads| {
        ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build().ok()
    };
    // Where the most is one, this range is empty, which leaves the threads out of the program.
    (2..=threads.min(MOST_THREADS)).rev().find_map(build)
}
