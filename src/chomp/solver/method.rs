//! What a method of finding the losing positions must do, and which methods suit a board.
//!
//! To add a method, implement [`Method`] and list it in [`candidates`].

use std::sync::Arc;

use rayon::ThreadPool;

use super::Settings;
use super::blocks::Blocks;
use super::four_rows::FourRows;
use super::output::{Output, Stop};
use super::pass::Request;
use super::ranking::Ranking;
use super::sweep::Sweep;
use super::three_rows::ThreeRows;
use crate::chomp::Error;

/// Dividing a board into blocks recurses once for each row. No square that fits in memory is so tall.
pub const MOST_BLOCK_ROWS: usize = 40;

/// A way to find every losing position of one board. Making one takes next to no memory.
pub trait Method {
    /// The memory that it takes on this many threads, apart from their stacks and batches.
    fn bytes(&self, threads: usize) -> u64;

    /// The most threads that it has enough work for.
    fn most_threads(&self) -> usize;

    /// The sum of the work that it reports to its output, in a unit of its own.
    fn work(&self) -> u64;

    /// The ranking by which it names the losing positions, which then come by rising rank.
    /// With `None`, it names each by the lengths of all its rows.
    fn ranking(&self) -> Option<&Ranking>;

    /// Writes the losing positions to the output, each after all those that fit inside it, in an
    /// order that does not depend on the resources.
    fn run(&self, resources: &Resources, output: &mut Output<'_>) -> Result<(), Stop>;

    /// The longest bottom row whose losing positions all come before the one with these lengths.
    fn finished_bottom(&self, lengths: &[u64]) -> u64 {
        lengths[0] - 1
    }

    /// Whether its [`bytes`](Self::bytes) hold every losing position. It then frees them as a
    /// caller stores them, so the caller's copy needs no memory of its own.
    fn holds_every_position(&self) -> bool {
        false
    }
}

/// What a method may use.
pub struct Resources {
    /// `None` if the calling thread is to do the work.
    pub pool: Option<ThreadPool>,
    /// The memory that was counted for the whole pass, with the method's own.
    pub planned_bytes: u64,
    /// No less than `planned_bytes`.
    pub memory_limit: u64,
}

/// The methods that suit a board whose rows have these caps, fastest first.
pub fn candidates<'a>(
    caps: &[u64],
    request: Request<'a>,
    settings: Settings,
) -> Result<Vec<Box<dyn Method + 'a>>, Error> {
    if caps.len() <= 3 {
        return Ok(vec![Box::new(ThreeRows::new(caps, request.filter))]);
    }
    let ranking = Arc::new(Ranking::within(caps, settings.memory_limit)?);
    let sweep = || Box::new(Sweep::new(Arc::clone(&ranking), settings));
    let is_stored = request.stored_bytes.is_some();
    let blocks = || Box::new(Blocks::new(Arc::clone(&ranking), settings, is_stored));
    // The sweep's threads take bottom lengths in turn, so a large last one leaves them idle.
    let is_nearly_square = ranking.count(1, ranking.cap(0)) as u64 >= ranking.positions() / 4;
    Ok(match caps {
        _ if caps.len() > MOST_BLOCK_ROWS => vec![sweep()],
        _ if settings.block_bits.is_some() => vec![blocks()],
        // With a top row of under a word, padding would be most of a tile.
        [_, _, _, top] if *top >= 64 => {
            vec![Box::new(FourRows::new(ranking, settings.instructions))]
        }
        _ if is_nearly_square => vec![blocks(), sweep()],
        _ => vec![sweep(), blocks()],
    })
}
