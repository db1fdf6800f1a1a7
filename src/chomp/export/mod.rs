//! The built-in table, for other languages.

use super::analysis::findings::outcome_word;
use super::{Analysis, Bite, Rows};
use crate::tables::{self, COLUMNS, Entry, ROWS};
use crate::text::{self, Writer};

/// Where a template takes the table.
const DATA_MARK: &str = "/* DATA */";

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
    let block =
        |columns: Vec<u64>| format!("{{\n{}\n}}", lines(&columns, 24, |it| format!("{it},")));
    let data = winning_columns().map(block).join(",\n");
    output.write(include_str!("chomp.h").replace(DATA_MARK, &data).as_bytes())
}

/// Writes a self-contained Python module, with the C header's table and lookup.
///
/// # Errors
/// If a write fails.
pub fn write_python(output: &mut Writer<'_>) -> Result<(), text::Error> {
    write_module(include_str!("chomp.py"), output)
}

/// Writes a self-contained JavaScript module, with the C header's table and lookup.
///
/// # Errors
/// If a write fails.
pub fn write_javascript(output: &mut Writer<'_>) -> Result<(), text::Error> {
    write_module(include_str!("chomp.mjs"), output)
}

fn write_module(template: &str, output: &mut Writer<'_>) -> text::Result {
    let data = lines(&winning_columns().concat(), 48, |it| format!("{it:02x}"));
    output.write(template.replace(DATA_MARK, &data).as_bytes())
}

/// The table of every export that is code. For each row and each pair of other lengths, it holds
/// the column of the winning bite when that row is at its longest, or 0.
fn winning_columns() -> [Vec<u64>; ROWS as usize] {
    std::array::from_fn(|row| {
        let pairs = (0..=COLUMNS).flat_map(|long| (0..=long).map(move |short| (long, short)));
        let column = |(long, short): (u64, u64)| {
            let longest = [[COLUMNS, long, short], [long, long, short], [long, short, short]];
            column_in_row(Entry::new(&longest[row]).ok()?.winning_bites(), row as u64 + 1)
        };
        pairs.map(|pair| column(pair).unwrap_or(0)).collect()
    })
}

fn lines(columns: &[u64], per_line: usize, spell: fn(&u64) -> String) -> String {
    let lines = columns.chunks(per_line).map(|line| line.iter().map(spell).collect::<String>());
    lines.collect::<Vec<_>>().join("\n")
}
