//! What the command line knows of each contest: its flags, its package, and how a solution is run.

use std::marker::PhantomData;

use presolved::chomp::ChompContest;
use presolved::dwarves::DwarvesContest;
use presolved::text::{Reader, Writer};
use presolved::tromino::{self, TrominoContest};
use presolved::{Contest, Depth};

use crate::cli::error::Result;
use crate::cli::runner::submission::Submission;
use crate::cli::runner::trial::{self, Trial};
use crate::cli::values::Format;

#[derive(clap::Args)]
#[group(skip)]
pub struct Max<C: Puzzle> {
    #[arg(
        long,
        value_name = "N",
        value_parser = clap::value_parser!(u64).range(1..=C::LARGEST_MAX),
        help = Self::help(C::LARGEST_MAX),
    )]
    max: Option<u64>,
    #[arg(skip)]
    puzzle: PhantomData<C>,
}

impl<C: Puzzle> Max<C> {
    pub fn help(largest: u64) -> String {
        format!("{}, up to {largest} [default: {}]", C::LIMITED, C::default().max())
    }

    pub fn contest(&self) -> C {
        self.max.and_then(|max| C::default().with_max(max)).unwrap_or_default()
    }
}

/// What the command line adds to a contest.
pub trait Puzzle: Contest {
    /// The words that say what `--max` limits, for its help text.
    const LIMITED: &str;
    /// Whether the puzzle's `check` command takes `--max`. A checker that does not accepts any
    /// size.
    const CHECK_TAKES_MAX: bool = false;
    /// Whether `test` shows a right output beside a wrong one. It helps only where the two can be
    /// compared line by line.
    const SHOWS_RIGHT_OUTPUT: bool = false;
    /// The suite that `--keep-going` scores a solution on. It must have no run that a solution can
    /// pass without solving the puzzle.
    const SCORING_DEPTH: Depth = Depth::Usual;
    /// The flags of `test` that only this puzzle has.
    type TestFlags: clap::Args;
    /// The largest `--max` that the accepted submission in `problems/` can solve, and the reason
    /// why it cannot solve more.
    const LARGEST_PACKAGE: (u64, &str);
    /// The path of each failing submission in `problems/`, and the least `--max` at which it gets
    /// the verdict that its folder is named after.
    const FAILING_SUBMISSIONS: [(&str, u64); 3];

    fn run(self, case: &Self::Case, submission: &Submission<'_>) -> Result<Trial<Self::Case>> {
        trial::on_file(self, case, submission)
    }

    /// What this program prints for an input.
    fn right_output(self, input: &[u8]) -> Result<Vec<u8>> {
        let mut output = Vec::new();
        self.answer(
            &mut Reader::input(input, "a test"),
            &mut Writer::new(&mut output, "its answer"),
        )?;
        Ok(output)
    }

    fn with_flags(self, _: &Self::TestFlags) -> Self {
        self
    }

    /// The command-line flags that select this same contest.
    fn flags(self) -> Vec<String> {
        max_flag(self)
    }
}

fn max_flag<C: Contest>(contest: C) -> Vec<String> {
    let is_usual = contest.max() == C::default().max();
    if is_usual { Vec::new() } else { vec!["--max".into(), contest.max().to_string()] }
}

#[derive(clap::Args)]
pub struct NoFlags {}

#[derive(clap::Args)]
pub struct TrominoFlags {
    /// How the solution writes its tiling
    #[arg(long, value_enum, default_value_t = Format::Cells)]
    format: Format,
}

impl Puzzle for ChompContest {
    const LIMITED: &str = "The longest row";
    const CHECK_TAKES_MAX: bool = true;
    const SHOWS_RIGHT_OUTPUT: bool = true;
    const SCORING_DEPTH: Depth = Depth::Stored;
    type TestFlags = NoFlags;
    const LARGEST_PACKAGE: (u64, &str) = (200, "it needs too much time and memory");
    const FAILING_SUBMISSIONS: [(&str, u64); 3] = [
        ("run_time_error/small_table.py", 10),
        ("time_limit_exceeded/no_memory.py", 16),
        ("wrong_answer/shared_keys.py", 12),
    ];
}

impl Puzzle for DwarvesContest {
    const LIMITED: &str = "The most points";
    type TestFlags = NoFlags;
    const LARGEST_PACKAGE: (u64, &str) = (30, "one row of the grid cannot be halved often enough");
    const FAILING_SUBMISSIONS: [(&str, u64); 3] = [
        ("run_time_error/short_list.py", 30),
        ("time_limit_exceeded/every_colouring.py", 29),
        ("wrong_answer/black_first.py", 2),
    ];

    fn run(self, case: &Self::Case, submission: &Submission<'_>) -> Result<Trial<Self::Case>> {
        trial::in_dialogue(case, submission)
    }
}

impl Puzzle for TrominoContest {
    const LIMITED: &str = "The largest M";
    type TestFlags = TrominoFlags;
    const LARGEST_PACKAGE: (u64, &str) =
        (10, "it takes too long, and prints tens of megabytes for each test");
    const FAILING_SUBMISSIONS: [(&str, u64); 3] = [
        ("run_time_error/small_board.py", 9),
        ("time_limit_exceeded/list_of_cells.py", 9),
        ("wrong_answer/column_first.py", 1),
    ];

    fn with_flags(mut self, flags: &TrominoFlags) -> Self {
        self.format = flags.format.into();
        self
    }

    fn flags(self) -> Vec<String> {
        let format = (self.format != tromino::Format::Cells).then(|| "--format=grid".into());
        max_flag(self).into_iter().chain(format).collect()
    }
}
