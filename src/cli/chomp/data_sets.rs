//! The judge's input for Chomp: a count, then that many data sets `K p q r`.

use presolved::chomp::Error as ChompError;
use presolved::tables::{COLUMNS, Entry};

use crate::cli::input::{ANY, Input, Place};
use crate::cli::{Error, Result};

const ROW_NAMES: [&str; 3] = ["bottom", "middle", "top"];

pub struct DataSet {
    pub label: u64,
    /// `None` for `0 0 0`, which has no move.
    pub entry: Option<Entry>,
}

pub struct DataSets<'a> {
    pub input: &'a mut Input,
    pub count: u64,
    taken: u64,
}

impl<'a> DataSets<'a> {
    pub fn new(input: &'a mut Input) -> Result<Self> {
        let count = input.number(Place::AnyLine, "the number of data sets", ANY)?;
        Ok(Self { input, count, taken: 0 })
    }

    /// The next data set. After the last one, it checks that the input ends.
    #[inline(always)]
    pub fn next(&mut self) -> Result<Option<DataSet>> {
        let Self { input, count, taken } = self;
        if taken == count {
            let last = format_args!("the data sets that the count ({count}) announces");
            return input.end(Place::AnyLine, last).map(|()| None);
        }
        *taken += 1;
        let [label, lengths @ ..] = input.numbers([
            &format_args!("the label of data set {taken} of {count}"),
            &"the bottom row's length",
            &"the middle row's length",
            &"the top row's length",
        ])?;
        match Entry::new(&lengths) {
            Ok(entry) => Ok(Some(DataSet { label, entry: Some(entry) })),
            Err(ChompError::GameOver) => Ok(Some(DataSet { label, entry: None })),
            Err(error) => Err(refusal(input, lengths, error)),
        }
    }
}

#[cold]
fn refusal(input: &Input, [bottom, middle, top]: [u64; 3], error: ChompError) -> Error {
    match error {
        ChompError::Overhang { row, length, below } => input.refuse(format_args!(
            "the {} row ({length}) is longer than the {} row ({below})",
            ROW_NAMES[row as usize - 1],
            ROW_NAMES[row as usize - 2],
        )),
        _ => input.refuse(format_args!(
            "the bottom row ({bottom}) is longer than the judge format's {COLUMNS}; \
             `presolved chomp ask {bottom} {middle} {top}` solves it"
        )),
    }
}
