//! Divides a board into blocks, and says which earlier ones each must read.

use crate::chomp::solver::ranking::Ranking;
use crate::memory::{OutOfMemory, grow};

/// All the positions that share their rows below `row`, and have no other row longer than `cap`.
#[derive(Clone, Copy, Default)]
pub struct Block {
    pub row: usize,
    pub cap: usize,
    /// The rank of its first position, in which only the shared rows have squares.
    pub start: u64,
}

/// Where one bite in a block's shared rows leads: to the block (row, `cap`) at the rank `start`.
#[derive(Clone, Copy)]
pub struct Source {
    pub cap: usize,
    pub start: u64,
    /// The block of the plan that holds it.
    pub block: usize,
}

pub struct Plan<'a> {
    pub ranking: &'a Ranking,
    /// By rising rank. They hold every position but the empty one.
    pub blocks: Vec<Block>,
}

impl<'a> Plan<'a> {
    /// A column and a block of the last two rows cannot be divided.
    pub fn least_block(ranking: &Ranking) -> usize {
        let rows = ranking.rows();
        ranking.count(rows - 2, ranking.cap(rows - 2)).max(rows)
    }

    /// Blocks share at least two rows, and as many more as keeps them to `most` positions. That
    /// must be enough for [the least block](Self::least_block).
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

    /// The row's short lengths stay together, and each longer one is divided in turn.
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

    /// One for each bite in the shared rows. A source is never larger than the block that reads it,
    /// so it was never divided, and lies inside one block of the plan.
    pub fn sources(&self, index: usize) -> Vec<Source> {
        let Block { row, cap, start } = self.blocks[index];
        let mut shared = vec![0; row];
        self.ranking.decode(0, start, &mut shared);
        let mut sources = Vec::new();
        for cut in 0..shared[0] as usize {
            // Cutting a column down row by row, from its top, changes one term of the rank each time.
            let mut start = start;
            for (row, &length) in shared.iter().enumerate().rev().filter(|it| *it.1 > cut as u64) {
                start -= self.ranking.start(row, length as usize) - self.ranking.start(row, cut);
                // Only biting the poisoned square leaves the empty position, which is in no block.
                let block =
                    self.blocks.partition_point(|block| block.start <= start).checked_sub(1);
                sources.extend(block.map(|block| Source { cap: cap.min(cut), start, block }));
            }
        }
        sources
    }
}
