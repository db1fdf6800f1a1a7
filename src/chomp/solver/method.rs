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

/// The most rows that a board may have to be solved in blocks, since dividing it into blocks
/// recurses once for each row. No square board that fits in memory is this tall.
pub const MOST_BLOCK_ROWS: usize = 40;

/// An algorithm that finds every losing position of one board. Constructing one must take almost no
/// memory, because that happens before the memory check.
pub trait Method {
    /// The bytes that the method takes on this many threads, not counting the threads' stacks and
    /// batches of output.
    fn bytes(&self, threads: usize) -> u64;

    /// The most threads that the method can keep busy.
    fn most_threads(&self) -> usize;

    /// The total work that the method will report to its output. Each method chooses its own unit.
    fn work(&self) -> u64;

    /// The numbering of the board's positions (each number is a *rank*), if the method writes each
    /// losing position as its rank, in increasing order. `None` means that the method writes the
    /// lengths of all the position's rows instead.
    fn ranking(&self) -> Option<&Ranking>;

    /// Writes the losing positions to the output, each after all those that fit inside it, in an
    /// order that does not depend on the resources.
    fn run(&self, resources: &Resources, output: &mut Output<'_>) -> Result<(), Stop>;

    /// Given a losing position that the method wrote, returns the greatest bottom length for which
    /// all losing positions were written before that one.
    fn finished_bottom(&self, lengths: &[u64]) -> u64 {
        lengths[0] - 1
    }

    /// Whether [`bytes`](Self::bytes) includes storage for every losing position. Such a method
    /// frees that storage while the caller stores the positions, so the caller's copy needs no
    /// extra memory.
    fn holds_every_position(&self) -> bool {
        false
    }
}

/// What a method may use.
pub struct Resources {
    /// `None` if the calling thread is to do the work.
    pub pool: Option<ThreadPool>,
    /// The bytes that were budgeted for the whole pass over the board, including the method's own.
    pub planned_bytes: u64,
    /// The limit in bytes, which is at least `planned_bytes`.
    pub memory_limit: u64,
}

/// The methods that suit a board, fastest first. `caps` has the greatest length of each row.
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
    // The sweep gives each thread one length of the bottom row at a time. If the longest length has
    // a large share of all the positions, as on a nearly square board, one thread solves that
    // length while the others are idle.
    let is_nearly_square = ranking.count(1, ranking.cap(0)) as u64 >= ranking.positions() / 4;
    Ok(match caps {
        _ if caps.len() > MOST_BLOCK_ROWS => vec![sweep()],
        _ if settings.block_bits.is_some() => vec![blocks()],
        // `FourRows` pads the bits for the top row to whole 64-bit words. With a shorter top row,
        // most of its storage would be padding.
        [_, _, _, top] if *top >= 64 => {
            vec![Box::new(FourRows::new(ranking, settings.instructions))]
        }
        _ if is_nearly_square => vec![blocks(), sweep()],
        _ => vec![sweep(), blocks()],
    })
}
