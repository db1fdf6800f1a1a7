//! The method for boards that are nearly square. It divides the positions into *blocks*, each of
//! which shares its lowest rows, and solves each block from the losing positions of earlier blocks.
//!
//! The lists of losing positions take far less memory than the bit sets that
//! [`sweep`](super::sweep) keeps for the lowest rows, and those sets can be rebuilt from the lists.
//! A block waits only for the blocks that it reads, so any number of cores can share the work.
//! `docs/solver.md` works through an example.

mod list;
pub mod plan;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::Settings;
use super::filter::select_all;
use super::method::{Method, Resources};
use super::output::{Output, Stop};
use super::ranking::Ranking;
use super::sweep::{BlockSolver, Sizes, Tables};
use super::threads::tasks::{self, Tasks};
use crate::memory::with_capacity;
use list::{Builder, List};
use plan::{Block, BlockPlan};

/// The bounds on a block's size, in positions. With larger blocks, each losing position is copied
/// into fewer bit sets. With smaller ones, more cores can work at once.
const MOST_BLOCK_BITS: u64 = 1 << 26;
const LEAST_BLOCK_BITS: u64 = 1 << 22;
/// Within those bounds, a block's size is the board's number of positions divided by this.
const SHARES: u64 = 128;
/// The bytes of overhead for each block, in addition to its losing positions.
const BLOCK_BYTES: u64 = 512;

/// The most positions in one of a board's blocks.
fn block_bits(ranking: &Ranking) -> usize {
    let bits = (ranking.positions() / SHARES).clamp(LEAST_BLOCK_BITS, MOST_BLOCK_BITS);
    (bits as usize).min(ranking.count(2, ranking.cap(2)))
}

/// An estimate of the bytes that all the lists of losing positions take. It was too high on every
/// board that was measured.
fn list_bytes(ranking: &Ranking) -> u64 {
    // On a board of n squares, `rate` in every n positions lose. The measured rates are 1.2 to 1.55
    // on square boards, about 2.1 on 15×18, 2.9 on 10×30, and 3.3 on 7×60.
    let (rows, columns) = (ranking.rows() as u64, ranking.cap(0) as u64);
    let is_square = ranking.squares() == rows * rows && rows == columns;
    let rate = if is_square { 1.9 } else { (1.8 + 0.5 * columns as f64 / rows as f64).min(4.0) };
    let density = rate / ranking.squares() as f64;
    let losing = (ranking.positions() as f64 * density) as u64;
    // There is a block for each pair of lengths of the two lowest rows, however few positions the
    // pair has.
    let pairs = ranking.cap(0) as u64 * (ranking.cap(1) as u64 + 1);
    losing.saturating_mul(size_of::<u16>() as u64).saturating_add(pairs.saturating_mul(BLOCK_BYTES))
}

pub struct Blocks {
    ranking: Arc<Ranking>,
    settings: Settings,
    /// Whether the caller stores the losing positions. If so, they are written out only after every
    /// block is solved, when each list can be freed as soon as it has been written.
    is_stored: bool,
}

impl Blocks {
    pub fn new(ranking: Arc<Ranking>, settings: Settings, is_stored: bool) -> Self {
        Self { ranking, settings, is_stored }
    }

    fn sizes(&self) -> Sizes<'_> {
        let (ranking, least) = (&*self.ranking, BlockPlan::least_block(&self.ranking));
        let block_bits = self.settings.block_bits.unwrap_or_else(|| block_bits(ranking));
        Sizes { ranking, unit_bits: self.settings.unit_bits, block_bits: block_bits.max(least) }
    }
}

impl Method for Blocks {
    fn bytes(&self, threads: usize) -> u64 {
        self.sizes().block_bytes(threads).saturating_add(list_bytes(&self.ranking))
    }

    fn most_threads(&self) -> usize {
        let is_divided = self.ranking.count(2, self.ranking.cap(2)) > self.sizes().block_bits;
        if is_divided { usize::MAX } else { 1 }
    }

    fn work(&self) -> u64 {
        self.ranking.positions()
    }

    fn ranking(&self) -> Option<&Ranking> {
        Some(&self.ranking)
    }

