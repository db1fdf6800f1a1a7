//! Chooses the method and the threads for a board, and holds them to the memory limit.

use fearless_simd::Level;

use super::crew::{self, Halt, REPORT_BYTES, Visitor};
use super::interest::Interest;
use super::ranking::Ranking;
use super::shape::Shape;
use super::sweep::{self, Sweep};
use super::three_rows::ThreeRows;
use crate::chomp::Error;

/// No machine has more, and under it no count of bits overflows.
const MOST_BYTES: u64 = if usize::BITS < 64 { usize::MAX as u64 / 16 } else { 1 << 48 };

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub memory_limit: u64,
    pub threads: usize,
    /// The vector instructions to use.
    pub level: Level,
    /// The most positions in a block that is copied out and solved in cache.
    pub unit_bits: usize,
}

impl Settings {
    pub fn new(memory_limit: u64) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            memory_limit: memory_limit.min(MOST_BYTES),
            threads,
            level: Level::new(),
            unit_bits: 1 << 19,
        }
    }
}

pub struct Job {
    plan: Plan,
    settings: Settings,
    needed: u64,
}

enum Plan {
    ThreeRows(ThreeRows),
    Sweep(Ranking),
}

impl Job {
    /// Plans a pass whose caller needs `result_bytes` of its own. It takes fewer threads if that
    /// is what makes it fit.
    pub fn new(shape: &Shape, mut settings: Settings, result_bytes: u64) -> Result<Self, Error> {
        let limit = settings.memory_limit;
        let refusal = |needed| Error::MemoryLimit { needed, limit };
        let caps = shape.caps();
        let plan = match ThreeRows::new(&caps) {
            Some(method) => Plan::ThreeRows(method),
            None => Plan::Sweep(Ranking::within(&caps, limit).map_err(refusal)?),
        };
        let bytes = |threads: usize| {
            let method_bytes = match &plan {
                Plan::ThreeRows(method) => method.bytes(threads),
                Plan::Sweep(ranking) => sweep::bytes(ranking, settings.unit_bits, threads),
            };
            method_bytes.saturating_add(REPORT_BYTES * threads as u64).saturating_add(result_bytes)
        };
        const MOST_THREADS: usize = 64;
        let mut thread_counts = (1..=settings.threads.min(MOST_THREADS)).rev();
        let threads = thread_counts.find(|&threads| bytes(threads) <= limit);
        let threads = threads.ok_or_else(|| refusal(bytes(1)))?;
        let needed = bytes(threads);
        settings.threads = threads;
        Ok(Self { plan, settings, needed })
    }

    pub fn out_of_memory(&self) -> Error {
        Error::OutOfMemory { needed: self.needed }
    }

    /// Visits the wanted losing positions, and gives the number of all of them.
    pub fn run(
        &self,
        interest: Interest<'_>,
        progress: &mut dyn FnMut(f64),
        visit: &mut Visitor<'_>,
    ) -> Result<u64, Error> {
        let Settings { threads, level, unit_bits, .. } = self.settings;
        let count = match &self.plan {
            Plan::ThreeRows(method) => crew::run(method, threads, interest, progress, visit),
            Plan::Sweep(ranking) => Sweep::new(ranking, level, unit_bits)
                .and_then(|method| crew::run(&method, threads, interest, progress, visit)),
        };
        count.map_err(|Halt| self.out_of_memory())
    }
}
