//! The solver's estimate of its memory, against what the system says that it took.

use std::process::Command;

use presolved::chomp::{Error, Solver};

use crate::support::Folder;

const BOARD: &str = "PRESOLVED_TEST_BOARD";
const LIMIT: &str = "PRESOLVED_TEST_LIMIT";
/// What a solve adds besides its data: the pages of code that it is the first to run.
const CODE_BYTES: u64 = 2 << 20;

/// Solves a board, which may be followed by the word `values`.
fn solve(board: &str, limit: u64) -> Result<(), Error> {
    let mut solver = Solver::new(limit);
    match board.strip_suffix(" values") {
        Some(board) => solver.solve_with_values(&board.parse().unwrap()).map(drop),
        None => solver.count_losing(&board.parse().unwrap()).map(drop),
    }
}

fn estimate(board: &str) -> u64 {
    match solve(board, 0) {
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
#[ignore = "the next test runs it, in a process of its own, whose peak is then this solve's"]
fn solve_one_board() {
    let (Ok(board), Ok(limit)) = (std::env::var(BOARD), std::env::var(LIMIT)) else { return };
    let (needed, limit, before) = (estimate(&board), limit.parse().unwrap(), peak_bytes());
    solve(&board, limit).unwrap();
    let taken = peak_bytes() - before;
    assert!(taken <= limit + CODE_BYTES, "took {taken} bytes of {limit}");
    assert!(limit > needed || taken >= needed / 4, "took only {taken} bytes of {needed}");
}

#[test]
fn the_figure_in_a_refusal_is_enough_and_not_far_too_much() {
    for board in ["3x20000", "4x900", "5x200", "16x16", "9x36", "3x300 values", "12x13 values"] {
        let needed = estimate(board);
        assert!(solve(board, needed - 1).is_err());
        // More memory may buy another thread or a faster method, which must keep to the limit too.
        for limit in [8, 9, 10, 12].map(|eighths| needed * eighths / 8) {
            let mut test = Command::new(std::env::current_exe().unwrap());
            test.args(["--ignored", "memory::solve_one_board"]);
            let ran = test.env(BOARD, board).env(LIMIT, limit.to_string()).output();
            let report = String::from_utf8(ran.unwrap().stdout).unwrap();
            assert!(report.contains("1 passed"), "{board}: {report}");
        }
    }
}

#[test]
fn a_lower_bound_is_called_one_and_counts_the_positions() {
    let ran = Folder::new().run("chomp solve 3x10000000 --save t --memory-limit 100MB", "");
    ran.says(2, "needs at least 6.3 TB");
}

#[test]
fn waiting_lines_stay_within_the_limit() {
    let script = "yes 9 8 7 6 5 4 | head -n 300000 > lines; ulimit -v 60000
                  presolved chomp ask --batch lines --memory-limit 20MB --threads 1 | wc -l";
    assert_eq!(Folder::new().shell(script).ok(), "300000\n");
}

#[test]
fn no_shortage_of_memory_aborts_a_command() {
    let parts = format!("{}\n{}\n\n", "##.".repeat(600), "#..".repeat(600)).repeat(600);
    let folder = Folder::new().with("parts", parts).with("line", "1 ".repeat(4_000_000));
    let folder = folder.with("tall", "3 ".repeat(900_000) + "2");
    for command in [
        "tromino tile 3000x3001 --hole 1,1 --hole 1,2 --hole 1,3",
        "tromino count --region parts",
        "tromino tile --region parts",
        "chomp ask --batch line",
        "chomp ask --batch tall",
    ] {
        let mut refusals = 0;
        // Finer steps than the smallest of the allocations that could fail.
        for kibibytes in (18_000..100_000).step_by(3_000) {
            let ran =
                folder.shell(&format!("ulimit -v {kibibytes}; presolved {command} > /dev/null"));
            assert!(matches!(ran.code, 0 | 2), "{command} in {kibibytes}: {ran:?}");
            refusals += u32::from(ran.err.contains("the system refused"));
            if ran.code == 0 {
                break;
            }
        }
        assert!(refusals > 0, "{command} always had enough");
    }
}

/// A corridor three cells thick, which winds through a square.
fn snake(side: usize) -> String {
    let (gap, link) = (".".repeat(side - 3), "###");
    let row = |row: usize| match row % 8 {
        3 => format!("{gap}{link}\n"),
        7 => format!("{link}\n"),
        _ => "#".repeat(side) + "\n",
    };
    (0..side - 1).map(row).collect()
}

#[test]
fn a_count_keeps_to_its_limit_while_it_searches_and_plans() {
    let folder = Folder::new().with("540", snake(540)).with("600", snake(600));
    for side in [540, 600] {
        // The address space bounds what it can have taken.
        let script =
            format!("ulimit -v 45000; presolved tromino count --region {side} --memory-limit 20MB");
        let refusal =
            folder.shell(&script).says(2, "MB of memory, and --memory-limit allows 20.0 MB").err;
        let needed = refusal.split("at least ").nth(1).unwrap().split('.').next().unwrap();
        let limit = needed.parse::<u64>().unwrap() * 11 / 10;
        let script = format!(
            "ulimit -v {}; presolved tromino count --region {side} --memory-limit {limit}MB",
            limit * 1000
        );
        assert!(folder.shell(&script).ok().len() > 10_000);
    }
}
