//! Measures every figure in `docs/performance.md`, beside the peers whose paths it is given.

mod chomp;
mod dwarves;
#[path = "../../tests/embedder/mod.rs"]
mod embedder;
#[path = "../../tests/floor_plans/mod.rs"]
mod floor_plans;
mod handover;
mod measure;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/suite/oracle/tromino.rs"]
mod oracle;
mod presolve;
mod solver;
mod suites;
mod table;
mod tromino;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};

#[derive(Parser)]
struct Args {
    /// The groups to run [default: all but frontier and largest]
    groups: Vec<Group>,
    /// The judges' C solution of Chomp, built
    #[arg(long)]
    judge_peer: Option<PathBuf>,
    /// A Chomp solver that runs as `PEER ROWS COLUMNS`
    #[arg(long)]
    solver_peer: Option<PathBuf>,
    /// The static binary of a release
    #[arg(long = "static")]
    static_build: Option<PathBuf>,
    /// The binary of the last release
    #[arg(long)]
    released: Option<PathBuf>,
    /// `igsolve`, built
    #[arg(long)]
    values_peer: Option<PathBuf>,
    /// The official 1,000 Chomp cases [default: seeded ones]
    #[arg(long)]
    cases: Option<PathBuf>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
    /// Runs a command from a fresh process, to report its peak memory.
    #[arg(long, hide = true, num_args = 1.., allow_hyphen_values = true)]
    peak_of: Vec<OsString>,
    /// Runs the baseline tiler on a board of side 2^M.
    #[arg(long, hide = true)]
    plain_tiler: Option<u32>,
    /// Answers the tromino contest, after spending some processor time.
    #[arg(long, hide = true)]
    slow_start: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Group {
    Table,
    Chomp,
    Tromino,
    /// Mazes, grids of rooms, frames and crosses
    Thin,
    Dwarves,
    Suites,
    Solver,
    Values,
    Presolve,
    /// Chomp exports, listings and batches
    Handover,
    /// 19×19, 20×20, 4×3,000 and 3×100,000, which need 2 GB, or 9 GB with `--released` 0.2.0
    Frontier,
    /// 21×21 and 22×22, which need 17 GB
    Largest,
}

fn main() {
    let args = Args::parse();
    if let Some(order) = args.plain_tiler {
        return tromino::plain_tiler(order);
    }
    if args.slow_start {
        return suites::slow_start();
    }
    if !args.peak_of.is_empty() {
        return measure::print_peak(&args.peak_of);
    }
    let usual = [
        Group::Table,
        Group::Chomp,
        Group::Tromino,
        Group::Thin,
        Group::Dwarves,
        Group::Suites,
        Group::Solver,
        Group::Values,
        Group::Presolve,
        Group::Handover,
    ];
    // `cargo test --all-targets` runs this too, but without `--bench`.
    let usual = if args.bench { &usual[..] } else { &[] };
    for group in if args.groups.is_empty() { usual } else { &args.groups } {
        match group {
            Group::Table => table::run(),
            Group::Chomp => chomp::run(
                args.cases.as_deref(),
                args.judge_peer.as_deref(),
                args.static_build.as_deref(),
                args.released.as_deref(),
            ),
            Group::Tromino => tromino::run(),
            Group::Thin => tromino::thin::run(),
            Group::Dwarves => dwarves::run(),
            Group::Solver => solver::run(args.solver_peer.as_deref(), args.released.as_deref()),
            Group::Values => {
                presolve::run_values(args.values_peer.as_deref(), args.released.as_deref())
            }
            Group::Presolve => presolve::run(),
            Group::Handover => handover::run(args.released.as_deref()),
            Group::Suites => suites::run(),
            Group::Largest => solver::run_largest(),
            Group::Frontier => {
                solver::run_frontier(args.released.as_deref());
                presolve::run_frontier();
            }
        }
    }
}
