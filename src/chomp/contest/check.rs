//! Judges a solution's output against the table.

use std::fmt;

use super::judge::{DataSet, DataSets};
use crate::chomp::{Bite, Error, Position};
use crate::contest::verdict::{Stop, Verdict};
use crate::tables::Entry;
use crate::text::{self, ANY, Place, Reader};

/// How many answers an accepted output has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RightAnswers(pub u64);

/// What is wrong with an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The answer has another data set's label.
    Label {
        /// The data set's label.
        expected: u64,
        /// The answer's.
        found: u64,
    },
    /// The answer is `L`, but the position wins.
    MissedWin {
        /// The position.
        position: Entry,
        /// A winning bite.
        bite: Bite,
    },
    /// The answer is a bite, but the bar is empty.
    EmptyBar,
    /// The bite cannot be played.
    Illegal {
        /// The position.
        position: Entry,
        /// Why not.
        cause: Error,
    },
    /// The bite leaves a position that the opponent wins.
    Refuted {
        /// The position.
        position: Entry,
        /// The answer's bite.
        bite: Bite,
        /// What it leaves.
        left: Entry,
        /// The opponent's winning bite.
        reply: Bite,
    },
}

/// Judges an output for the judge format. Any winning bite is right.
///
/// ```
/// use presolved::chomp::{Fault, check};
/// use presolved::{Verdict, text::Reader};
///
/// let mut input = Reader::input("1\n1 3 3 3\n".as_bytes(), "in");
/// let verdict = check(&mut input, &mut Reader::output("1 L\n".as_bytes(), "out"))?;
/// assert!(matches!(&verdict, Verdict::Wrong(it) if matches!(it.what, Fault::MissedWin { .. })));
/// assert_eq!(verdict.to_string(), "out:1: 3 3 3 is not losing: column 2, row 2 wins");
/// # Ok::<(), presolved::text::Error>(())
/// ```
///
/// # Errors
/// If the input breaks its format, or a read fails.
pub fn check(
    input: &mut Reader<'_>,
    output: &mut Reader<'_>,
) -> Result<Verdict<RightAnswers, Fault>, text::Error> {
    check_data_sets(input, output).map(|(verdict, _)| verdict)
}

/// The verdict, with the rows of the last data set that was judged.
pub fn check_data_sets(
    input: &mut Reader<'_>,
    output: &mut Reader<'_>,
) -> text::Result<(Verdict<RightAnswers, Fault>, [u64; 3])> {
    let mut data_sets = DataSets::new(input, None)?;
    let (mut checked, mut last) = (Ok(()), [0; 3]);
    // The input is read to its end even after a rejection, since its own faults come first.
    while let Some(data_set) = data_sets.next()? {
        if checked.is_ok() {
            (checked, last) = (check_line(data_set, output), data_set.lengths);
        }
    }
    let checked = checked.and_then(|()| Ok(output.end(Place::AnyLine, "the last answer")?));
    Ok((Verdict::of(checked.map(|()| RightAnswers(data_sets.count)))?, last))
}

impl Fault {
    /// The position that was answered wrongly, if the fault is about one.
    #[must_use]
    pub fn position(self) -> Option<Entry> {
        match self {
            Self::MissedWin { position, .. }
            | Self::Illegal { position, .. }
            | Self::Refuted { position, .. } => Some(position),
            Self::Label { .. } | Self::EmptyBar => None,
        }
    }
}

fn check_line(
    DataSet { label, entry, .. }: DataSet,
    output: &mut Reader<'_>,
) -> Result<(), Stop<Fault>> {
    let found = output.number(Place::AnyLine, format_args!("the label {label}"), ANY)?;
    if found != label {
        return Err(output.locate(Fault::Label { expected: label, found }).into());
    }
    let fault = if output.choice(Place::ThisLine, "W or L", &[("W", true), ("L", false)])? {
        let column = output.number(Place::ThisLine, "the bite's column", ANY)?;
        let row = output.number(Place::ThisLine, "the bite's row", ANY)?;
        entry.map_or(Some(Fault::EmptyBar), |position| fault_of_bite(position, column, row))
    } else {
        entry.and_then(|position| {
            Some(Fault::MissedWin { position, bite: position.official_bite()? })
        })
    };
    output.end(Place::ThisLine, "the answer")?;
    fault.map_or(Ok(()), |fault| Err(output.locate(fault).into()))
}

fn fault_of_bite(position: Entry, column: u64, row: u64) -> Option<Fault> {
    match Bite::new(column, row).and_then(|bite| Ok((bite, position.after(bite)?))) {
        Err(cause) => Some(Fault::Illegal { position, cause }),
        Ok((bite, left)) => {
            left.official_bite().map(|reply| Fault::Refuted { position, bite, left, reply })
        }
    }
}

impl fmt::Display for RightAnswers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0} of {0} answers are right", self.0)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Label { expected, found } => {
                write!(f, "expected the label {expected}, found {found}")
            }
            Self::MissedWin { position, bite } => {
                write!(f, "{} is not losing: {bite} wins", Position::from(position))
            }
            Self::EmptyBar => f.write_str("0 0 0 has no bite, so its answer is L"),
            Self::Illegal { position, cause } => {
                write!(f, "the bite on {} is illegal: {cause}", Position::from(position))
            }
            Self::Refuted { position, bite, left, reply } => write!(
                f,
                "{bite} does not win {}: it leaves {}, and the reply {reply} beats it",
                Position::from(position),
                Position::from(left),
            ),
        }
    }
}
