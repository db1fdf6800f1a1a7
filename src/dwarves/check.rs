//! Judges a game that is over, from a file.

use super::{Fault, Referee, Separated, Test};
use crate::text::reader::Place;
use crate::text::{self, Reader};
use crate::verdict::Verdict;

/// Judges a finished game of a test. The output is either all that the solution printed, which
/// is then replayed, or the [record](Referee::record) that a referee wrote, which must be of an
/// accepted game of this test.
///
/// # Errors
/// If the input or a record breaks its format, they disagree, or a read fails.
pub fn check(
    input: &mut Reader<'_>,
    output: &mut Reader<'_>,
) -> Result<Verdict<Separated, Fault>, text::Error> {
    let test = Test::read(input)?;
    if !(output.has_word(Place::AnyLine)? && output.peek()? == Some('h')) {
        return Referee::new(test.points(), test.hats()).replay(output);
    }
    let (played, is_rejected) = match Test::read_record(output) {
        Ok(record) => record,
        Err(error) => return Verdict::of(Err(error.into())),
    };
    if played.points() != test.points() || matches!(test, Test::Hack(_)) && played != test {
        return Err(input.refuse("the output records a game of another test"));
    }
    Ok(match is_rejected {
        true => Verdict::Wrong(output.locate(Fault::Rejected)),
        false => Verdict::Accepted(Separated(test.points())),
    })
}
