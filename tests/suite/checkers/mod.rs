//! Each checker against an oracle, on right outputs that are damaged at random.

mod chomp;
mod damage;
mod dwarves;
mod tromino;

use presolved::Verdict;
use presolved::text::{Error, Kind, Reader};

use crate::oracle::judge::Ruling;

/// What a checker says of an output.
fn ruling<Praise, Fault>(
    input: &str,
    output: &[u8],
    checker: impl FnOnce(&mut Reader<'_>, &mut Reader<'_>) -> Result<Verdict<Praise, Fault>, Error>,
) -> Ruling {
    match checker(&mut Reader::input(input.as_bytes(), "in"), &mut Reader::output(output, "out")) {
        Ok(verdict) => Ruling::accepted_if(verdict.is_accepted()),
        Err(error) if error.kind() == Kind::Malformed => Ruling::BadTest,
        Err(error) => panic!("{error}"),
    }
}

/// How often a checker and its oracle have agreed on each ruling.
#[derive(Debug, Default)]
struct Tally {
    accepted: u32,
    rejected: u32,
    bad_tests: u32,
}

impl Tally {
    #[track_caller]
    fn agree(&mut self, input: &str, output: &[u8], checker: Ruling, oracle: Ruling) {
        assert!(
            checker == oracle,
            "the checker says {checker:?} and the oracle {oracle:?}, for {input:?} with \"{}\"",
            output.escape_ascii()
        );
        match oracle {
            Ruling::Accepted => self.accepted += 1,
            Ruling::Rejected => self.rejected += 1,
            Ruling::BadTest => self.bad_tests += 1,
        }
    }

    /// Agreement shows little if the cases seldom reach one of the rulings.
    #[track_caller]
    fn assert_plenty_of_each(&self) {
        assert!(self.accepted.min(self.rejected).min(self.bad_tests) >= 300, "{self:?}");
    }
}
