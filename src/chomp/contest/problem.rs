//! Chomp as a [`Contest`].

use super::check::{self, Fault, RightAnswers};
use super::judge;
use super::suite::ChompCase;
use crate::chomp::{Analyst, Rows, Solver};
use crate::contest::{Contest, VerdictOf};
use crate::text::{self, Kind, Reader, Writer};

/// Chomp as a [`Contest`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChompContest {}

impl Contest for ChompContest {
    const NAME: &str = "chomp";
    type Case = ChompCase;
    type Success = RightAnswers;
    type Fault = Fault;

    fn answer(self, input: &mut Reader<'_>, output: &mut Writer<'_>) -> text::Result {
        judge::answer(input, output)
    }

    fn check(
        self,
        input: &mut Reader<'_>,
        output: &mut Reader<'_>,
    ) -> text::Result<VerdictOf<Self>> {
        check::check(input, output)
    }

    fn review(
        self,
        input: &mut Reader<'_>,
        output: &mut Reader<'_>,
    ) -> text::Result<(VerdictOf<Self>, String)> {
        let (verdict, lengths) = check::check_data_sets(input, output)?;
        let picture = Rows::new(&lengths)
            .and_then(|rows| Analyst::new(Solver::new(0)).analyse(rows))
            .and_then(|analysis| Ok(analysis.picture()?.to_string()));
        Ok((verdict, picture.map_err(|error| text::Error::new(Kind::Limit, error))?))
    }
}
