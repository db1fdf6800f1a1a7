//! The method for boards of four rows whose top row is long enough to fill whole 64-bit words.
//!
//! Like [`sweep`], it visits the positions in lexicographic order, and keeps for each row a bit set
//! of the positions that a bite in that row wins. A *plane* is such a set over all lengths of the
//! third and top rows. A *part* is the bottom row's plane for one length of the second row.
//!
//! Two changes from the sweep make long rows faster. The planes are stored in a layout that suits
//! vector instructions, which [`tiles`] describes. And each stage of the pipeline
//! (`threads/pipeline.rs`) takes a *band* of consecutive bottom lengths, so that a part is fetched
//! from main memory once for all of them.
//!
//! Invariant: a stage receives parts for consecutive lengths of the second row, up to the longest
//! that the first bottom length in its band allows. Any parts before the first one received were
//! not sent because they were *full*: all their positions are won.

mod tiles;

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::method::{Method, Resources};
use super::output::{Output, Stop};
use super::ranking::Ranking;
use super::sweep;
use super::threads::pipeline::{self, Link, Stages};
use crate::memory::{filled, with_capacity};
use tiles::{Line, Tiles};

/// The number of bottom lengths in a stage. With more, their planes would not fit in cache.
const BAND: usize = 4;

pub struct FourRows {
    ranking: Arc<Ranking>,
    tiles: Tiles,
    instructions: Level,
}

/// The bottom row's set for one length of the second row.
pub struct Part {
    second: usize,
    won: Vec<Line>,
    /// Every position in the part whose third row is shorter than this is already won.
    shortest_third: usize,
}

/// What a stage keeps for each of its bottom lengths.
pub struct Bottom {
    /// The plane of positions that a bite in the second row wins.
    by_second: Vec<Line>,
    /// The ranks (lexicographic indices) of the losing positions. They are held until the stage
    /// ends, so that those of shorter bottoms are written first.
    losing: Vec<u64>,
}

impl FourRows {
    pub fn new(ranking: Arc<Ranking>, instructions: Level) -> Self {
        Self { tiles: Tiles::new(Arc::clone(&ranking)), ranking, instructions }
    }

    /// An upper bound on the losing positions with one bottom length. At most one top length loses
    /// for each pair of second and third lengths.
    fn most_losing(&self) -> u128 {
        let thirds = |second: usize| second.min(self.ranking.cap(2)) as u128 + 1;
        (0..=self.ranking.cap(1)).map(thirds).sum()
    }

    fn band(&self, stage: usize) -> Range<usize> {
        let first = stage * BAND;
        first..(first + BAND).min(self.ranking.cap(0) + 1)
    }

    /// Solves the part's positions for each bottom in the band that is at least as long as the
    /// second row. If one of those bottoms equals the second row, and the board allows a longer
    /// second row, this returns the part for the next length of the second row.
    fn solve_part(
        &self,
        part: &mut Part,
        band: Range<usize>,
        bottoms: &mut [Bottom],
        output: &mut Output<'_>,
    ) -> Result<Option<Part>, Stop> {
        let (ranking, second, mut longer) = (&*self.ranking, part.second, None);
        for (length, bottom) in band.zip(bottoms).filter(|&(length, _)| length >= second) {
            self.tiles.grow(&mut bottom.by_second, second);
            // The empty position is not part of the game.
            if length > 0 {
                let known = bottom.losing.len();
                let start = ranking.rank(&[length as u64, second as u64]);
                let thirds = part.shortest_third..second.min(ranking.cap(2)) + 1;
                let sets = [&mut part.won[..], &mut bottom.by_second[..]];
                dispatch!(self.instructions, simd => {
                    self.tiles.solve(simd, thirds, sets, start, &mut bottom.losing);
                });
                output.count += (bottom.losing.len() - known) as u64;
            }
            if length == second && second < ranking.cap(1) {
                let won = self.tiles.grown(&part.won, second + 1)?;
                longer = Some(Part { second: second + 1, won, ..*part });
            }
            output.advance(ranking.count(2, second) as u64)?;
        }
        Ok(longer)
    }

    /// Advances the part's `shortest_third` past the lengths that are all won, and returns whether
    /// the part is full.
    fn settle(&self, part: &mut Part) -> bool {
        let end = part.second.min(self.ranking.cap(2)) + 1;
        let is_open = |&third: &usize| !self.tiles.is_full(&part.won, third);
        part.shortest_third = (part.shortest_third..end).find(is_open).unwrap_or(end);
        part.shortest_third == end
    }

    fn new_bottom(&self) -> Result<Bottom, Stop> {
        let by_second = filled(self.tiles.lines(self.ranking.cap(1)), Line::EMPTY)?;
        Ok(Bottom { by_second, losing: with_capacity(self.most_losing() as usize)? })
    }
}

impl Method for FourRows {
    fn bytes(&self, threads: usize) -> u64 {
        let longest = self.ranking.cap(1);
        // The two extra lines allow for a plane's alignment, and for its entry in a queue.
        let plane = |second| (self.tiles.lines(second) as u128 + 2) * size_of::<Line>() as u128;
        let bottom = plane(longest) + self.most_losing() * size_of::<u64>() as u128;
        let bytes = (0..=longest).map(plane).sum::<u128>() + bottom * (BAND * threads) as u128;
        bytes.try_into().unwrap_or(u64::MAX)
    }

    fn most_threads(&self) -> usize {
        if sweep::are_parts_worth_sharing(&self.ranking) { self.count() } else { 1 }
    }

    fn work(&self) -> u64 {
        self.ranking.positions()
    }

    fn ranking(&self) -> Option<&Ranking> {
        Some(&self.ranking)
    }

    fn run(&self, resources: &Resources, output: &mut Output<'_>) -> Result<(), Stop> {
        pipeline::run(self, resources, output)
    }
}

impl Stages for FourRows {
    type Workspace = Vec<Bottom>;
    type Message = Part;

    fn count(&self) -> usize {
        self.ranking.cap(0) / BAND + 1
    }

    fn new_workspace(&self) -> Result<Vec<Bottom>, Stop> {
        (0..BAND).map(|_| self.new_bottom()).collect()
    }

    fn run_stage(
        &self,
        stage: usize,
        bottoms: &mut Vec<Bottom>,
        link: &Link<Part>,
        output: &mut Output<'_>,
    ) -> Result<(), Stop> {
        let (ranking, band) = (&*self.ranking, self.band(stage));
        let mut part = match band.start {
            0 => Part { second: 0, won: self.tiles.first_plane()?, shortest_third: 0 },
            _ => link.receive()?,
        };
        for bottom in &mut *bottoms {
            bottom.by_second[..self.tiles.lines(part.second)].fill(Line::EMPTY);
        }
        output.advance(ranking.start(1, part.second) * band.len() as u64)?;
        let mut are_all_full = true;
        loop {
            let second = part.second;
            let longer = self.solve_part(&mut part, band.clone(), bottoms, output)?;
            // The next stage waits for the longest part, even if it is full.
            are_all_full &= self.settle(&mut part) && second < ranking.cap(1);
            if !are_all_full {
                link.send(part);
            }
            part = match longer {
                Some(longer) if longer.second == band.end => break link.send(longer),
                Some(longer) => longer,
                None if second == ranking.cap(1) => break,
                None => link.receive()?,
            };
            debug_assert_eq!(part.second, second + 1);
        }
        bottoms.iter_mut().try_for_each(|bottom| {
            output.found(bottom.losing.drain(..))?;
            output.end_batch()
        })
    }
}
