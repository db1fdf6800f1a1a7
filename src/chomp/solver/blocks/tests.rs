//! Tests of the block method (`blocks/mod.rs`) that force tiny blocks, or that use private items
//! such as `BlockPlan`.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::plan::BlockPlan;
use super::{Blocks, list_bytes};
use crate::chomp::solver::method::{Method, Resources};
use crate::chomp::solver::output::{Output, Stop};
use crate::chomp::solver::ranking::Ranking;
use crate::chomp::solver::{Settings, oracle, threads};
use crate::chomp::{Position, Solver};

#[test]
fn tiny_blocks_match_the_rules_on_any_number_of_threads() {
    let mut random = fastrand::Rng::with_seed(22);
    for (rows, longest) in [(4, 24), (5, 15), (7, 11), (9, 9), (12, 12)].repeat(3) {
        let mut board = Vec::from_iter((0..rows).map(|_| random.u64(1..=longest)));
        board.sort_unstable_by(|a, b| b.cmp(a));
        let (expected, board) =
            (oracle::Losing::within(&board).sorted(), Position::new(&board).unwrap());
        let mut results = Vec::new();
        for (threads, block_bits, unit_bits) in
            [(1, 1, 40), (2, 30, 1 << 19), (3, 700, 40), (7, 100, 50)]
        {
            let mut solver = Solver::new(u64::MAX);
            solver.settings =
                Settings { threads, unit_bits, block_bits: Some(block_bits), ..solver.settings };
            let (mut losing, mut saved) = (Vec::new(), Vec::new());
            let visit = |lengths: &[u64]| {
                losing.push(lengths.to_vec());
                ControlFlow::Continue(())
            };
            solver.for_each_losing(&board, visit).unwrap();
            solver.solve(&board).unwrap().save(&mut saved).unwrap();
            assert_eq!(BTreeSet::from_iter(losing.clone()), expected, "{board} {threads}");
            assert_eq!(solver.count_losing(&board), Ok(expected.len() as u64));
            results.push((losing, saved));
        }
        assert!(results.iter().all(|result| *result == results[0]), "{board}");
    }
}

#[test]
fn the_work_on_20x20_is_many_times_its_longest_chain() {
    let ranking = Ranking::new(&[20; 20]).unwrap();
    let plan = BlockPlan::new(&ranking, super::block_bits(&ranking)).unwrap();
    let mut chains: Vec<u64> = Vec::new();
    for block in 0..plan.blocks.len() {
        let before = plan.sources(block).iter().map(|source| chains[source.block]).max();
        chains.push(before.unwrap_or(0) + plan.positions(block) as u64);
    }
    let ratio = ranking.positions() / chains.iter().max().unwrap();
    println!("{} blocks, and the work is {ratio} times the longest chain", chains.len());
    assert!(ratio >= 32);
}

#[test]
fn the_estimate_of_the_lists_has_a_margin() {
    let bytes = |board: &[u64]| list_bytes(&Ranking::new(board).unwrap()) as f64;
    let mut boards = Vec::from(
        [(13, 13), (14, 17), (15, 18), (13, 23), (10, 30), (7, 40)]
            .map(|(rows, columns)| vec![columns; rows]),
    );
    boards.extend([(4..=20).rev().collect(), [&[22; 5][..], &[9; 14]].concat()]);
    let count =
        |board: &[u64]| Solver::new(1 << 30).count_losing(&Position::new(board).unwrap()).unwrap();
    let counted = boards.iter().map(|board| (&board[..], count(board)));
    // The counts for 19×19 and 20×20 take too long to compute here. The benchmark checks them.
    for (board, count) in counted.chain([(&[19; 19][..], 146_561_777), (&[20; 20], 451_253_296)]) {
        let margin = bytes(board) / (2 * count) as f64;
        assert!((1.1..2.0).contains(&margin), "{board:?} {margin}");
    }
}

#[test]
fn lists_that_pass_the_limit_end_the_work_with_the_memory_that_they_took() {
    let blocks =
        Blocks::new(Ranking::new(&[12; 12]).unwrap().into(), Solver::new(0).settings, false);
    let planned_bytes = list_bytes(&blocks.ranking);
    let run = |threads, memory_limit| {
        threads::with_pool(threads, |pool| {
            let resources = Resources { pool, planned_bytes, memory_limit };
            blocks.run(&resources, &mut Output::new(None, &mut |_| Ok(()), &mut |_| Ok(())))
        })
    };
    for threads in [1, 3] {
        let Err(Stop::MemoryLimit { used_bytes }) = run(threads, 40_000) else { panic!("it fit") };
        assert!((40_001..planned_bytes).contains(&used_bytes), "{used_bytes}");
    }
    // The reported figure is exact: with that limit the solver gets past the block at which it
    // stopped, and with one byte less it does not.
    let Err(stop @ Stop::MemoryLimit { used_bytes }) = run(1, 40_000) else { panic!("it fit") };
    assert_eq!(run(1, used_bytes - 1), Err(stop));
    assert_ne!(run(1, used_bytes), Err(stop));
}
