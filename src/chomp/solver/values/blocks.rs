//! Finds plies and Grundy values on boards that are nearly square. Each *block* (the positions that
//! share their lowest rows) is solved from the stored values of earlier blocks.
//!
//! The stored values take far less memory than the [summaries](summary) of the bites in the lowest
//! rows, which can be rebuilt from them. [`BlockPlan`] gives the blocks and their *sources*, which
//! are the earlier positions that a bite in the shared rows leads to. A *cell* is the bytes that
//! store one position's values.

use std::mem;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use fearless_simd::dispatch;

use super::Board;
use super::summary::{self, Vector};
use super::walk::Walk;
use crate::chomp::saved::value_list::ValueLayout;
use crate::chomp::solver::blocks::plan::{Block, BlockPlan};
use crate::chomp::solver::method::Resources;
use crate::chomp::solver::output::{Output, Stop};
use crate::chomp::solver::threads::tasks::{self, Tasks};
use crate::memory::filled;

/// The upper bound on a block's size. On 14×14, blocks of 2^16 positions took 5% longer, and blocks
/// of 2^20 took more memory for no gain.
const MOST_BLOCK_POSITIONS: u64 = 1 << 18;
const LEAST_BLOCK_POSITIONS: u64 = 1 << 12;
/// Within those bounds, a block's size is the board's number of positions divided by this, so that
/// many blocks can run at once.
const SHARES: u64 = 512;
/// The bytes that each block takes in the plan and in the task scheduler.
const BLOCK_BYTES: u64 = 192;
/// The number of summaries that are updated from every source before moving on. That many stay in
/// the L1 cache.
const STRETCH: usize = 512;

#[derive(Clone, Copy)]
pub struct Blocks<'a> {
    board: &'a Board,
    /// The most positions in a block.
    most: usize,
}

impl<'a> Blocks<'a> {
    pub fn new(board: &'a Board) -> Self {
        let ranking = &board.ranking;
        let share = ranking.positions() / SHARES;
        let usual = share.clamp(LEAST_BLOCK_POSITIONS, MOST_BLOCK_POSITIONS) as usize;
        let most = board.settings.block_bits.unwrap_or(usual).max(BlockPlan::least_block(ranking));
        Self { board, most: most.min(ranking.count(2, ranking.cap(2))) }
    }

    pub fn bytes(self, threads: usize) -> u64 {
        let (Board { ranking, width, .. }, most) = (self.board, self.most as u64);
        let workspace =
            Walk::bytes(ranking, most, *width).saturating_add(summary::bytes(most, *width));
        // Allow a block for each pair of lengths of the two lowest rows, and one for each length of
        // a row at which a large block is divided.
        let divided = (ranking.positions() / most).saturating_add(ranking.cap(0) as u64);
        let blocks = divided.saturating_mul(ranking.cap(1) as u64 + 1);
        workspace.saturating_mul(threads as u64).saturating_add(blocks.saturating_mul(BLOCK_BYTES))
    }

    pub fn fill(
        self,
        cells: &mut [u8],
        resources: &Resources,
        output: &mut Output<'_>,
    ) -> Result<(), Stop> {
        let plan = BlockPlan::new(&self.board.ranking, self.most)?;
        let solving = Solving {
            blocks: self,
            unsolved: self.board.split(cells, plan.blocks.iter().map(|block| block.start))?,
            solved: filled(plan.blocks.len(), OnceLock::new())?,
            plan,
            unreported_work: 0.into(),
        };
        tasks::run(&solving, resources.pool.as_ref(), || {
            output.report_work(solving.unreported_work.swap(0, Relaxed))
        })
    }
}

/// What the threads share. Each block is a task, which moves its cells from `unsolved` to `solved`.
struct Solving<'a> {
    blocks: Blocks<'a>,
    plan: BlockPlan<'a>,
    unsolved: Vec<Mutex<&'a mut [u8]>>,
    solved: Vec<OnceLock<&'a [u8]>>,
    /// Positions that were solved since the last report of progress.
    unreported_work: AtomicU64,
}

