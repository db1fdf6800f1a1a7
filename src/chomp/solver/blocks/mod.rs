//! Boards that are nearly square: each block is solved from the losing positions of earlier ones.
//!
//! Those take far less memory than the sweep's sets for the lowest rows, which can be rebuilt from
//! them. And a block waits only for the blocks that it reads, so any number of cores can share the
//! work. `docs/solver.md` works through an example.

mod list;
mod plan;
mod schedule;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::pipeline::report::{BATCH, Report, Sink, Stop};
use super::pipeline::{Caller, Pack};
use super::ranking::Ranking;
use super::sweep::{BlockSolver, Sizes, Sweep};
use crate::memory::with_capacity;
use list::{Builder, List};
use plan::{Block, Plan};
use schedule::Tasks;

/// Larger blocks set fewer bits for each losing position, and smaller ones let more cores work.
const MOST_BLOCK_BITS: u64 = 1 << 26;
const LEAST_BLOCK_BITS: u64 = 1 << 22;
/// Between those sizes, a board is divided by this much.
const SHARES: u64 = 128;
/// What a block takes beside its positions.
const BLOCK_BYTES: u64 = 512;

/// The most positions in one of a board's blocks.
pub fn block_bits(ranking: &Ranking) -> usize {
    let bits = (ranking.positions() / SHARES).clamp(LEAST_BLOCK_BITS, MOST_BLOCK_BITS);
    (bits as usize).min(ranking.count(2, ranking.cap(2)))
}

/// A guess at the memory for the lists, which is too high on every board that was measured.
pub fn list_bytes(Sizes { ranking, .. }: Sizes<'_>) -> u64 {
    // Of every `squares` positions, 1.2 to 1.55 lose on a square, about 2.1 on 15×18, 2.9 on 10×30,
    // and 3.3 on 7×60.
    let (rows, columns) = (ranking.rows() as u64, ranking.cap(0) as u64);
    let is_square = ranking.squares() == rows * rows && rows == columns;
    let rate = if is_square { 1.9 } else { (1.8 + 0.5 * columns as f64 / rows as f64).min(4.0) };
    let density = rate / ranking.squares() as f64;
    let losing = (ranking.positions() as f64 * density) as u64;
    // There is a block for each pair of lowest rows, however few positions it has.
    let pairs = ranking.cap(0) as u64 * (ranking.cap(1) as u64 + 1);
    losing.saturating_mul(size_of::<u16>() as u64).saturating_add(pairs.saturating_mul(BLOCK_BYTES))
}

pub struct Blocks<'a> {
    plan: Plan<'a>,
    sweep: &'a Sweep<'a>,
    /// By block, once it is solved.
    lists: Vec<OnceLock<List>>,
    /// The memory that the lists may still take.
    spare_bytes: AtomicU64,
    solved_positions: AtomicU64,
}

impl<'a> Blocks<'a> {
    pub fn new(sweep: &'a Sweep<'a>, spare_bytes: u64) -> Result<Self, Stop> {
        let plan = Plan::new(sweep.sizes().ranking, sweep.sizes().block_bits)?;
        let mut lists = with_capacity(plan.blocks.len())?;
        lists.resize_with(plan.blocks.len(), OnceLock::new);
        Ok(Self { plan, sweep, lists, spare_bytes: spare_bytes.into(), solved_positions: 0.into() })
    }

    /// Gives the number of losing positions, and passes them on in order of rank. With `is_kept`,
    /// the caller stores them, so they wait for the end, when each list can be freed as it goes.
    pub fn run<T>(
        mut self,
        threads: usize,
        pack: Option<&Pack<'_, T>>,
        is_kept: bool,
        caller: Caller<'_, T>,
    ) -> Result<u64, Stop> {
        let Caller { take, progress } = caller;
        progress(0.0)?;
        let mut deliver = |list: &List, block: Block| match pack {
            Some(pack) => {
                for_each_batch(list, block.start, |it| pack(it).map_or(Ok(()), &mut *take))
            }
            None => Ok(()),
        };
        let mut delivered = 0;
        schedule::run(&self, threads, || {
            while let Some(list) =
                self.lists.get(delivered).and_then(OnceLock::get).filter(|_| !is_kept)
            {
                deliver(list, self.plan.blocks[delivered])?;
                delivered += 1;
                progress(self.share_done())?;
            }
            Ok(progress(self.share_done())?)
        })?;
        let (mut count, share) = (0, self.share_done());
        for (index, list) in self.lists.iter_mut().filter_map(OnceLock::take).enumerate() {
            count += list.len() as u64;
            if index >= delivered {
                deliver(&list, self.plan.blocks[index])?;
                progress(share)?;
            }
        }
        Ok(count)
    }

    /// It stays just under 1, since the empty position is in no block.
    fn share_done(&self) -> f64 {
        self.solved_positions.load(Relaxed) as f64 / self.plan.ranking.positions() as f64
    }
}

impl<'a> Tasks for Blocks<'a> {
    type Worker = (BlockSolver<'a>, Builder);

    fn count(&self) -> usize {
        self.lists.len()
    }

    fn blocker(&self, task: usize) -> Option<usize> {
        let blocks = self.plan.sources(task).into_iter().map(|source| source.block);
        blocks.filter(|&block| self.lists[block].get().is_none()).max()
    }

    fn new_worker(&self) -> Result<Self::Worker, Stop> {
        Ok((BlockSolver::new(self.sweep)?, Builder::default()))
    }

    fn run(&self, task: usize, (solver, builder): &mut Self::Worker) -> Result<(), Stop> {
        let (Block { row, cap, start }, sources) =
            (self.plan.blocks[task], self.plan.sources(task));
        let mut sink = Collector { builder, start };
        let mut report = Report::new(&mut sink);
        solver.solve(
            (row, cap, start),
            #[inline(always)]
            |cap, won| {
                let lists = sources.iter().filter(|source| source.cap == cap).map(|source| {
                    let list =
                        self.lists[source.block].get().expect("a block waits for its sources");
                    (list, (source.start - self.plan.blocks[source.block].start) as usize)
                });
                list::mark(won, self.plan.ranking.count(row, cap), &Vec::from_iter(lists));
            },
            &mut report,
        )?;
        report.end_batch()?;
        let list = builder.finish()?;
        let spare =
            self.spare_bytes.fetch_update(Relaxed, Relaxed, |it| it.checked_sub(list.bytes()));
        spare.map_err(|_| Stop::MemoryLimit)?;
        self.lists[task].get_or_init(|| list);
        self.solved_positions.fetch_add(self.plan.positions(task) as u64, Relaxed);
        Ok(())
    }
}

/// Takes one block's losing positions into its list.
struct Collector<'a> {
    builder: &'a mut Builder,
    start: u64,
}

impl Sink for Collector<'_> {
    fn batch(&mut self, found: &[u64]) -> Result<(), Stop> {
        Ok(self.builder.extend(found, self.start)?)
    }
}

fn for_each_batch(
    list: &List,
    start: u64,
    mut visit: impl FnMut(&[u64]) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let mut batch = Vec::new();
    for (first, lows) in list.buckets() {
        batch.extend(lows.iter().map(|&low| start + (first + usize::from(low)) as u64));
        if batch.len() >= BATCH {
            visit(&batch)?;
            batch.clear();
        }
    }
    if batch.is_empty() { Ok(()) } else { visit(&batch) }
}
