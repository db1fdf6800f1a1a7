//! The [`Contest`] trait, which all three puzzles implement, and the verdicts of their checkers.

pub mod verdict;

use std::collections::HashSet;
use std::fmt::Display;
use std::hash::Hash;
use std::io::Read;

use crate::text::escape::Escaped;
use crate::text::{self, Reader, Writer};
use verdict::Verdict;

/// The most bytes that a solution may print, unless its contest allows more. This is Kattis's
/// default, and about four times the longest right output of the original contests.
pub const USUAL_OUTPUT_LIMIT: usize = 8 << 20;

/// How much a suite tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// A suite that is small enough to store with its answers, as a problem package does. For Chomp
    /// it has the same positions as `Usual`, grouped into runs of rising size.
    Stored,
    /// A suite that is small enough for a slow solution to finish.
    Usual,
    /// Every position of Chomp, and many more cases of the other two puzzles.
    Exhaustive,
}

/// A puzzle as a contest problem, with a limit on the size of its inputs. Code that is generic over
/// this trait serves all three puzzles. The default value has the original contest's limit.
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
    /// The input of one run of a solution. It displays as the contest would give it, without the
    /// final line end.
    type Case: Clone + Display + Eq + Hash + Send + Sync;
    /// What the checker reports about a right output.
    type Success: Display;
    /// What can be wrong with an output that follows the format.
    type Fault: Display;

    /// The limit on the size: Chomp's longest row, tromino's M, or the number of dwarves.
    fn max(self) -> u64;

    /// The problem with another limit, if that is from 1 to [`LARGEST_MAX`](Self::LARGEST_MAX).
    fn with_max(self, max: u64) -> Option<Self>;

    /// The most bytes that a solution may print.
    fn output_limit(self) -> usize {
        USUAL_OUTPUT_LIMIT
    }

    /// The test cases, from small to large and without repeats. They are designed from the ways in
    /// which solutions go wrong. The seed picks the cases that are random.
    fn suite(self, depth: Depth, seed: u64) -> Vec<Self::Case>;

    /// The size of a case, which is the least [`max`](Self::max) that allows it.
    fn size(case: &Self::Case) -> u64;

    /// How many separate answers a case asks for: one for each data set in Chomp, and otherwise
    /// one.
    fn answers(_case: &Self::Case) -> u64 {
        1
    }

    /// Smaller cases on which a solution that failed on `case` may fail too, with the most
    /// promising first. `line` is the faulty line of the solution's output, if one is known.
    fn smaller(case: &Self::Case, line: Option<u64>) -> Vec<Self::Case>;

    /// Reads a case that is within this contest's limit, in any form that the reader accepts.
    fn read_case(self, input: &mut Reader<'_>) -> Result<Self::Case, text::Error>;

    /// Reads a case that must be exactly as the contest would give it, down to each space.
    fn validate(self, source: impl Read, name: &str) -> Result<Self::Case, text::Error> {
        /// This is several times the longest valid input, which is 1,000 data sets of Chomp.
        const MOST_BYTES: u64 = 1 << 16;
        let mut given = Vec::new();
        let read = source.take(MOST_BYTES).read_to_end(&mut given);
        read.map_err(|cause| text::Error::reading(name, cause))?;
        let mut input = Reader::input(&given[..], name);
        let case = self.read_case(&mut input)?;
        match first_difference(format!("{case}\n").as_bytes(), &given) {
            Some((line, difference)) => Err(input.refuse_line(line, difference)),
            None => Ok(case),
        }
    }

    /// Writes a right output for an input.
    fn answer(self, input: &mut Reader<'_>, output: &mut Writer<'_>) -> Result<(), text::Error>;

    /// Judges all that a solution printed for an input.
    fn check(
        self,
        input: &mut Reader<'_>,
        output: &mut Reader<'_>,
    ) -> Result<VerdictOf<Self>, text::Error>;

    /// How many of the separate [`answers`](Self::answers) in an output are right, for partial
    /// credit.
    fn right_answers(
        self,
        input: &mut Reader<'_>,
        output: &mut Reader<'_>,
    ) -> Result<u64, text::Error> {
        Ok(self.check(input, output)?.is_accepted().into())
    }

    /// Gives the same verdict as [`check`](Self::check), and an SVG picture that shows the fault.
    #[cfg(feature = "svg")]
    fn review(
        self,
        input: &mut Reader<'_>,
        output: &mut Reader<'_>,
    ) -> Result<(VerdictOf<Self>, String), text::Error>;
}

pub type VerdictOf<C> = Verdict<<C as Contest>::Success, <C as Contest>::Fault>;

/// The first line at which two texts differ, and how they do.
fn first_difference(expected: &[u8], found: &[u8]) -> Option<(u64, String)> {
    let [mut expected, mut found] =
        [expected, found].map(|text| text.split_inclusive(|&it| it == b'\n'));
    let pairs = std::iter::repeat_with(|| (expected.next(), found.next()));
    let mut pairs = (1..).zip(pairs.take_while(|&pair| pair != (None, None)));
    let (line, (expected, found)) = pairs.find(|(_, (expected, found))| expected != found)?;
    let show = |line: Option<&[u8]>| match line {
        Some(line) => format!("\"{}\"", Escaped(&line[..line.len().min(80)])),
        None => "the end of the input".into(),
    };
    Some((line, format!("expected {}, found {}", show(expected), show(found))))
}

pub fn without_repeats<C: Clone + Eq + Hash>(cases: impl IntoIterator<Item = C>) -> Vec<C> {
    let mut seen = HashSet::new();
    cases.into_iter().filter(|case| seen.insert(case.clone())).collect()
}
