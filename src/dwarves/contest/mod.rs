//! The dwarves' contest: its dialogue, its checker and its test suite. In a game, a solution names
//! points, a referee colours each one black or white, and the solution then prints a line that must
//! separate the two colours.

mod judge;
mod suite;

use crate::contest::verdict::Verdict;
use crate::contest::{Contest, Depth, VerdictOf};
use crate::dwarves::{Fault, Referee, Separated, Test};
use crate::text::{self, Reader, Writer};
pub use judge::{answer, play};

/// The dwarves' game as a [`Contest`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DwarvesContest {
    max: u64,
}

impl Default for DwarvesContest {
    fn default() -> Self {
        Self { max: suite::CONTEST_POINTS as u64 }
    }
}

impl Contest for DwarvesContest {
    const NAME: &str = "dwarves";
    const IS_INTERACTIVE: bool = true;
    const LARGEST_MAX: u64 = 87;
    type Case = Test;
    type Success = Separated;
    type Fault = Fault;

    fn max(self) -> u64 {
        self.max
    }

    fn with_max(self, max: u64) -> Option<Self> {
        (1..=Self::LARGEST_MAX).contains(&max).then_some(Self { max })
    }

    fn suite(self, depth: Depth, seed: u64) -> Vec<Self::Case> {
        suite::cases(self.max as usize, depth, seed)
    }

    fn size(case: &Self::Case) -> u64 {
        case.points() as u64
    }

    fn smaller(case: &Self::Case, _: Option<u64>) -> Vec<Self::Case> {
        case.smaller()
    }

    fn read_case(self, input: &mut Reader<'_>) -> text::Result<Self::Case> {
        Test::read_up_to(self.max as usize, input)
    }

    fn answer(self, input: &mut Reader<'_>, output: &mut Writer<'_>) -> text::Result {
        Test::answer(input, output)
    }

    fn check(
        self,
        input: &mut Reader<'_>,
        output: &mut Reader<'_>,
    ) -> text::Result<VerdictOf<Self>> {
        check(input, output)
    }

    #[cfg(feature = "svg")]
    fn review(
        self,
        input: &mut Reader<'_>,
        output: &mut Reader<'_>,
    ) -> text::Result<(VerdictOf<Self>, String)> {
        use crate::dwarves::referee::RefereeRecord;

        let (verdict, referee) = replay_printed(input, output)?;
        let picture = referee.game().picture(referee.line(), verdict.is_accepted()).to_string();
        Ok((verdict, picture))
    }
}

/// Judges a finished game. It reads the test from `input`, and replays all that the solution
/// printed from `output`.
///
/// # Errors
/// If the input breaks its format, or a read fails.
pub fn check(
    input: &mut Reader<'_>,
    output: &mut Reader<'_>,
) -> Result<Verdict<Separated, Fault>, text::Error> {
    replay_printed(input, output).map(|(verdict, _)| verdict)
}

/// The verdict of [`check`], with the referee that replayed the game.
fn replay_printed(
    input: &mut Reader<'_>,
    output: &mut Reader<'_>,
) -> text::Result<(Verdict<Separated, Fault>, Referee)> {
    let test = Test::read(input)?;
    let mut referee = Referee::new(test.points(), test.hats());
    Ok((referee.replay(output)?, referee))
}
