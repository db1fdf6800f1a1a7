//! Values for boards that are nearly square: each block is solved from the values of earlier ones.
//!
//! Those take far less memory than the summaries of the lowest rows, which can be rebuilt from
//! them. The blocks, and what each reads, are the same as for the losing positions.

use std::mem;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use fearless_simd::dispatch;

use super::Board;
use super::summary::{self, Vector};
use super::walk::Walk;
use crate::chomp::saved::value_list::ValueLayout;
use crate::chomp::solver::blocks::plan::{Block, Plan};
use crate::chomp::solver::method::Resources;
use crate::chomp::solver::output::{Output, Stop};
use crate::chomp::solver::threads::tasks::{self, Tasks};
use crate::memory::filled;

/// On 14×14, blocks of 2^16 positions took 5% longer, and those of 2^20 only more memory.
const MOST_BLOCK_POSITIONS: u64 = 1 << 18;
const LEAST_BLOCK_POSITIONS: u64 = 1 << 12;
/// Between those sizes, a board is divided by this much, so that many blocks can run at once.
const SHARES: u64 = 512;
/// What a block takes in the plan and the schedule.
const BLOCK_BYTES: u64 = 192;
/// The summaries that take every source's values in turn, while they are in the first-level cache.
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
        let most = board.settings.block_bits.unwrap_or(usual).max(Plan::least_block(ranking));
        Self { board, most: most.min(ranking.count(2, ranking.cap(2))) }
    }

    pub fn bytes(self, threads: usize) -> u64 {
        let (Board { ranking, width, .. }, most) = (self.board, self.most as u64);
        let workspace =
            Walk::bytes(ranking, most, *width).saturating_add(summary::bytes(most, *width));
        // A block for each pair of lowest rows, and for each length of a row that divides a block.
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
        let plan = Plan::new(&self.board.ranking, self.most)?;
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
    plan: Plan<'a>,
    unsolved: Vec<Mutex<&'a mut [u8]>>,
    solved: Vec<OnceLock<&'a [u8]>>,
    /// Positions that were solved since the last report of progress.
    unreported_work: AtomicU64,
}

impl Solving<'_> {
    /// The width that the block's largest position needs.
    fn width(&self, Block { row, cap, start }: Block) -> usize {
        let ranking = self.plan.ranking;
        let mut lengths: Vec<_> =
            (0..ranking.rows()).map(|row| ranking.cap(row).min(cap) as u64).collect();
        ranking.decode(0, start, &mut lengths[..row]);
        summary::width(lengths.iter().sum())
    }

    /// Sums up each position's bites in the shared rows, by rising length of what they leave.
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
            // As in the walk, a width that is known to be one makes for far fewer instructions.
            match width {
                1 => dispatch!(instructions, _ => add_bites(summaries, 1, *layout, &cells)),
                _ => dispatch!(instructions, _ => add_bites(summaries, width, *layout, &cells)),
            }
        }
    }
}

/// Adds a bite for each source to every summary. A source is some cells, and where to start in them.
#[inline(always)]
fn add_bites(
    summaries: &mut [Vector],
    width: usize,
    layout: ValueLayout,
    sources: &[(&[u8], usize)],
) {
    for (index, stretch) in summaries.chunks_mut(STRETCH * width).enumerate() {
        // Side by side, the scores are compared a vector at a time.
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
