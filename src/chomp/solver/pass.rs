//! One pass over a board, which gives its losing positions in the form that the caller needs. A
//! *method* is one of the algorithms in `method.rs`. A position's *rank* is its index in
//! lexicographic order of row lengths.

use std::ops::ControlFlow;

use super::Settings;
use super::budget::Budget;
use super::filter::{self, Filter, Select};
use super::method::{self, Method};
use super::output::{BATCH, BATCH_BYTES, Stop};
use super::ranking::{Cursor, Ranking};
use super::threads::{STACK_BYTES, pipeline::LEAST_BACKLOG};
use super::three_rows::by_rank::ByRank;
use crate::chomp::Error;
use crate::memory::OutOfMemory;
use crate::progress::Progress;

/// The bytes that each thread needs: its queued batches, its stack, and three more batches. Two of
/// those cover the batch being filled, whose `Vec` may have doubled, and one covers the positions
/// selected from it.
const THREAD_BYTES: u64 = (LEAST_BACKLOG + 3) * BATCH_BYTES + STACK_BYTES as u64;

/// What a caller wants from a pass, and the memory that it needs for itself.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub filter: Filter<'a>,
    /// The bytes that the caller needs for its answer, whichever method runs.
    pub answer_bytes: u64,
    /// The further bytes that the caller needs if it stores every losing position, or else `None`.
    pub stored_bytes: Option<u64>,
}

impl<'a> Request<'a> {
    /// The request of a caller whose answer takes next to no memory.
    pub fn of(filter: Filter<'a>) -> Self {
        Self { filter, answer_bytes: 0, stored_bytes: None }
    }
}

/// A pass that is planned to fit in memory.
pub struct Pass<'a> {
    caps: &'a [u64],
    filter: Filter<'a>,
    pub method: Box<dyn Method + 'a>,
    pub budget: Budget,
}

impl<'a> Pass<'a> {
    /// Chooses the fastest method that fits in memory, with as many threads as fit. `caps` has the
    /// greatest length of each row.
    pub fn plan(caps: &'a [u64], request: Request<'a>, settings: Settings) -> Result<Self, Error> {
        let (method, budget) = Budget::fit(
            method::candidates(caps, request, settings)?,
            settings,
            |method| method.most_threads(),
            |method, threads| {
                let stored_bytes = request.stored_bytes.filter(|_| !method.holds_every_position());
                [THREAD_BYTES * threads as u64, request.answer_bytes, stored_bytes.unwrap_or(0)]
                    .into_iter()
                    .fold(method.bytes(threads), u64::saturating_add)
            },
        )?;
        Ok(Self { caps, filter: request.filter, method, budget })
    }

    /// The number of losing positions.
    pub fn count(&self, progress: &mut Progress<'_>) -> Result<u64, Error> {
        self.run(None, progress, &mut |_| Ok(())).map_err(|stop| self.budget.error(stop))
    }

    /// Visits the wanted losing positions, by the lengths of all their rows, until `visit` breaks.
    pub fn for_each_position(
        &self,
        progress: &mut Progress<'_>,
        mut visit: impl FnMut(&[u64]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let mut visit = |lengths: &[u64]| visit(lengths).continue_value().ok_or(Stop::Enough);
        let counted = match self.method.ranking() {
            Some(ranking) => {
                let mut cursor = Cursor::new(ranking);
                self.run(Some(&self.filter.on_ranks(ranking)), progress, &mut |ranks| {
                    ranks.into_iter().try_for_each(|rank| {
                        let lengths = cursor.advance_to(rank);
                        debug_assert!(self.filter.matches(lengths));
                        visit(lengths)
                    })
                })
            }
            // A method without a ranking writes row lengths, and applies the filter itself.
            None => self.run(Some(&filter::select_all), progress, &mut |lengths| {
                lengths.chunks(self.caps.len()).try_for_each(&mut visit)
            }),
        };
        match counted {
            Ok(_) | Err(Stop::Enough) => Ok(()),
            Err(stop) => Err(self.budget.error(stop)),
        }
    }

    /// The bytes that [`Self::for_each_rank`] takes to sort the positions. The caller must include
    /// them in its [`Request`].
    pub fn sorting_bytes(caps: &[u64]) -> u64 {
        if caps.len() <= 3 { ByRank::bytes(caps) } else { 0 }
    }

    /// Gives `store` the rank of every losing position, in rising order, a batch at a time.
    pub fn for_each_rank(
        &self,
        ranking: &Ranking,
        progress: &mut Progress<'_>,
        mut store: impl FnMut(&[u64]) -> Result<(), OutOfMemory>,
    ) -> Result<(), Error> {
        if self.method.ranking().is_some() {
            let mut on_batch = |ranks: Vec<u64>| Ok(store(&ranks)?);
            let counted = self.run(Some(&filter::select_all), progress, &mut on_batch);
            return counted.map(drop).map_err(|stop| self.budget.error(stop));
        }
        let mut losing = ByRank::new(self.caps).map_err(|_| self.budget.out_of_memory())?;
        self.for_each_position(progress, |lengths| {
            losing.insert(lengths);
            ControlFlow::Continue(())
        })?;
        let mut ranks = losing.positions().map(|rows| ranking.rank(&rows[..self.caps.len()]));
        loop {
            let batch: Vec<u64> = ranks.by_ref().take(BATCH).collect();
            if batch.is_empty() {
                return Ok(());
            }
            store(&batch).map_err(|_| self.budget.out_of_memory())?;
        }
    }

    /// Runs the method, and gives the number of losing positions.
    fn run(
        &self,
        select: Option<&Select<'_>>,
        progress: &mut Progress<'_>,
        on_batch: &mut dyn FnMut(Vec<u64>) -> Result<(), Stop>,
    ) -> Result<u64, Stop> {
        self.budget.run(self.method.work(), progress, select, on_batch, |resources, output| {
            self.method.run(resources, output)
        })
    }
}
