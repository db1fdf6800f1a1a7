//! The dwarves and their hats as a [`Contest`].

use super::check;
use crate::contest::{Contest, VerdictOf};
use crate::dwarves::{Fault, Separated, Test};
use crate::text::{self, Reader, Writer};

/// The dwarves and their hats as a [`Contest`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DwarvesContest {}

impl Contest for DwarvesContest {
    const NAME: &str = "dwarves";
    const IS_INTERACTIVE: bool = true;
    type Case = Test;
    type Success = Separated;
    type Fault = Fault;

    fn answer(self, input: &mut Reader<'_>, output: &mut Writer<'_>) -> text::Result {
        Test::answer(input, output)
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
        let (verdict, referee) = check::replay_printed(input, output)?;
        let picture = referee.game().picture(referee.line(), verdict.is_accepted()).to_string();
        Ok((verdict, picture))
    }
}
