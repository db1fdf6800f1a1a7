//! What the three contests share: one trait, verdicts, test cases, shrinking and validation.

pub mod suite;
pub mod verdict;

use std::fmt::Display;

use crate::text::{self, Reader, Writer};
use suite::Case;
use verdict::Verdict;

/// A puzzle as a contest problem. Code that is generic over it serves all three.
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
    /// The input of one run of a solution.
    type Case: Case + Send + Sync;
    /// What is said of a right output.
    type Success: Display;
    /// What can be wrong with an output that can be read.
    type Fault: Display;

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
