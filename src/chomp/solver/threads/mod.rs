//! The solver's pool of threads, and the two ways in which a solving algorithm shares work among
//! them.
//!
//! Work that streams from each stage to the next uses [`pipeline`]. Work whose parts each wait for
//! some earlier parts to finish uses [`tasks`]. Without a pool, both run on the calling thread, and
//! read no clock, since WebAssembly has none.

pub mod pipeline;
pub mod tasks;

use std::thread;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The most threads that the solver uses. Each thread adds memory, and any further threads would
/// mostly wait. WebAssembly has no threads.
pub const MOST_THREADS: usize = if cfg!(target_family = "wasm") { 1 } else { 64 };

/// The size of a thread's stack. Unoptimised code keeps every inlined SIMD vector on the stack, and
/// needs about half of this.
pub const STACK_BYTES: usize = 1 << 20;

/// How often the calling thread reports progress while the pool works.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Calls `work` with a pool of `threads` threads, or of as many as the system allows. `work` gets
/// `None` if that would be fewer than two.
///
/// The threads have ended when this returns. The allocator keeps what a thread frees for that
/// thread until it ends, so a pool that lingered would add its memory to that of the next.
pub fn with_pool<T>(threads: usize, work: impl FnOnce(Option<ThreadPool>) -> T) -> T {
    let mut started = Vec::new();
    let build = |threads| {
        let builder = ThreadPoolBuilder::new().num_threads(threads).spawn_handler(|worker| {
            started.push(thread::Builder::new().stack_size(STACK_BYTES).spawn(|| worker.run())?);
            Ok(())
        });
        builder.build().ok()
    };
    // When `MOST_THREADS` is 1 this range is always empty, so the compiler can remove the code that
    // starts threads.
    let result = work((2..=threads.min(MOST_THREADS)).rev().find_map(build));
    for worker in started {
        // The result can be ignored: a task's panic has already reached the thread that spawned it.
        _ = worker.join();
    }
    result
}

#[cfg(test)]
mod tests {
    use std::cell::OnceCell;
    use std::sync::Arc;

    use super::*;

    #[test]
    fn no_thread_outlives_its_work() {
        thread_local!(static HELD: OnceCell<Arc<()>> = const { OnceCell::new() });
        let shared = Arc::new(());
        for _ in 0..20 {
            with_pool(5, |pool| {
                let pool = pool.unwrap();
                pool.broadcast(|_| HELD.with(|held| held.set(shared.clone()).unwrap()));
                assert_eq!(Arc::strong_count(&shared), 6);
            });
            assert_eq!(Arc::strong_count(&shared), 1);
        }
    }
}
