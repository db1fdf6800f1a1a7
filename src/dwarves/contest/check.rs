//! Checks a finished game, from a file.
//!
//! A referee's record proves nothing, since any solution can print one. So only the caller, who
//! knows where the file came from, can ask for a record to be believed.

use crate::contest::verdict::Verdict;
use crate::dwarves::{Fault, Referee, Separated, Test};
use crate::text::{self, Place, Reader};

const RECORD_ADVICE: &str = "; a solution can print such a record too, so only if the referee \
    wrote it, check it with `presolved dwarves check --protocol testlib`";

/// Judges a finished game of a test, by replaying all that the solution printed. For a file that
/// a referee wrote, use [`check_record`].
///
/// # Errors
/// If the input breaks its format, or a read fails.
pub fn check(
    input: &mut Reader<'_>,
    output: &mut Reader<'_>,
) -> Result<Verdict<Separated, Fault>, text::Error> {
    replay_printed(input, output).map(|(verdict, _)| verdict)
}

/// The verdict of [`check`], with the referee who gave it.
pub fn replay_printed(
    input: &mut Reader<'_>,
    output: &mut Reader<'_>,
) -> text::Result<(Verdict<Separated, Fault>, Referee)> {
    let test = Test::read(input)?;
    let may_be_record = starts_like_a_record(output)?;
    let mut referee = Referee::new(test.points(), test.hats());
    let verdict = match referee.replay(output)? {
        Verdict::Unreadable(error) if may_be_record && output.word_is("hack") => {
            Verdict::Unreadable(error.and(RECORD_ADVICE))
        }
        verdict => verdict,
    };
    Ok((verdict, referee))
}

/// Passes the [record](Referee::record) of an accepted game of a test. A file that is no record is
/// replayed, as by [`check`].
///
/// The record is taken on trust, so it must come from a referee, and never from a contestant.
///
/// ```
/// use presolved::dwarves::{check, check_record};
/// use presolved::text::Reader;
///
/// let test = || Reader::input("2".as_bytes(), "in");
/// let record = || Reader::output("hack\n2\n0 1\n".as_bytes(), "out");
/// assert!(check_record(&mut test(), &mut record())?.is_accepted());
/// assert!(!check(&mut test(), &mut record())?.is_accepted());
/// # Ok::<(), presolved::text::Error>(())
/// ```
///
/// # Errors
/// If the input breaks its format, the record is of another test, or a read fails.
pub fn check_record(
    input: &mut Reader<'_>,
    output: &mut Reader<'_>,
) -> Result<Verdict<Separated, Fault>, text::Error> {
    let test = Test::read(input)?;
    if !starts_like_a_record(output)? {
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

/// A record starts with `hack`, and a game with a number.
fn starts_like_a_record(output: &mut Reader<'_>) -> text::Result<bool> {
    Ok(output.has_word(Place::AnyLine)? && output.peek()? == Some('h'))
}
