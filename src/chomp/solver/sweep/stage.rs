//! Solves the positions with one length of the bottom row, and hands that row's layer on.
//!
//! The bottom row's layer is the only set that outlives a stage. It travels in *parts*, one for
//! each length of the second row, so that the next stage can start on the first part while this
//! one works on the rest.
//!
//! Invariant: a stage receives parts for consecutive lengths, up to the longest that its second
//! row can have. Each holds the positions that a bite to a shorter bottom wins. The parts that are
//! missing before the first were full.

use fearless_simd::Simd;

use super::layers::Layers;
use super::part::Part;
use crate::chomp::solver::pipeline::StageLink;
use crate::chomp::solver::pipeline::report::Stop;

pub fn run<S: Simd>(
    layers: &mut Layers<'_, '_, S>,
    bottom: usize,
    link: &StageLink<Part>,
) -> Result<(), Stop> {
    if bottom == 0 {
        // No bite takes the whole bottom row, so its layer starts empty.
        for second in 0..=1 {
            link.send(Part::empty(layers.ranking, second)?);
        }
    } else {
        solve(layers, bottom, link)?;
    }
    layers.report.end_stage()
}

fn solve<S: Simd>(
    layers: &mut Layers<'_, '_, S>,
    bottom: usize,
    link: &StageLink<Part>,
) -> Result<(), Stop> {
    let ranking = layers.ranking;
    let (start, longest) = (ranking.start(0, bottom), bottom.min(ranking.cap(1)));
    let is_last = bottom == ranking.cap(0);

    let mut part = link.receive()?;
    let first = part.second;
    layers.report.advance(ranking.start(1, first))?;
    layers.open(1, first);
    let mut are_all_full = true;
    for second in first..longest {
        debug_assert_eq!(part.second, second);
        layers.with_part(&mut part, start + ranking.start(1, second), |layers| {
            layers.solve_length(1, second, start)
        })?;
        are_all_full &= part.settle(layers.simd, ranking);
        if !are_all_full && !is_last {
            link.send(part);
        }
        part = link.receive()?;
    }

    debug_assert_eq!(part.second, longest);
    layers.with_part(&mut part, start + ranking.start(1, longest), |layers| {
        layers.solve_longest(1, longest, start)
    })?;
    let longer = (longest < ranking.cap(1) && !is_last)
        .then(|| part.grown(layers.simd, ranking))
        .transpose()?;
    [part].into_iter().chain(longer).for_each(|part| link.send(part));
    Ok(())
}
