//! Tromino tiling as a [`Contest`].

use super::check::{self, Fault, Tiled, review};
use super::judge;
use super::suite::TrominoCase;
use crate::contest::{Contest, VerdictOf};
use crate::text::{self, Reader, Writer};
use crate::tromino::Format;

/// Tromino tiling as a [`Contest`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TrominoContest {
    /// How a solution writes its tiling.
    pub format: Format,
}

impl Default for TrominoContest {
    fn default() -> Self {
        Self { format: Format::Cells }
    }
}

impl Contest for TrominoContest {
    const NAME: &str = "tromino";
    type Case = TrominoCase;
    type Success = Tiled;
    type Fault = Fault;

    fn answer(self, input: &mut Reader<'_>, output: &mut Writer<'_>) -> text::Result {
        judge::answer(input, output)
    }

    fn check(
        self,
        input: &mut Reader<'_>,
        output: &mut Reader<'_>,
    ) -> text::Result<VerdictOf<Self>> {
        check::check(input, output, self.format)
    }

    fn review(
        self,
        input: &mut Reader<'_>,
        output: &mut Reader<'_>,
    ) -> text::Result<(VerdictOf<Self>, String)> {
        let review = review::review(input, output, self.format)?;
        Ok((review.verdict().clone(), review.picture().to_string()))
    }
}
