//! The Chomp contest: its judge format, its checker and its test suite.

mod answers;
mod check;
mod judge;
mod suite;

use crate::contest::{Contest, Depth, VerdictOf};
use crate::tables::COLUMNS;
use crate::text::{self, Reader, Writer};
use answers::Answers;
pub use check::{Fault, RightAnswers, check};
pub use judge::{LongRow, answer};
pub use suite::ChompCase;

/// Chomp as a [`Contest`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChompContest {
    max: u64,
}

impl Default for ChompContest {
    fn default() -> Self {
        Self { max: COLUMNS }
    }
}

impl Contest for ChompContest {
    const NAME: &str = "chomp";
    const LARGEST_MAX: u64 = 1_000;
    type Case = ChompCase;
    type Success = RightAnswers;
    type Fault = Fault;

    fn max(self) -> u64 {
        self.max
    }

    fn with_max(self, max: u64) -> Option<Self> {
        (1..=Self::LARGEST_MAX).contains(&max).then_some(Self { max })
    }

    fn suite(self, depth: Depth, seed: u64) -> Vec<Self::Case> {
        suite::cases(self.max, depth, seed)
    }

    fn size(case: &Self::Case) -> u64 {
        case.longest_row()
    }

    fn answers(case: &Self::Case) -> u64 {
        case.data_sets()
    }

    fn smaller(case: &Self::Case, line: Option<u64>) -> Vec<Self::Case> {
        case.smaller(line)
    }

    fn read_case(self, input: &mut Reader<'_>) -> text::Result<Self::Case> {
        suite::read(self.max, input)
    }

    fn answer(self, input: &mut Reader<'_>, output: &mut Writer<'_>) -> text::Result {
        let answers = Answers::new(self.max);
        judge::answer_by(|lengths| answers.bite(lengths), self.max, input, output)
    }

    fn check(
        self,
        input: &mut Reader<'_>,
        output: &mut Reader<'_>,
    ) -> text::Result<VerdictOf<Self>> {
        Ok(check::check_data_sets(&Answers::new(self.max), input, output)?.0)
    }

    fn right_answers(self, input: &mut Reader<'_>, output: &mut Reader<'_>) -> text::Result<u64> {
        check::count_right(&Answers::new(self.max), input, output)
    }

    #[cfg(feature = "svg")]
    fn review(
        self,
        input: &mut Reader<'_>,
        output: &mut Reader<'_>,
    ) -> text::Result<(VerdictOf<Self>, String)> {
        use crate::chomp::{Analyst, Rows};
        let (verdict, lengths) = check::check_data_sets(&Answers::new(self.max), input, output)?;
        let picture = Rows::new(&lengths)
            .and_then(|rows| Analyst::new(answers::solver()).analyse(rows))
            .and_then(|analysis| Ok(analysis.picture()?.to_string()));
        Ok((verdict, picture.map_err(|error| text::Error::new(text::Kind::Limit, error))?))
    }
}
