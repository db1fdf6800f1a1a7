//! `presolved chomp export`: the table, for other languages.

use presolved::chomp::Bite;
use presolved::tables::{self, COLUMNS, Entry, ROWS};

use super::analysis::Analysis;
use crate::cli::Result;
use crate::cli::output::Output;

/// It rises only if a field of the JSON changes its meaning or goes away.
const FORMAT_VERSION: u32 = 1;

const HEADER_TEMPLATE: &str = include_str!("export.h");
const HEADER_DATA_MARK: &str = "/* DATA */";

#[derive(clap::Args)]
pub struct Args {
    /// What to print
    #[arg(long, value_enum)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A header, then a row for each position
    Csv,
    /// The same facts, as one object under a format version
    Json,
    /// A self-contained header for C99 and C++, with the winning bites
    C,
}

impl Args {
    pub fn run(self, output: &mut Output<'_>) -> Result {
        match self.format {
            Format::Csv => write_csv(output),
            Format::Json => write_json(output),
            Format::C => write_header(output),
        }
    }
}

fn three_lengths(entry: Entry) -> [u64; 3] {
    let mut lengths = entry.lengths();
    std::array::from_fn(|_| lengths.next().unwrap_or(0))
}

fn column_in_row(bites: impl IntoIterator<Item = Bite>, row: u64) -> Option<u64> {
    bites.into_iter().find(|bite| bite.row() == row).map(Bite::column)
}

/// Every field is one number or word, so that no spreadsheet takes a bite for a date.
fn write_csv(output: &mut Output<'_>) -> Result {
    writeln!(
        output,
        "bottom,middle,top,outcome,winning_column_row_1,winning_column_row_2,\
         winning_column_row_3,best_column,best_row,plies,grundy"
    )?;
    for entry in tables::entries() {
        let ([bottom, middle, top], analysis) = (three_lengths(entry), Analysis::from_table(entry));
        write!(output, "{bottom},{middle},{top},{}", analysis.outcome_word())?;
        let wins = [1, 2, 3].map(|row| column_in_row(analysis.winning_bites.iter().copied(), row));
        let best = [Bite::column, Bite::row].map(|part| analysis.best_bite.map(part));
        let values = [analysis.plies, analysis.grundy].map(|value| value.map(u64::from));
        for field in wins.into_iter().chain(best).chain(values) {
            write!(output, ",{}", field.map(|number| number.to_string()).unwrap_or_default())?;
        }
        writeln!(output)?;
    }
    Ok(())
}

fn write_json(output: &mut Output<'_>) -> Result {
    write!(
        output,
        r#"{{"format_version":{FORMAT_VERSION},"rows":{ROWS},"columns":{COLUMNS},"positions":["#
    )?;
    for (index, entry) in tables::entries().enumerate() {
        output.write(if index == 0 { b"\n" } else { b",\n" })?;
        Analysis::from_table(entry).write_json(&three_lengths(entry), output)?;
    }
    writeln!(output, "\n]}}")
}

/// For each row and each pair of other lengths, the winning bite when that row is at its longest.
fn write_header(output: &mut Output<'_>) -> Result {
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
