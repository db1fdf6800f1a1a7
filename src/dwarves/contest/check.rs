//! Checks a finished game, from a file.

use crate::contest::verdict::Verdict;
use crate::dwarves::{Fault, Referee, Separated, Test};
use crate::text::{self, Reader};

/// Judges a finished game of a test, by replaying all that the solution printed.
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
    let mut referee = Referee::new(test.points(), test.hats());
    Ok((referee.replay(output)?, referee))
}
