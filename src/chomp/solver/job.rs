//! Chooses the method and the threads for a board, and holds them to the memory limit.

use std::ops::ControlFlow;

use fearless_simd::Level;

use super::filter::PositionFilter;
use super::four_rows::FourRows;
use super::pipeline::report::{BATCH, Stop};
use super::pipeline::{Caller, MOST_THREADS, Pack, Pipeline, STACK_BYTES};
use super::ranking::Ranking;
use super::shape::Shape;
use super::sweep::{Sizes, Sweep};
use super::three_rows::ThreeRows;
use super::three_rows::by_rank::ByRank;
use crate::chomp::Error;
use crate::progress::Progress;

/// No machine has more, and under it no count of bits overflows.
const MOST_BYTES: u64 = if usize::BITS < 64 { usize::MAX as u64 / 16 } else { 1 << 48 };
/// The size of a batch, which is also the most that a piece made from one may take.
const BATCH_BYTES: u64 = (BATCH * size_of::<u64>()) as u64;
/// The pieces that a worker may always have waiting, so that it need not stop after each.
const LEAST_BACKLOG: u64 = 8;
/// A unit and its working sets fit the second-level cache. Smaller ones were measured slower.
const UNIT_BITS: usize = 1 << 19;
/// Parts of fewer positions than this are solved in less time than it takes to hand them over.
const LEAST_SHARED_PART: usize = 1 << 12;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub memory_limit: u64,
    pub threads: usize,
    /// The vector instructions to use.
    pub instructions: Level,
    /// The most positions in a block that is copied out and solved in cache.
    pub unit_bits: usize,
}

impl Settings {
    pub fn new(memory_limit: u64) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let memory_limit = memory_limit.min(MOST_BYTES);
        Self { memory_limit, threads: 1, instructions: Level::new(), unit_bits: UNIT_BITS }
            .threads(cores)
    }

    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.min(MOST_THREADS), ..self }
    }
}

/// The method that suits a board.
enum Choice {
    ThreeRows,
    FourRows(Ranking),
    Sweep(Ranking),
}

impl Choice {
    /// Fails with a lower bound on the memory, if that is plainly over the limit.
    fn new(caps: &[u64], limit: u64) -> Result<Self, u64> {
        Ok(match caps {
            [_] | [_, _] | [_, _, _] => Self::ThreeRows,
            // With a top row of under a word, padding would be most of a tile.
            [_, _, _, top] if *top >= 64 => Self::FourRows(Ranking::within(caps, limit)?),
            _ => Self::Sweep(Ranking::within(caps, limit)?),
        })
    }

    /// The ranking by which the method names positions. Three rows are named by their lengths.
    fn ranking(&self) -> Option<&Ranking> {
        match self {
            Self::ThreeRows => None,
            Self::FourRows(ranking) | Self::Sweep(ranking) => Some(ranking),
        }
    }
}

/// One pass over a board, planned to fit in memory.
pub struct Job {
    caps: Vec<u64>,
    method: Choice,
    settings: Settings,
    pipeline: Pipeline,
    needed: u64,
}

impl Job {
    /// Plans a pass whose caller needs `result_bytes` of its own. It takes fewer threads if that
    /// is what makes it fit.
    pub(super) fn new(shape: &Shape, settings: Settings, result_bytes: u64) -> Result<Self, Error> {
        let limit = settings.memory_limit;
        let refusal = |needed| Error::MemoryLimit { needed, limit };
        let caps = shape.caps();
        let method = Choice::new(&caps, limit).map_err(refusal)?;
        let bytes = |threads: usize| {
            let method_bytes = match &method {
                Choice::ThreeRows => ThreeRows::new(&caps, PositionFilter::Nothing).bytes(threads),
                Choice::FourRows(ranking) => {
                    FourRows::new(ranking, settings.instructions).bytes(threads)
                }
                Choice::Sweep(ranking) => {
                    Sizes { ranking, unit_bits: settings.unit_bits }.bytes(threads)
                }
            };
            // Beside its backlog, a worker has a batch that may have doubled, and a piece.
            let pipeline_bytes =
                ((LEAST_BACKLOG + 3) * BATCH_BYTES + STACK_BYTES as u64) * threads as u64;
            method_bytes.saturating_add(pipeline_bytes).saturating_add(result_bytes)
        };
        let most = if method.ranking().is_none_or(is_worth_threads) { settings.threads } else { 1 };
        let threads = (1..=most).rev().find(|&threads| bytes(threads) <= limit);
        let threads = threads.ok_or_else(|| refusal(bytes(1)))?;
        let needed = bytes(threads);
        // A worker keeps pace with the one before it only if a stage's pieces can wait. On the
        // square boards, whose stages are largest, they come to under a quarter of the memory.
        let spare = (limit - needed).min(needed / 4) / threads as u64;
        let backlog = (LEAST_BACKLOG + spare / BATCH_BYTES) as usize;
        let pipeline = Pipeline { threads, backlog };
        Ok(Self { caps, method, settings, pipeline, needed })
    }