impl Solving<'_> {
    /// The number of vectors in a summary that is wide enough for the block's largest position.
    fn width(&self, Block { row, cap, start }: Block) -> usize {
        let ranking = self.plan.ranking;
        let mut lengths: Vec<_> =
            (0..ranking.rows()).map(|row| ranking.cap(row).min(cap) as u64).collect();
        ranking.decode(0, start, &mut lengths[..row]);
        summary::width(lengths.iter().sum())
    }

    /// Builds, for each position of the block, the summary of its bites in the shared rows. The
    /// bites are added in increasing order of the length to which they limit the block's other
    /// rows.
    fn rebuild(&self, task: usize, width: usize, summaries: &mut [Vector]) {
        let Board { ranking, layout, settings, .. } = self.blocks.board;
        let instructions = settings.instructions;
        let (block, sources) = (self.plan.blocks[task], self.plan.sources(task));
        summaries[..width].fill(Vector::default());
        for cap in 0..=block.cap {
            if cap > 0 {
                summary::grow(summaries, width, ranking, block.row, cap);
            }
            let cells = sources.iter().filter(|source| source.cap == cap).map(|source| {
                let cells = self.solved[source.block].get().expect("a block waits for its sources");
                (*cells, (source.start - self.plan.blocks[source.block].start) as usize)
            });
            let cells = Vec::from_iter(cells);
            let summaries = &mut summaries[..ranking.count(block.row, cap) * width];
            // Passing the width as the constant 1 lets the compiler emit far fewer instructions.
            match width {
                1 => dispatch!(instructions, _ => add_bites(summaries, 1, *layout, &cells)),
                _ => dispatch!(instructions, _ => add_bites(summaries, width, *layout, &cells)),
            }
        }
    }
}

/// Adds one bite from each source to every summary. A source is given as a solved block's cells,
/// and the index of the cell that corresponds to the first summary.
#[inline(always)]
fn add_bites(
    summaries: &mut [Vector],
    width: usize,
    layout: ValueLayout,
    sources: &[(&[u8], usize)],
) {
    for (index, stretch) in summaries.chunks_mut(STRETCH * width).enumerate() {
        // The scores are gathered in a contiguous array, so that they can be compared with SIMD.
        let scores = &mut [0; STRETCH][..stretch.len() / width];
        for &(cells, start) in sources {
            let first = start + index * STRETCH;
            layout.zip_cells(cells, first, scores.iter_mut(), |best, left| {
                *best = left.move_score().max(*best);
            });
            layout.zip_cells(cells, first, stretch.chunks_exact_mut(width), |summary, left| {
                summary::add_grundy(summary, left.grundy);
            });
        }
        for (summary, &score) in stretch.chunks_exact_mut(width).zip(&*scores) {
            summary::add_score(summary, score);
        }
    }
}

impl<'a> Tasks for Solving<'a> {
    type Workspace = (Walk<'a>, Vec<Vector>);

    fn count(&self) -> usize {
        self.solved.len()
    }

    fn blocker(&self, task: usize) -> Option<usize> {
        let blocks = self.plan.sources(task).into_iter().map(|source| source.block);
        blocks.filter(|&block| self.solved[block].get().is_none()).max()
    }

    fn new_workspace(&self) -> Result<Self::Workspace, Stop> {
        let Board { ranking, width, settings, .. } = self.blocks.board;
        let vectors = self.blocks.most * width;
        Ok((
            Walk::new(ranking, vectors, settings.instructions)?,
            filled(vectors, Vector::default())?,
        ))
    }

    fn run_task(&self, task: usize, (walk, shared): &mut Self::Workspace) -> Result<(), Stop> {
        let (block, layout) = (self.plan.blocks[task], self.blocks.board.layout);
        let width = self.width(block);
        self.rebuild(task, width, shared);
        let cells =
            mem::take(&mut *self.unsolved[task].lock().unwrap_or_else(PoisonError::into_inner));
        walk.solve((block.row, block.cap), width, [shared], |first, values| {
            layout.write_cells(cells, first, values);
            Ok(())
        })?;
        self.solved[task].get_or_init(|| cells);
        self.unreported_work.fetch_add(self.plan.positions(task) as u64, Relaxed);
        Ok(())
    }
}
