//! The solver's estimate of its memory, against what the system says that it took.

use std::process::Command;

use presolved::chomp::{Error, Position, Solver};

const BOARD: &str = "PRESOLVED_TEST_BOARD";
/// What a solve adds besides its data: the pages of code that it is the first to run.
const CODE_BYTES: u64 = 2 << 20;

fn estimate(board: &Position) -> u64 {
    match Solver::new(0).count_losing(board) {
        Err(Error::MemoryLimit { needed, .. }) => needed,
        other => panic!("{other:?}"),
    }
}

fn peak_bytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<u64>().unwrap() * 1024
}

#[test]
#[ignore = "the next test runs it, in a process of its own"]
fn solve_one_board() {
    let Ok(board) = std::env::var(BOARD) else { return };
    let board = board.parse().unwrap();
    let (needed, before) = (estimate(&board), peak_bytes());
    Solver::new(needed).count_losing(&board).unwrap();
    let taken = peak_bytes() - before;
    assert!(taken <= needed + CODE_BYTES, "took {taken} bytes of {needed}");
    assert!(taken >= needed / 4, "took only {taken} bytes of {needed}");
    assert!(Solver::new(needed - 1).count_losing(&board).is_err());
}

#[test]
fn the_figure_in_a_refusal_is_enough_and_not_far_too_much() {
    for board in ["3x20000", "4x900", "5x200", "16x16"] {
        let mut test = Command::new(std::env::current_exe().unwrap());
        let ran = test.args(["--ignored", "memory::solve_one_board"]).env(BOARD, board).output();
        let report = String::from_utf8(ran.unwrap().stdout).unwrap();
        assert!(report.contains("1 passed"), "{board}: {report}");
    }
}
