//! `presolved chomp`: the judge format, by lookup alone.

use presolved::tables::Entry;

use super::data_sets::DataSets;
use crate::cli::Result;
use crate::cli::digits::put_number;
use crate::cli::input::Input;
use crate::cli::output::{Output, put};

pub fn run(input: &mut Input, output: &mut Output<'_>) -> Result {
    input.prompt(
        "Type the number of data sets, then for each a label and three row lengths, \
         as in `1 97 64 35`.",
    );
    let mut data_sets = DataSets::new(input)?;
    while let Some(data_set) = data_sets.next()? {
        let bite = data_set.entry.and_then(Entry::official_bite);
        output.write_with(|slot| {
            let at = put_number(slot, 0, data_set.label);
            let Some(bite) = bite else { return put(slot, at, b"L\n") };
            let at = put(slot, at, b"W ");
            let at = put_number(slot, at, bite.column());
            put(slot, at, &[b'0' + bite.row() as u8, b'\n'])
        })?;
        // Whoever writes the next data set may be waiting for this answer.
        if data_sets.input.may_wait() {
            output.flush()?;
        }
    }
    Ok(())
}
