//! Judges a solution's output against the table.

use std::collections::HashMap;
use std::fmt;

use super::answers::{Answers, Lengths};
use super::judge::{DataSet, DataSets};
use crate::chomp::{Bite, Error, Position};
use crate::contest::verdict::{Stop, Verdict};
use crate::tables::COLUMNS;
use crate::text::{self, ANY, Place, Reader};

/// The number of answers in an output that was accepted.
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
        /// The label that the answer has.
        found: u64,
    },
    /// The answer is `L`, but the position wins.
    MissedWin {
        /// The position's rows.
        lengths: [u64; 3],
        /// A winning bite.
        bite: Bite,
    },
    /// The answer is a bite, but the bar is empty.
    EmptyBar,
    /// The bite cannot be played.
    Illegal {
        /// The position's rows.
        lengths: [u64; 3],
        /// The reason why the bite is illegal.
        cause: Error,
    },
    /// The bite leaves a position that the opponent wins.
    Refuted {
        /// The position's rows.
        lengths: [u64; 3],
        /// The answer's bite.
        bite: Bite,
        /// The opponent's winning bite.
        reply: Bite,
    },
}

/// Checks a solution's output against the contest input that it answers. Any winning bite is
/// accepted.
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
    check_data_sets(&Answers::new(COLUMNS), input, output).map(|(verdict, _)| verdict)
}

/// Returns the verdict, and the row lengths of the last data set that was judged.
pub fn check_data_sets(
    answers: &Answers,
    input: &mut Reader<'_>,
    output: &mut Reader<'_>,
) -> text::Result<(Verdict<RightAnswers, Fault>, [u64; 3])> {
    let mut data_sets = DataSets::new(input, answers.max, None)?;
    let (mut checked, mut last) = (Ok(()), [0; 3]);
    // The input is read to its end even after a wrong answer, because an error in the input takes
    // priority over the verdict.
    while let Some(data_set) = data_sets.next()? {
        if checked.is_ok() {
            (checked, last) = (check_line(answers, data_set, output), data_set.lengths);
        }
    }
    let checked = checked.and_then(|()| Ok(output.end(Place::AnyLine, "the last answer")?));
    Ok((Verdict::of(checked.map(|()| RightAnswers(data_sets.count)))?, last))
}

/// Counts the data sets that are answered correctly, by exactly one output line that starts with
/// their label. Since lines are matched by label, a missing or garbled line loses only its own
/// answer.
pub fn count_right(
    answers: &Answers,
    input: &mut Reader<'_>,
    output: &mut Reader<'_>,
) -> text::Result<u64> {
    let mut data_sets = DataSets::new(input, answers.max, None)?;
    // This maps each label to its position and to whether its answer is right. The second part is
    // `None` until an answer has been seen.
    let mut results = HashMap::new();
    while let Some(DataSet { label, lengths }) = data_sets.next()? {
        results.insert(label, (lengths, None));
    }
    while output.has_word(Place::AnyLine)? {
        let label = output.number(Place::ThisLine, "a label", ANY).ok();
        if let Some((lengths, result)) = label.and_then(|label| results.get_mut(&label)) {
            *result = Some(result.is_none() && check_answer(answers, *lengths, output).is_ok());
        }
        output.append_line(&mut String::new(), usize::MAX)?;
    }
    Ok(results.values().filter(|(_, result)| *result == Some(true)).count() as u64)
}

impl Fault {
    /// The position that was answered wrongly, if the fault is about one.
    #[must_use]
    pub fn position(self) -> Option<Position> {
        match self {
            Self::MissedWin { lengths, .. }
            | Self::Illegal { lengths, .. }
            | Self::Refuted { lengths, .. } => Position::new(&lengths).ok(),
            Self::Label { .. } | Self::EmptyBar => None,
        }
    }
}

fn check_line(
    answers: &Answers,
    DataSet { label, lengths }: DataSet,
    output: &mut Reader<'_>,
) -> Result<(), Stop<Fault>> {
    let found = output.number(Place::AnyLine, format_args!("the label {label}"), ANY)?;
    if found != label {
        return Err(output.locate(Fault::Label { expected: label, found }).into());
    }
    check_answer(answers, lengths, output)
}

/// Judges what follows the label on a line.
fn check_answer(
    answers: &Answers,
    lengths: Lengths,
    output: &mut Reader<'_>,
) -> Result<(), Stop<Fault>> {
    let fault = if output.choice(Place::ThisLine, "W or L", &[("W", true), ("L", false)])? {
        let column = output.number(Place::ThisLine, "the bite's column", ANY)?;
        let row = output.number(Place::ThisLine, "the bite's row", ANY)?;
        match lengths {
            [0, ..] => Some(Fault::EmptyBar),
            _ => judge_bite(answers, lengths, column, row),
        }
    } else {
        answers.bite(lengths).map(|bite| Fault::MissedWin { lengths, bite })
    };
    output.end(Place::ThisLine, "the answer")?;
    fault.map_or(Ok(()), |fault| Err(output.locate(fault).into()))
}

fn judge_bite(answers: &Answers, lengths: Lengths, column: u64, row: u64) -> Option<Fault> {
    let mut left = lengths;
    match Bite::new(column, row).and_then(|bite| bite.apply(&mut left).map(|()| bite)) {
        Err(cause) => Some(Fault::Illegal { lengths, cause }),
        Ok(bite) => answers.bite(left).map(|reply| Fault::Refuted { lengths, bite, reply }),
    }
}

impl fmt::Display for RightAnswers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0} of {0} answers are right", self.0)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The fields are public, so a caller can build a fault with an invalid position or bite.
        // Displaying it must not panic.
        let words =
            |position: Option<Position>| position.map(|it| it.to_string()).unwrap_or_default();
        let position = words(self.position());
        match *self {
            Self::Label { expected, found } => {
                write!(f, "expected the label {expected}, found {found}")
            }
            Self::EmptyBar => f.write_str("0 0 0 has no bite, so its answer is L"),
            Self::MissedWin { bite, .. } => write!(f, "{position} is not losing: {bite} wins"),
            Self::Illegal { cause, .. } => write!(f, "the bite on {position} is illegal: {cause}"),
            Self::Refuted { bite, reply, .. } => write!(
                f,
                "{bite} does not win {position}: it leaves {}, and the reply {reply} beats it",
                words(self.position().and_then(|it| it.after(bite).ok())),
            ),
        }
    }
}
