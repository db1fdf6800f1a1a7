//! The built-in table, for other languages.

use super::analysis::outcome_word;
use super::{Analysis, Bite, Rows};
use crate::tables::{self, COLUMNS, Entry, ROWS};
use crate::text::{self, Writer};

const HEADER_TEMPLATE: &str = include_str!("export.h");
const HEADER_DATA_MARK: &str = "/* DATA */";

/// The analysis of every position, in lexicographic order, each with all three of its rows.
pub fn analyses() -> impl Iterator<Item = Analysis> {
    tables::entries().map(|entry| {
        let rows = Rows::new(&entry.rows()).expect("an entry is a position");
        Analysis::from_table(rows, Some(entry))
    })
}

fn column_in_row(bites: impl IntoIterator<Item = Bite>, row: u64) -> Option<u64> {
    bites.into_iter().find(|bite| bite.row() == row).map(Bite::column)
}

/// Writes a header, then a row for each position. Every field is one number or word, so that no
/// spreadsheet takes a bite for a date.
///
/// # Errors
/// If a write fails.
pub fn write_csv(output: &mut Writer<'_>) -> Result<(), text::Error> {
    writeln!(
        output,
        "bottom,middle,top,outcome,winning_column_row_1,winning_column_row_2,\
         winning_column_row_3,best_column,best_row,plies,grundy"
    )?;
    for analysis in analyses() {
        analysis.rows.lengths().try_for_each(|length| write!(output, "{length},"))?;
        write!(output, "{}", outcome_word(analysis.outcome))?;
        let wins = [1, 2, 3].map(|row| column_in_row(analysis.winning_bites.iter().copied(), row));
        let best = [Bite::column, Bite::row].map(|part| analysis.best_bite.map(part));
        let values = [analysis.plies, analysis.grundy];
        for field in wins.into_iter().chain(best).chain(values) {
            write!(output, ",{}", field.map(|number| number.to_string()).unwrap_or_default())?;
        }
        writeln!(output)?;
    }
    Ok(())
}

/// Writes a self-contained header for C99 and C++, with the winning bites.
///
/// # Errors
/// If a write fails.
pub fn write_c(output: &mut Writer<'_>) -> Result<(), text::Error> {
    const PER_LINE: usize = 24;
    let mut data = Vec::new();
    for row in 1..=ROWS {
        let pairs = (0..=COLUMNS).flat_map(|long| (0..=long).map(move |short| (long, short)));
        let column = |(long, short): (u64, u64)| {
            let longest = [[COLUMNS, long, short], [long, long, short], [long, short, short]];
            let entry = Entry::new(&longest[row as usize - 1]).ok();
            let column = entry.and_then(|entry| column_in_row(entry.winning_bites(), row));
            format!("{},", column.unwrap_or(0))
        };
        let columns: Vec<String> = pairs.map(column).collect();
        let lines: Vec<String> = columns.chunks(PER_LINE).map(<[String]>::concat).collect();
        data.push(format!("{{\n{}\n}}", lines.join("\n")));
    }
    output.write(HEADER_TEMPLATE.replace(HEADER_DATA_MARK, &data.join(",\n")).as_bytes())
}
