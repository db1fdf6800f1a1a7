//! `presolved chomp check`: judges a solution's output against the table.

use presolved::chomp::Bite;
use presolved::tables::Entry;

use super::analysis::spell;
use super::data_sets::{DataSet, DataSets};
use crate::cli::Result;
use crate::cli::error::Kind;
use crate::cli::input::{ANY, Input, Place};
use crate::cli::verdict::Verdict;

pub fn run(input: &mut Input, answers: &mut Input) -> Verdict {
    let mut data_sets = DataSets::new(input)?;
    let mut verdict = Ok(());
    // The input is read to its end even after a rejection, since its own faults come first.
    while let Some(data_set) = data_sets.next()? {
        verdict = verdict.and_then(|()| check_line(&data_set, answers));
    }
    verdict?;
    answers.end(Place::AnyLine, "the last answer")?;
    Ok(format!("{0} of {0} answers are right", data_sets.count))
}

fn check_line(&DataSet { label, entry }: &DataSet, answers: &mut Input) -> Result {
    let given = answers.number(Place::AnyLine, format_args!("the label {label}"), ANY)?;
    if given != label {
        return Err(
            answers.locate(Kind::No, format_args!("expected the label {label}, found {given}"))
        );
    }
    let fault = if answers.choice(Place::ThisLine, "W or L", &[("W", true), ("L", false)])? {
        let column = answers.number(Place::ThisLine, "the bite's column", ANY)?;
        let row = answers.number(Place::ThisLine, "the bite's row", ANY)?;
        fault_of_bite(entry, column, row)
    } else {
        entry.and_then(|entry| {
            let bite = entry.official_bite()?;
            Some(format!("{} is not losing: {bite} wins", spell(entry.lengths())))
        })
    };
    answers.end(Place::ThisLine, "the answer")?;
    fault.map_or(Ok(()), |fault| Err(answers.locate(Kind::No, fault)))
}

fn fault_of_bite(entry: Option<Entry>, column: u64, row: u64) -> Option<String> {
    let Some(entry) = entry else { return Some("0 0 0 has no bite, so its answer is L".into()) };
    match Bite::new(column, row).and_then(|bite| Ok((bite, entry.after(bite)?))) {
        Err(illegal) => {
            Some(format!("the bite on {} is illegal: {illegal}", spell(entry.lengths())))
        }
        Ok((bite, left)) => left.official_bite().map(|reply| {
            let (before, left) = (spell(entry.lengths()), spell(left.lengths()));
            format!(
                "{bite} does not win {before}: it leaves {left}, and the reply {reply} beats it"
            )
        }),
    }
}
