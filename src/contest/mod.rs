//! What the three contests share: one trait, verdicts, test cases, shrinking and validation.

pub mod suite;
pub mod verdict;

use std::fmt::Display;
use std::io::Read;

use crate::text::{self, Reader, Writer};
use suite::{Case, Depth};
use verdict::Verdict;

/// Kattis's default, and about four times the longest right output of the original contests.
pub const USUAL_OUTPUT_LIMIT: usize = 8 << 20;

/// A puzzle as a contest problem, with a limit on its size. Code that is generic over it serves all
/// three. The default has the size of the original contest.
///
/// ```
/// use presolved::text::Reader;
/// use presolved::{Contest, chomp::ChompContest};
///
/// fn passes(contest: impl Contest, input: &[u8], output: &[u8]) -> bool {
///     let verdict = contest.check(&mut Reader::input(input, "in"), &mut Reader::output(output, "out"));
///     verdict.is_ok_and(|verdict| verdict.is_accepted())
/// }
/// assert!(passes(ChompContest::default(), b"1\n1 3 2 0\n", b"1 L\n"));
/// ```
///
/// # Errors
/// Each method fails if its input breaks the format, or if a read or a write fails.
pub trait Contest: Copy + Default + Send + Sync + 'static {
    /// The puzzle's name on the command line.
    const NAME: &str;
    /// Whether a solution talks with a referee, rather than reads a file.
    const IS_INTERACTIVE: bool = false;
    /// The largest limit that [`with_max`](Self::with_max) takes.
    const LARGEST_MAX: u64;
    /// The input of one run of a solution.
    type Case: Case + Send + Sync;
    /// What is said of a right output.
    type Success: Display;
    /// What can be wrong with an output that can be read.
    type Fault: Display;

    /// The limit on the size: Chomp's longest row, tromino's M, or the number of dwarves.
    fn max(self) -> u64;

    /// The problem with another limit, if that is from 1 to [`LARGEST_MAX`](Self::LARGEST_MAX).
    fn with_max(self, max: u64) -> Option<Self>;

    /// The most bytes that a solution may print.
    fn output_limit(self) -> usize {
        USUAL_OUTPUT_LIMIT
    }

    /// Like [`Case::suite`], at this size.
    fn suite(self, depth: Depth, seed: u64) -> Vec<Self::Case>;

    /// Like [`Case::read`], at this size.
    fn read_case(self, input: &mut Reader<'_>) -> Result<Self::Case, text::Error>;

    /// Like [`validate`](suite::validate), at this size.
    fn validate(self, source: impl Read, name: &str) -> Result<Self::Case, text::Error> {
        suite::read_exactly(source, name, |input| self.read_case(input))
    }

    /// Writes a right output for an input.
    fn answer(self, input: &mut Reader<'_>, output: &mut Writer<'_>) -> Result<(), text::Error>;

    /// Judges all that a solution printed for an input.
    fn check(
        self,
        input: &mut Reader<'_>,
        output: &mut Reader<'_>,
    ) -> Result<VerdictOf<Self>, text::Error>;

    /// Gives the same verdict, and an SVG picture that shows the fault.
    fn review(
        self,
        input: &mut Reader<'_>,
        output: &mut Reader<'_>,
    ) -> Result<(VerdictOf<Self>, String), text::Error>;
}

pub type VerdictOf<C> = Verdict<<C as Contest>::Success, <C as Contest>::Fault>;