    fn run(&self, resources: &Resources, output: &mut Output<'_>) -> Result<(), Stop> {
        let sizes = self.sizes();
        let plan = BlockPlan::new(sizes.ranking, sizes.block_bits)?;
        let mut lists = with_capacity(plan.blocks.len())?;
        lists.resize_with(plan.blocks.len(), OnceLock::new);
        let solving = Solving {
            plan: &plan,
            tables: &Tables::new(sizes, self.settings.instructions)?,
            lists: &lists,
            used_bytes: (resources.planned_bytes - list_bytes(sizes.ranking)).into(),
            memory_limit: resources.memory_limit,
            unreported_work: 0.into(),
        };

        let mut written = 0;
        tasks::run(&solving, resources.pool.as_ref(), || {
            output.report_work(solving.unreported_work.swap(0, Relaxed))?;
            while !self.is_stored
                && let Some(list) = lists.get(written).and_then(OnceLock::get)
            {
                write(list, plan.blocks[written], output)?;
                written += 1;
            }
            Ok(())
        })?;
        for (list, &block) in lists.into_iter().zip(&plan.blocks).skip(written) {
            write(&list.into_inner().expect("every block is solved"), block, output)?;
        }
        Ok(())
    }

    fn holds_every_position(&self) -> bool {
        true
    }
}

/// Writes a block's losing positions to the output, and lets the caller cancel.
fn write(list: &List, block: Block, output: &mut Output<'_>) -> Result<(), Stop> {
    output.count += list.len() as u64;
    for (first, lows) in list.buckets() {
        output.found(lows.iter().map(|&low| block.start + (first + usize::from(low)) as u64))?;
    }
    output.end_batch()?;
    output.report_work(0)
}

/// What the threads share. Each block is a task.
struct Solving<'a> {
    plan: &'a BlockPlan<'a>,
    tables: &'a Tables<'a>,
    /// The losing positions of each block, which are set once that block is solved.
    lists: &'a [OnceLock<List>],
    /// The bytes that the whole pass uses, counting the actual size of the finished lists instead
    /// of the estimate for all lists.
    used_bytes: AtomicU64,
    memory_limit: u64,
    /// Positions that were solved since the last report of progress.
    unreported_work: AtomicU64,
}

impl<'a> Tasks for Solving<'a> {
    type Workspace = (BlockSolver<'a>, Builder);

    fn count(&self) -> usize {
        self.lists.len()
    }

    fn blocker(&self, task: usize) -> Option<usize> {
        let blocks = self.plan.sources(task).into_iter().map(|source| source.block);
        blocks.filter(|&block| self.lists[block].get().is_none()).max()
    }

    fn new_workspace(&self) -> Result<Self::Workspace, Stop> {
        Ok((BlockSolver::new(self.tables)?, Builder::default()))
    }

    fn run_task(&self, task: usize, (solver, builder): &mut Self::Workspace) -> Result<(), Stop> {
        let (Block { row, cap, start }, sources) =
            (self.plan.blocks[task], self.plan.sources(task));
        let mut on_batch = |ranks: Vec<u64>| Ok(builder.extend(&ranks, start)?);
        let mut on_work = |_| Ok(());
        let mut output = Output::new(Some(&select_all), &mut on_batch, &mut on_work);
        solver.solve(
            (row, cap, start),
            #[inline(always)]
            |cap, won| {
                let lists = sources.iter().filter(|source| source.cap == cap).map(|source| {
                    let list =
                        self.lists[source.block].get().expect("a block waits for its sources");
                    (list, (source.start - self.plan.blocks[source.block].start) as usize)
                });
                list::set_bits(won, self.plan.ranking.count(row, cap), &Vec::from_iter(lists));
            },
            &mut output,
        )?;
        output.end_batch()?;
        let list = builder.finish()?;
        let used_bytes = self.used_bytes.fetch_add(list.bytes(), Relaxed) + list.bytes();
        if used_bytes > self.memory_limit {
            return Err(Stop::MemoryLimit { used_bytes });
        }
        self.lists[task].get_or_init(|| list);
        self.unreported_work.fetch_add(self.plan.positions(task) as u64, Relaxed);
        Ok(())
    }
}
