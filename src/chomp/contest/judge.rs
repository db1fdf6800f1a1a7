//! Reads and answers the contest's input format (the "judge format"). The input is a count, and
//! then that many data sets `K p q r`: a label and three row lengths, bottom row first.

use std::fmt;

use super::answers::Lengths;
use crate::chomp::{Bite, Error as ChompError};
use crate::chomp_rules::validate;
use crate::tables::{COLUMNS, Entry};
use crate::text::digits::{put, put_number};
use crate::text::{self, ANY, Error, Kind, Place, Reader, Result, Writer};

const ROW_NAMES: [&str; 3] = ["bottom", "middle", "top"];

/// Reads the contest's input format and writes an answer for each data set. The output is flushed
/// whenever reading more input might block.
///
/// # Errors
/// If the input breaks its format, or a read or a write fails. Earlier answers are still written.
pub fn answer(input: &mut Reader<'_>, output: &mut Writer<'_>) -> Result<(), text::Error> {
    input.prompt(
        "Type the number of data sets, then for each a label and three row lengths, \
         as in `1 97 64 35`.",
    );
    // We use the built-in table directly, and not `Answers`, so that a program that calls this
    // function does not link the solver.
    answer_by(|lengths| Entry::new(&lengths).ok()?.official_bite(), COLUMNS, input, output)
}

/// Answers each data set with the bite that `winning_bite` returns, or with `L` if it returns none.
/// No row may be longer than `max` squares.
#[inline]
pub fn answer_by(
    winning_bite: impl Fn(Lengths) -> Option<Bite>,
    max: u64,
    input: &mut Reader<'_>,
    output: &mut Writer<'_>,
) -> Result {
    let mut data_sets = DataSets::new(input, max, None)?;
    while let Some(data_set) = data_sets.next()? {
        let bite = winning_bite(data_set.lengths);
        output.write_with(|slot| {
            let at = put_number(slot, 0, data_set.label);
            let Some(bite) = bite else { return put(slot, at, b"L\n") };
            let at = put(slot, at, b"W ");
            let at = put_number(slot, at, bite.column());
            put(slot, at, &[b'0' + bite.row() as u8, b'\n'])
        })?;
        // Whoever writes the next data set may be waiting for this answer.
        if data_sets.input.may_wait_for_record() {
            output.flush()?;
        }
    }
    output.flush()
}

#[derive(Clone, Copy)]
pub struct DataSet {
    pub label: u64,
    pub lengths: Lengths,
}

/// The parser of the contest's input, which answering, checking and reading a test case all share.
pub struct DataSets<'a, 'r> {
    input: &'a mut Reader<'r>,
    pub count: u64,
    count_line: u64,
    taken: u64,
    max: u64,
    is_strict: bool,
}

impl<'a, 'r> DataSets<'a, 'r> {
    /// Reads the count at the start of the input. No row may be longer than `max`. If `most` is
    /// given, the contest's stricter rules apply too: there must be from 1 to `most` data sets, and
    /// their labels must count up from 1.
    pub fn new(input: &'a mut Reader<'r>, max: u64, most: Option<u64>) -> Result<Self> {
        input.skip_titles(|_| false)?;
        let count = input.number(
            Place::AnyLine,
            "the number of data sets",
            most.map_or(ANY, |most| 1..=most),
        )?;
        Ok(Self {
            count_line: input.line(),
            input,
            count,
            taken: 0,
            max,
            is_strict: most.is_some(),
        })
    }

    /// The next data set. After the last one, it checks that the input ends.
    #[inline(always)]
    pub fn next(&mut self) -> Result<Option<DataSet>> {
        let Self { input, count, count_line, taken, max, is_strict } = self;
        let explain = |error| suspect_count(error, *count_line);
        if taken == count {
            let last = format_args!("the data sets that the count ({count}) announces");
            return input.end(Place::AnyLine, last).map(|()| None).map_err(explain);
        }
        *taken += 1;
        let [label, lengths @ ..] = input
            .numbers([
                &format_args!("the label of data set {taken} of {count}"),
                &"the bottom row's length",
                &"the middle row's length",
                &"the top row's length",
            ])
            .map_err(explain)?;
        if *is_strict && label != *taken {
            return Err(input.refuse(format_args!(
                "the label of data set {taken} must be {taken}, not {label}"
            )));
        }
        let [bottom, middle, top] = lengths;
        if bottom > *max || middle > bottom || top > middle {
            return Err(refusal(input, lengths, *max));
        }
        Ok(Some(DataSet { label, lengths }))
    }
}

/// Adds a hint to an error on the line of the count. If a file has no count, its first label is
/// read as the count, and the rest of that line is then one number short.
#[cold]
fn suspect_count(error: Error, count_line: u64) -> Error {
    if error.kind() == Kind::Malformed && error.line() == Some(count_line) {
        return error.and("; the input must start with its count, the number of data sets");
    }
    error
}

#[cold]
fn refusal(input: &Reader<'_>, lengths: Lengths, max: u64) -> Error {
    match validate(&lengths) {
        Err(ChompError::Overhang { row, length, below }) => input.refuse(format_args!(
            "the {} row ({length}) is longer than the {} row ({below})",
            ROW_NAMES[row as usize - 1],
            ROW_NAMES[row as usize - 2],
        )),
        _ => input.refuse(LongRow { lengths, max }).caused_by(LongRow { lengths, max }),
    }
}

/// The error for a data set that is a valid position, but whose bottom row is longer than the
/// limit.
#[derive(Clone, Copy, Debug)]
pub struct LongRow {
    /// The position's rows.
    pub lengths: [u64; 3],
    max: u64,
}

impl fmt::Display for LongRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the bottom row ({}) is longer than the limit of {}", self.lengths[0], self.max)
    }
}

impl std::error::Error for LongRow {}
