//! Tromino tiling as a [`Contest`].

use super::check::{self, Fault, Tiled};
use super::suite::{self, TrominoCase};
use crate::contest::{Contest, Depth, USUAL_OUTPUT_LIMIT, VerdictOf};
use crate::text::{self, Reader, Writer};
use crate::tromino::{Format, Region, judge};

/// Tromino tiling as a [`Contest`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrominoContest {
    /// How a solution writes its tiling.
    pub format: Format,
    max: u64,
}

impl Default for TrominoContest {
    fn default() -> Self {
        Self { format: Format::Cells, max: suite::CONTEST_ORDER.into() }
    }
}

impl Contest for TrominoContest {
    const NAME: &str = "tromino";
    const LARGEST_MAX: u64 = 12;
    type Case = TrominoCase;
    type Success = Tiled;
    type Fault = Fault;

    fn max(self) -> u64 {
        self.max
    }

    fn with_max(self, max: u64) -> Option<Self> {
        (1..=Self::LARGEST_MAX).contains(&max).then_some(Self { max, ..self })
    }

    /// The largest board has side 2^`max`. Each increase of `max` by 1 multiplies the number of
    /// pieces by about four, so past the contest's own largest board the limit grows by that
    /// factor.
    fn output_limit(self) -> usize {
        USUAL_OUTPUT_LIMIT << (2 * self.max.saturating_sub(suite::CONTEST_ORDER.into()))
    }

    fn suite(self, depth: Depth, seed: u64) -> Vec<Self::Case> {
        suite::cases(self.max as u32, depth, seed)
    }

    fn size(case: &Self::Case) -> u64 {
        case.order.into()
    }

    fn smaller(case: &Self::Case, _: Option<u64>) -> Vec<Self::Case> {
        case.smaller()
    }

    fn read_case(self, input: &mut Reader<'_>) -> text::Result<Self::Case> {
        suite::read(self.max as u32, input)
    }

    fn answer(self, input: &mut Reader<'_>, output: &mut Writer<'_>) -> text::Result {
        if self.format == Format::Cells {
            return judge::answer(input, output);
        }
        let decision = check::read_test(input)?.decide(Region::SEARCH_LIMIT);
        decision.tiling().map_err(|error| input.refuse(error))?.write(self.format, output)
    }

    fn check(
        self,
        input: &mut Reader<'_>,
        output: &mut Reader<'_>,
    ) -> text::Result<VerdictOf<Self>> {
        check::check(input, output, self.format)
    }

    #[cfg(feature = "svg")]
    fn review(
        self,
        input: &mut Reader<'_>,
        output: &mut Reader<'_>,
    ) -> text::Result<(VerdictOf<Self>, String)> {
        let review = check::review::review(input, output, self.format)?;
        Ok((review.verdict().clone(), review.picture().to_string()))
    }
}
