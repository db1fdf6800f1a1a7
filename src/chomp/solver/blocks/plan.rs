//! Divides a board's positions into blocks, and finds the earlier blocks that each one depends on.
//!
//! A position's *rank* is its index in lexicographic order of row lengths. "The block (row, cap)"
//! means a [`Block`] with those two fields, and its *shared rows* are the ones below `row`.

use crate::chomp::solver::ranking::Ranking;
use crate::memory::{OutOfMemory, grow};

/// All the positions that share their rows below `row`, and have no other row longer than `cap`.
#[derive(Clone, Copy, Default)]
pub struct Block {
    pub row: usize,
    pub cap: usize,
    /// The rank of the block's first position, in which only the shared rows have squares.
    pub start: u64,
}

/// A *source* of a block: the positions that one bite in the block's shared rows leads to. They
/// form a block with the same `row`, whose cap is `cap` and whose first rank is `start`.
#[derive(Clone, Copy)]
pub struct BlockSource {
    pub cap: usize,
    pub start: u64,
    /// The index in [`BlockPlan::blocks`] of the block that contains these positions.
    pub block: usize,
}

pub struct BlockPlan<'a> {
    pub ranking: &'a Ranking,
    /// The blocks, in order of rank. Together they hold every position but the empty one.
    pub blocks: Vec<Block>,
}

impl<'a> BlockPlan<'a> {
    /// The smallest limit on a block's positions that a plan can meet. A block of the last two rows
    /// cannot be divided, and nor can one whose cap is 1, which is a single column.
    pub fn least_block(ranking: &Ranking) -> usize {
        let rows = ranking.rows();
        ranking.count(rows - 2, ranking.cap(rows - 2)).max(rows)
    }

    /// Divides the board into blocks of at most `most` positions. Each block shares the two lowest
    /// rows, and as many more as it takes to meet that limit. `most` must be at least
    /// [`Self::least_block`].
    pub fn new(ranking: &'a Ranking, most: usize) -> Result<Self, OutOfMemory> {
        let mut plan = Self { ranking, blocks: Vec::new() };
        for bottom in 1..=ranking.cap(0) {
            for second in 0..=bottom.min(ranking.cap(1)) {
                let start = ranking.rank(&[bottom as u64, second as u64]);
                plan.divide(Block { row: 2, cap: second.min(ranking.cap(2)), start }, most)?;
            }
        }
        Ok(plan)
    }

    /// Adds a block to the plan, splitting it by the length of `row` if it is too large. The short
    /// lengths that fit in `most` positions stay in one block. Each longer length is divided
    /// recursively.
    fn divide(&mut self, Block { row, cap, start }: Block, most: usize) -> Result<(), OutOfMemory> {
        let ranking = self.ranking;
        let fitting = (1..=cap).take_while(|&cap| ranking.count(row, cap) <= most).count();
        let blocks = self.blocks.len();
        grow(&mut self.blocks, blocks + 1, Block { row, cap: fitting, start })?;
        (fitting + 1..=cap).try_for_each(|length| {
            let (cap, start) =
                (length.min(ranking.cap(row + 1)), start + ranking.start(row, length));
            self.divide(Block { row: row + 1, cap, start }, most)
        })
    }

    pub fn positions(&self, index: usize) -> usize {
        self.ranking.count(self.blocks[index].row, self.blocks[index].cap)
    }

    /// The sources of the block at `index`: one for each bite in its shared rows. A source is never
    /// larger than the block that reads it, so it was never divided, and lies inside one block of
    /// the plan.
    pub fn sources(&self, index: usize) -> Vec<BlockSource> {
        let Block { row, cap, start } = self.blocks[index];
        let mut shared = vec![0; row];
        self.ranking.decode(0, start, &mut shared);
        let mut sources = Vec::new();
        for cut in 0..shared[0] as usize {
            // The rank is a sum with one term for each row. Moving the bite down a column by one
            // row changes only that row's term.
            let mut start = start;
            for (row, &length) in shared.iter().enumerate().rev().filter(|it| *it.1 > cut as u64) {
                start -= self.ranking.start(row, length as usize) - self.ranking.start(row, cut);
                // Only biting the poisoned square leaves the empty position, which is in no block.
                let block =
                    self.blocks.partition_point(|block| block.start <= start).checked_sub(1);
                sources.extend(block.map(|block| BlockSource { cap: cap.min(cut), start, block }));
            }
        }
        sources
    }
}
