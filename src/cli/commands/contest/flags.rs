//! The flags that make a contest differ from the original.

use std::marker::PhantomData;

use presolved::Contest;
use presolved::chomp::ChompContest;
use presolved::dwarves::DwarvesContest;
use presolved::tromino::{self, TrominoContest};

use crate::cli::runner::trial::Runnable;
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
pub trait Puzzle: Runnable {
    /// What `--max` limits.
    const LIMITED: &str;
    /// Whether the checker must be told the limit. The others take any size.
    const CHECK_TAKES_MAX: bool = false;
    /// The flags of `test` that only this puzzle has.
    type TestFlags: clap::Args;

    fn with_flags(self, _: &Self::TestFlags) -> Self {
        self
    }

    /// The flags that give this contest again.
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
    type TestFlags = NoFlags;
}

impl Puzzle for DwarvesContest {
    const LIMITED: &str = "The most points";
    type TestFlags = NoFlags;
}

impl Puzzle for TrominoContest {
    const LIMITED: &str = "The largest M";
    type TestFlags = TrominoFlags;

    fn with_flags(mut self, flags: &TrominoFlags) -> Self {
        self.format = flags.format.into();
        self
    }

    fn flags(self) -> Vec<String> {
        let format = (self.format != tromino::Format::Cells).then(|| "--format=grid".into());
        max_flag(self).into_iter().chain(format).collect()
    }
}
