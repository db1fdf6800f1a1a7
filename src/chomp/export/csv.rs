//! Writes analyses as CSV.

use crate::chomp::analysis::outcome_word;
use crate::chomp::{Analysis, Bite};
use crate::text::digits::{put, put_number};
use crate::text::{self, Writer};

/// Every field is one number or word, so that no spreadsheet takes a bite for a date.
pub fn write(
    rows: u64,
    analyses: impl Iterator<Item = Analysis>,
    output: &mut Writer<'_>,
) -> text::Result {
    let numbered = |name: &str| String::from_iter((1..=rows).map(|row| format!("{name}_{row},")));
    let lengths = if rows == 3 { "bottom,middle,top,".into() } else { numbered("row") };
    writeln!(
        output,
        "{lengths}outcome,{}best_column,best_row,plies,grundy",
        numbered("winning_column_row")
    )?;
    for analysis in analyses {
        analysis.rows.lengths().try_for_each(|length| write_field(Some(length), b",", output))?;
        write!(output, "{},", outcome_word(analysis.outcome))?;
        let wins = (1..=rows).map(|row| column_in_row(analysis.winning_bites.iter().copied(), row));
        let best = [Bite::column, Bite::row].map(|part| analysis.best_bite.map(part));
        wins.chain(best)
            .chain([analysis.plies])
            .try_for_each(|it| write_field(it, b",", output))?;
        write_field(analysis.grundy, b"\n", output)?;
    }
    Ok(())
}

pub fn column_in_row(bites: impl IntoIterator<Item = Bite>, row: u64) -> Option<u64> {
    bites.into_iter().find(|bite| bite.row() == row).map(Bite::column)
}

fn write_field(number: Option<u64>, end: &[u8], output: &mut Writer<'_>) -> text::Result {
    // The end takes the place of the space after a number.
    output.write_with(|slot| {
        let at = number.map_or(0, |number| put_number(slot, 0, number) - 1);
        put(slot, at, end)
    })
}
