//! Picks the method and the threads that fit in memory, and runs the method with them. A *method*
//! is one of the solver's algorithms, such as those that `method.rs` lists.

use super::Settings;
use super::filter::Select;
use super::method::Resources;
use super::output::{Output, Stop};
use super::threads;
use crate::chomp::Error;
use crate::progress::Progress;

/// The threads and the memory that a method was granted.
#[derive(Clone, Copy)]
pub struct Budget {
    threads: usize,
    planned_bytes: u64,
    memory_limit: u64,
}

impl Budget {
    /// Chooses the first of `methods` that fits the memory limit, with as many threads as fit. If
    /// none fits, the error reports the least memory that any of them would need.
    pub fn fit<M>(
        methods: Vec<M>,
        settings: Settings,
        most_threads: impl Fn(&M) -> usize,
        bytes_on: impl Fn(&M, usize) -> u64,
    ) -> Result<(M, Self), Error> {
        let (memory_limit, mut least_bytes) = (settings.memory_limit, u64::MAX);
        for method in methods {
            for threads in (1..=settings.threads.min(most_threads(&method))).rev() {
                let planned_bytes = bytes_on(&method, threads).saturating_add(settings.held_bytes);
                if planned_bytes <= memory_limit {
                    return Ok((method, Self { threads, planned_bytes, memory_limit }));
                }
                least_bytes = least_bytes.min(planned_bytes);
            }
        }
        Err(Error::MemoryLimit { needed: least_bytes, limit: memory_limit })
    }

    /// Runs `method` on the granted threads, and returns the number of losing positions that it
    /// counted. `all_work` is the total work that the method will report, which is used to turn its
    /// reports into a fraction for `progress`.
    pub fn run(
        self,
        all_work: u64,
        progress: &mut Progress<'_>,
        select: Option<&Select<'_>>,
        on_batch: &mut dyn FnMut(Vec<u64>) -> Result<(), Stop>,
        method: impl FnOnce(&Resources, &mut Output<'_>) -> Result<(), Stop>,
    ) -> Result<u64, Stop> {
        progress(0.0)?;
        let mut work_done = 0;
        let mut on_work = |work| {
            work_done += work;
            Ok(progress((work_done as f64 / all_work as f64).min(1.0))?)
        };
        let mut output = Output::new(select, on_batch, &mut on_work);
        let Self { threads, planned_bytes, memory_limit } = self;
        threads::with_pool(threads, |pool| {
            method(&Resources { pool, planned_bytes, memory_limit }, &mut output)
        })?;
        let count = output.count;
        progress(1.0)?;
        Ok(count)
    }

    /// Checks that the memory limit still holds if the work takes `bytes` more than was planned.
    pub fn allow_more(self, bytes: u64) -> Result<(), Error> {
        let (needed, limit) = (self.planned_bytes.saturating_add(bytes), self.memory_limit);
        if needed > limit { Err(Error::MemoryLimit { needed, limit }) } else { Ok(()) }
    }

    /// The error for memory that the limit allows and the system refuses.
    pub fn out_of_memory(self) -> Error {
        Error::OutOfMemory { needed: self.planned_bytes }
    }

    /// Converts the reason why a method stopped into the error that the caller sees.
    pub fn error(self, stop: Stop) -> Error {
        match stop {
            Stop::MemoryLimit { used_bytes } => {
                Error::MemoryLimit { needed: used_bytes, limit: self.memory_limit }
            }
            Stop::OutOfMemory => self.out_of_memory(),
            Stop::Cancelled | Stop::Enough | Stop::Abandoned => Error::Cancelled,
        }
    }
}