    /// What [`Self::fold`] needs beside the pass itself.
    pub(super) fn fold_bytes(shape: &Shape) -> u64 {
        let caps = shape.caps();
        if caps.len() > 3 {
            return 0;
        }
        ByRank::bytes(&caps).saturating_add(Ranking::table_bytes(&caps))
    }

    /// The error for memory that the limit allows and the system refuses.
    pub fn out_of_memory(&self) -> Error {
        Error::OutOfMemory { needed: self.needed }
    }

    /// Visits the wanted losing positions, and gives the number of all of them.
    pub(super) fn visit(
        &self,
        filter: PositionFilter<'_>,
        progress: &mut Progress<'_>,
        visit: &mut dyn FnMut(&[u64]) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        let mut visit = |lengths: &[u64]| stop_on_break(visit(lengths));
        let Some(ranking) = self.method.ranking() else {
            let mut take = |batch: Vec<u64>| batch.chunks(self.caps.len()).try_for_each(&mut visit);
            return self.run(filter, &|batch| Some(batch.to_vec()), progress, &mut take);
        };
        let select = filter.on_ranks(ranking);
        let pack = |ranks: &[u64]| Some(select(ranks)).filter(|wanted| !wanted.is_empty());
        let mut lengths = vec![0; self.caps.len()];
        self.run(filter, &pack, progress, &mut |wanted| {
            wanted.into_iter().try_for_each(|rank| {
                ranking.decode(0, rank, &mut lengths);
                debug_assert!(filter.matches(&lengths));
                visit(&lengths)
            })
        })
    }

    /// Packs the ranks of the losing positions into pieces, on the workers, and has the calling
    /// thread take the pieces in order of rank, until it breaks.
    ///
    /// The batches of ranks are the same for any number of threads, and none is empty.
    pub fn fold<T: Send>(
        &self,
        progress: &mut Progress<'_>,
        pack: impl Fn(&[u64]) -> T + Sync,
        mut take: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        if self.method.ranking().is_some() {
            let (pack, mut take) =
                (|ranks: &[u64]| Some(pack(ranks)), |piece| stop_on_break(take(piece)));
            return self.run(PositionFilter::Everything, &pack, progress, &mut take).map(drop);
        }
        let mut losing = ByRank::new(&self.caps).map_err(|_| self.out_of_memory())?;
        self.visit(PositionFilter::Everything, progress, &mut |lengths| {
            losing.insert(lengths);
            ControlFlow::Continue(())
        })?;
        let ranking = Ranking::new(&self.caps);
        let mut ranks = losing.positions().map(|rows| ranking.rank(&rows[..self.caps.len()]));
        loop {
            let batch: Vec<u64> = ranks.by_ref().take(BATCH).collect();
            if batch.is_empty() || take(pack(&batch)).is_break() {
                return Ok(());
            }
        }
    }

    /// The number of losing positions, or 0 if `take` has had enough before the end.
    fn run<T: Send>(
        &self,
        filter: PositionFilter<'_>,
        pack: &Pack<'_, T>,
        progress: &mut Progress<'_>,
        take: &mut dyn FnMut(T) -> Result<(), Stop>,
    ) -> Result<u64, Error> {
        let Settings { instructions, unit_bits, .. } = self.settings;
        let pack = Some(pack).filter(|_| !matches!(filter, PositionFilter::Nothing));
        let (pipeline, caller) =
            (self.pipeline, Caller { take, progress: &mut |share| progress(share) });
        let counted = match &self.method {
            Choice::ThreeRows => pipeline.run(&ThreeRows::new(&self.caps, filter), pack, caller),
            Choice::FourRows(ranking) => {
                pipeline.run(&FourRows::new(ranking, instructions), pack, caller)
            }
            Choice::Sweep(ranking) => Sweep::new(Sizes { ranking, unit_bits }, instructions)
                .and_then(|sweep| pipeline.run(&sweep, pack, caller)),
        };
        match counted {
            Ok(count) => Ok(progress(1.0).map(|()| count)?),
            Err(Stop::Enough) => Ok(0),
            Err(Stop::OutOfMemory) => Err(self.out_of_memory()),
            Err(Stop::Cancelled | Stop::Abandoned) => Err(Error::Cancelled),
        }
    }
}

/// Whether the stages are long enough to pay for waking a thread for each of their parts.
fn is_worth_threads(ranking: &Ranking) -> bool {
    ranking.count(2, ranking.cap(2)) >= LEAST_SHARED_PART
}

fn stop_on_break(flow: ControlFlow<()>) -> Result<(), Stop> {
    if flow.is_break() { Err(Stop::Enough) } else { Ok(()) }
}
