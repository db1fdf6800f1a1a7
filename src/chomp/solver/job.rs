//! One pass over a board, with as many threads as fit the memory limit.

use std::ops::ControlFlow;

use super::blocks::Blocks;
use super::filter::PositionFilter;
use super::four_rows::FourRows;
use super::method::{Choice, Settings};
use super::pipeline::report::{BATCH, Stop};
use super::pipeline::{Caller, Pack, Pipeline, STACK_BYTES};
use super::ranking::Ranking;
use super::shape::Shape;
use super::sweep::Sweep;
use super::three_rows::ThreeRows;
use super::three_rows::by_rank::ByRank;
use crate::chomp::Error;
use crate::progress::Progress;

/// The size of a batch, which is also the most that a piece made from one may take.
const BATCH_BYTES: u64 = (BATCH * size_of::<u64>()) as u64;
/// The pieces that a worker may always have waiting, so that it need not stop after each.
const LEAST_BACKLOG: u64 = 8;

/// One pass over a board, planned to fit in memory.
pub struct Job {
    caps: Vec<u64>,
    /// For a board of over three rows.
    ranking: Option<Ranking>,
    /// The method's place in [`Choice::all`].
    choice: usize,
    settings: Settings,
    pipeline: Pipeline,
    needed: u64,
    /// Whether the caller stores every losing position.
    is_kept: bool,
}

impl Job {
    /// Plans a pass whose caller needs `result_bytes` of its own, and `kept_bytes` more to store
    /// every losing position. It takes fewer threads or a slower method if that makes it fit.
    pub(super) fn new(
        shape: &Shape,
        settings: Settings,
        result_bytes: u64,
        kept_bytes: u64,
    ) -> Result<Self, Error> {
        let limit = settings.memory_limit;
        let refusal = |needed| Error::MemoryLimit { needed, limit };
        let caps = shape.caps();
        let ranking = (caps.len() > 3).then(|| Ranking::within(&caps, limit));
        let ranking = ranking.transpose().map_err(refusal)?;
        let choices = Choice::all(&caps, ranking.as_ref(), settings);
        let bytes = |choice: usize, threads: usize| {
            // Beside its backlog, a worker has a batch that may have doubled, and a piece.
            let worker_bytes = (LEAST_BACKLOG + 3) * BATCH_BYTES + STACK_BYTES as u64;
            // What the caller stores takes the place of the method's own lists, and is smaller.
            let kept_bytes = if choices[choice].list_bytes() > 0 { 0 } else { kept_bytes };
            let parts = [worker_bytes * threads as u64, result_bytes, kept_bytes];
            parts.into_iter().fold(choices[choice].bytes(settings, threads), u64::saturating_add)
        };
        let plans = choices.iter().enumerate().flat_map(|(choice, method)| {
            let most = if method.is_worth_threads() { settings.threads } else { 1 };
            (1..=most).rev().map(move |threads| (choice, threads, bytes(choice, threads)))
        });
        let least = || plans.clone().map(|(.., needed)| needed).min().unwrap_or(u64::MAX);
        let fitting = plans.clone().find(|&(.., needed)| needed <= limit);
        let (choice, threads, needed) = fitting.ok_or_else(|| refusal(least()))?;
        // A worker keeps pace with the one before it only if a stage's pieces can wait. They come
        // to under a quarter of the memory.
        let spare = (limit - needed).min(needed / 4) / threads as u64;
        let pipeline =
            Pipeline { threads, backlog: (LEAST_BACKLOG + spare / BATCH_BYTES) as usize };
        Ok(Self { caps, ranking, choice, settings, pipeline, needed, is_kept: kept_bytes > 0 })
    }

    fn method(&self) -> Choice<'_> {
        Choice::all(&self.caps, self.ranking.as_ref(), self.settings)[self.choice]
    }

    /// Whether the method holds every losing position itself, until it passes them on.
    pub fn has_lists(&self) -> bool {
        self.method().list_bytes() > 0
    }

    /// A length of the bottom row under which every position is visited before this one.
    pub fn finished_below(&self, lengths: &[u64]) -> u64 {
        if self.ranking.is_some() { lengths[0] } else { ThreeRows::finished_below(lengths) }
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
        let Some(ranking) = &self.ranking else {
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
        if self.ranking.is_some() {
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
        let Settings { instructions, memory_limit: limit, .. } = self.settings;
        let pack = Some(pack).filter(|_| !matches!(filter, PositionFilter::Nothing));
        let (pipeline, caller) =
            (self.pipeline, Caller { take, progress: &mut |share| progress(share) });
        let counted = match self.method() {
            Choice::ThreeRows(caps) => pipeline.run(&ThreeRows::new(caps, filter), pack, caller),
            Choice::FourRows(ranking) => {
                pipeline.run(&FourRows::new(ranking, instructions), pack, caller)
            }
            Choice::Sweep(sizes) => {
                Sweep::new(sizes, instructions).and_then(|it| pipeline.run(&it, pack, caller))
            }
            method @ Choice::Blocks(sizes) => Sweep::new(sizes, instructions).and_then(|sweep| {
                let blocks = Blocks::new(&sweep, limit - self.needed + method.list_bytes())?;
                blocks.run(pipeline.threads, pack, self.is_kept, caller)
            }),
        };
        match counted {
            Ok(count) => Ok(progress(1.0).map(|()| count)?),
            Err(Stop::Enough) => Ok(0),
            Err(Stop::MemoryLimit) => Err(Error::MemoryLimit { needed: limit + 1, limit }),
            Err(Stop::OutOfMemory) => Err(self.out_of_memory()),
            Err(Stop::Cancelled | Stop::Abandoned) => Err(Error::Cancelled),
        }
    }
}

fn stop_on_break(flow: ControlFlow<()>) -> Result<(), Stop> {
    if flow.is_break() { Err(Stop::Enough) } else { Ok(()) }
}
