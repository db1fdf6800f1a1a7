//! Chooses the method for a board's shape, and says how much memory each takes.

use fearless_simd::Level;

use super::blocks;
use super::filter::PositionFilter;
use super::four_rows::FourRows;
use super::pipeline::MOST_THREADS;
use super::ranking::Ranking;
use super::sweep::Sizes;
use super::three_rows::ThreeRows;

/// No machine has more, and under it no count of bits overflows.
const MOST_BYTES: u64 = if usize::BITS < 64 { usize::MAX as u64 / 16 } else { 1 << 48 };
/// A unit and its working sets fit the second-level cache. Smaller ones were measured slower.
const UNIT_BITS: usize = 1 << 19;
/// Parts of fewer positions than this are solved in less time than it takes to hand them over.
const LEAST_SHARED_PART: usize = 1 << 12;
/// Dividing a board into blocks recurses once for each row. No square that fits in memory is so tall.
const MOST_BLOCK_ROWS: usize = 40;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub memory_limit: u64,
    pub threads: usize,
    /// The vector instructions to use.
    pub instructions: Level,
    /// The most positions in a block that is copied out and solved in cache.
    pub unit_bits: usize,
    /// If set, any board that can be solved in blocks is, with about this many positions in each.
    pub block_bits: Option<usize>,
}

impl Settings {
    pub fn new(memory_limit: u64) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let memory_limit = memory_limit.min(MOST_BYTES);
        Self {
            memory_limit,
            threads: 1,
            instructions: Level::new(),
            unit_bits: UNIT_BITS,
            block_bits: None,
        }
        .threads(cores)
    }

    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.min(MOST_THREADS), ..self }
    }
}

/// The first names positions by their rows' lengths, and the others by their ranks.
#[derive(Clone, Copy)]
pub enum Choice<'a> {
    ThreeRows(&'a [u64]),
    FourRows(&'a Ranking),
    Sweep(Sizes<'a>),
    Blocks(Sizes<'a>),
}

impl<'a> Choice<'a> {
    /// The methods that suit a board, fastest first. Only a board of over three rows has a ranking.
    pub fn all(caps: &'a [u64], ranking: Option<&'a Ranking>, settings: Settings) -> Vec<Self> {
        let Some(ranking) = ranking else { return vec![Self::ThreeRows(caps)] };
        let sizes = |block_bits| Sizes { ranking, unit_bits: settings.unit_bits, block_bits };
        // A column and a block of the last two rows cannot be divided.
        let least = ranking.count(caps.len() - 2, ranking.cap(caps.len() - 2)).max(caps.len());
        let block_bits = settings.block_bits.unwrap_or_else(|| blocks::block_bits(ranking));
        let (sweep, blocks) =
            (Self::Sweep(sizes(usize::MAX)), Self::Blocks(sizes(block_bits.max(least))));
        // The sweep's threads take bottom lengths in turn, so a large last one leaves them idle.
        let last_stage = ranking.count(1, ranking.cap(0)) as u64;
        match caps {
            _ if caps.len() > MOST_BLOCK_ROWS => vec![sweep],
            _ if settings.block_bits.is_some() => vec![blocks],
            // With a top row of under a word, padding would be most of a tile.
            [_, _, _, top] if *top >= 64 => vec![Self::FourRows(ranking)],
            _ if last_stage >= ranking.positions() / 4 => vec![blocks, sweep],
            _ => vec![sweep, blocks],
        }
    }

    pub fn bytes(self, settings: Settings, threads: usize) -> u64 {
        match self {
            Self::ThreeRows(caps) => ThreeRows::new(caps, PositionFilter::Nothing).bytes(threads),
            Self::FourRows(ranking) => FourRows::new(ranking, settings.instructions).bytes(threads),
            Self::Sweep(sizes) => sizes.bytes(threads),
            Self::Blocks(sizes) => sizes.block_bytes(threads).saturating_add(self.list_bytes()),
        }
    }

    /// The part of its memory that holds the losing positions, which is only an estimate.
    pub fn list_bytes(self) -> u64 {
        if let Self::Blocks(sizes) = self { blocks::list_bytes(sizes) } else { 0 }
    }

    /// Whether there is enough work to pay for waking a thread for each piece of it.
    pub fn is_worth_threads(self) -> bool {
        match self {
            Self::ThreeRows(_) => true,
            Self::FourRows(ranking) | Self::Sweep(Sizes { ranking, .. }) => {
                ranking.count(2, ranking.cap(2)) >= LEAST_SHARED_PART
            }
            Self::Blocks(sizes) => sizes.ranking.count(2, sizes.ranking.cap(2)) > sizes.block_bits,
        }
    }
}
