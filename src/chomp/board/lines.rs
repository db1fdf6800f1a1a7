//! Reads one position from each line of a file. If the file is a table with a header, such as a CSV
//! file, the row lengths come from the columns that the header names.

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::chomp::{Error, ParsePositionError, Position, Rows};
use crate::memory;
use crate::text::{self, Located, ParseError, Reader, value};

/// The most bytes that a line may have. This is enough for the tallest position.
const LONGEST_LINE: usize = 32 << 20;
/// The memory that must be available for each row of a position. A line may hold a million rows,
/// and answering it makes a few copies of them, which abort the program if an allocation fails. So
/// we check beforehand.
const ANSWER_BYTES_PER_ROW: usize = 64;
/// What a spreadsheet puts between its cells.
const DELIMITERS: [char; 3] = [',', ';', '\t'];

const HEADERS: &str = "a header that names the rows as bottom,middle,top or p,q,r or row_1,row_2,…";

#[derive(Debug)]
pub struct PositionLines<'a> {
    input: Reader<'a>,
    has_begun: bool,
    header: Option<Header>,
    /// The number of brackets that earlier lines have opened and not yet closed.
    depth: usize,
}

/// What a table's header line says about the layout of the lines below it.
#[derive(Debug)]
struct Header {
    csv: Box<csv_core::Reader>,
    /// The character between cells. A space here means any run of whitespace.
    delimiter: char,
    /// The number of cells in the header line.
    width: usize,
    /// For each row of a position, bottom row first, the index of the table column that holds its
    /// length.
    columns: Vec<usize>,
}

impl<'a> PositionLines<'a> {
    pub fn new(input: Reader<'a>) -> Self {
        Self { input, has_begun: false, header: None, depth: 0 }
    }

    /// Whether reading the next line may block until more input is written.
    pub fn may_wait(&self) -> bool {
        self.input.may_wait_for_line()
    }

    pub fn locate<T>(&self, line: u64, what: T) -> Located<T> {
        Located { line, ..self.input.locate(what) }
    }

    /// Returns the next line number and position, or `None` at the end of the input.
    pub fn read(&mut self) -> text::Result<Option<(u64, Rows)>> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let line = if is_first { self.read_first_line()? } else { self.read_line()? };
        let Some(line) = line else { return Ok(None) };
        let rows = match &mut self.header {
            Some(header) => header.read_record(line, &mut self.input)?,
            None => line.parse().map_err(|flaw| self.input.refuse(flaw))?,
        };
        let copies = memory::check_available(ANSWER_BYTES_PER_ROW * rows.lengths().count());
        copies.map_err(|refused| self.input.refuse(Error::from(refused)))?;
        Ok(Some((self.input.line(), rows)))
    }

    /// Skips any titles (lines of plain text above the data), reads the header if there is one, and
    /// returns the first line of data.
    fn read_first_line(&mut self) -> text::Result<Option<String>> {
        self.input.prompt("Type a position a line, as in 3x7 or 97 64 35.");
        // A line that might be data must not be skipped as a title. That would pair every later
        // answer with the wrong position.
        let title = self.input.skip_titles(|line| {
            let has_cells = line.trim_matches(value::is_separator).contains(DELIMITERS);
            line.contains(value::is_digit) || has_cells || Header::new(line).is_some()
        })?;
        let Some(line) = self.read_line()? else {
            let refusal = "expected a position below the title, found the end of the input";
            return if title.is_some() { Err(self.input.refuse(refusal)) } else { Ok(None) };
        };
        self.header = Header::new(&line);
        if self.header.is_some() {
            return self.read_line();
        }
        if text::starts_with_letter(&line) {
            return Err(self.input.refuse_text(&line, format_args!("a position, or {HEADERS}")));
        }
        // The title may really be a header whose names we do not know, so we compare its words with
        // the numbers below it. A column's name may have several words, and pandas prints a blank
        // as the name of its index column.
        let names = title.map_or(0, |it| value::words(&it).count() + it.starts_with(' ') as usize);
        let numbers = if line.contains(value::is_times) { 1 } else { value::words(&line).count() };
        if numbers > 1 && (names == numbers || names > numbers && !line.contains(DELIMITERS)) {
            return Err(self.input.refuse(format_args!(
                "the title has a word for each number here, and so may name other columns than \
                 rows; take it out, or make it {HEADERS}"
            )));
        }
        Ok(Some(line))
    }

    /// Returns the next line that has more than separators on it. Inside a list that spans several
    /// lines, each position must have its own brackets, since otherwise a line might be only part
    /// of a position.
    fn read_line(&mut self) -> text::Result<Option<String>> {
        const PIECE: &str = "this line is a piece of a longer list; put each position on one line";
        let mut line = String::new();
        while is_empty(&line) {
            line.clear();
            if !self.input.append_line(&mut line, LONGEST_LINE)? {
                return Ok(None);
            }
            let [opens, closes] =
                [b"[(", b"])"].map(|it| line.bytes().filter(|byte| it.contains(byte)).count());
            let is_whole = opens.min(closes) > 0 || opens + closes + self.depth == 0;
            if self.header.is_none() && !is_whole && !is_empty(&line) {
                return Err(self.input.refuse(PIECE));
            }
            self.depth = (self.depth + opens).saturating_sub(closes);
        }
        Ok(Some(line))
    }
}

impl Header {
    /// Parses a header line. Returns `None` unless the line names each row of a position exactly
    /// once, in one of the naming schemes of `row_named`.
    fn new(line: &str) -> Option<Self> {
        let with_delimiter = |delimiter| {
            let mut csv = Box::new(ReaderBuilder::new().delimiter(delimiter as u8).build());
            let mut names = vec![String::new()];
            parse(&mut csv, &spaced(line, delimiter), &mut names);
            csv.reset();
            let names = Vec::from_iter(names.iter().map(|it| simplified(it)));
            let row = |(name, column): (&String, usize)| Some((row_named(name)?, column));
            let mut named = Vec::from_iter(names.iter().zip(0..).filter_map(row));
            named.sort_unstable();
            let ((_, height), _) = *named.first()?;
            // A column whose name has the next row's number, such as `rwo_4` after `row_3`, may be
            // that row misspelt. We reject such a header, so as not to drop the row.
            let next = (named.len() + 1).to_string();
            let has_next = names.iter().any(|name| name.trim_matches(char::is_alphabetic) == next);
            let is_whole = height.map_or(!has_next, |height| height == named.len())
                && named.iter().zip(1..).all(|(&(row, _), number)| row == (number, height));
            let columns = named.into_iter().map(|(_, column)| column).collect();
            is_whole.then_some(Self { csv, delimiter, width: names.len(), columns })
        };
        let delimiters = DELIMITERS.into_iter().chain([' ']);
        delimiters.filter(|_| line.contains(char::is_alphabetic)).find_map(with_delimiter)
    }

    /// Reads the CSV record whose first line is `text`. A quoted cell may continue over more lines.
    /// A stray quote looks the same, however, so the record is rejected if the cell would swallow a
    /// line that is itself a valid row of the table.
    fn read_record(&mut self, mut text: String, input: &mut Reader<'_>) -> text::Result<Rows> {
        const STRAY: &str = "the quote that opens here would swallow a row below; close it";
        let (first_line, mut start, mut cells) = (input.line(), 0, vec![String::new()]);
        while !parse(&mut self.csv, &spaced(&text[start..], self.delimiter), &mut cells) {
            start = text.len();
            if !input.append_line(&mut text, LONGEST_LINE)? {
                return Err(input.refuse_line(first_line, "a quote is never closed"));
            }
        }
        let is_row = |line| {
            let line = spaced(line, self.delimiter);
            self.select(&Vec::from_iter(line.split(self.delimiter).take(self.width))).is_ok()
        };
        // The record's own numbers are on its first or its last line, so one of those two may look
        // like a row of the table, but not both.
        let mut ends = text.lines().take(1).chain(text[start..].lines());
        if start > 0 && (text[..start].lines().skip(1).any(is_row) || ends.all(is_row)) {
            return Err(input.refuse_line(first_line, STRAY));
        }
        self.select(&cells).map_err(|flaw| input.refuse(flaw))
    }

    /// Picks the row lengths out of a record's cells.
    fn select(&self, cells: &[impl AsRef<str>]) -> Result<Rows, ParsePositionError> {
        let has_extra = cells.iter().skip(self.width).any(|it| !is_empty(it.as_ref()));
        let chosen = self.columns.iter().map(|&column| cells.get(column).map(AsRef::as_ref));
        let chosen = chosen.collect::<Option<Vec<_>>>().filter(|_| !has_extra);
        let chosen = chosen.ok_or(ParseError::new("the line's cells do not match the header's"))?;
        // In a spreadsheet, a position with fewer rows than the header has empty cells for its
        // upper rows.
        let height = chosen.iter().rposition(|cell| !is_empty(cell)).map_or(1, |top| top + 1);
        Rows::from_words(|| chosen[..height].iter().copied(), "")
    }
}

/// Adds a line to the cells of a record, and returns whether that completes the record.
fn parse(csv: &mut csv_core::Reader, line: &str, cells: &mut Vec<String>) -> bool {
    let (mut unread, mut bytes) = (line.as_bytes(), vec![0; line.len()]);
    loop {
        let (result, read, written) = csv.read_field(unread, &mut bytes);
        let last = cells.len() - 1;
        cells[last] += &String::from_utf8_lossy(&bytes[..written]);
        unread = &unread[read..];
        if result != (ReadFieldResult::Field { record_end: false }) {
            return result != ReadFieldResult::InputEmpty;
        }
        // Beyond twice as many cells as the tallest position has rows, the rest are appended to the
        // last cell. This bounds the memory that a line can take.
        cells.extend((last as u64 <= 2 * Position::MOST_ROWS).then(String::new));
    }
}

/// Prepares a line for the CSV parser. If whitespace separates the cells, each run of it becomes
/// one space. Otherwise a space before a quote is removed.
fn spaced(line: &str, delimiter: char) -> String {
    let joined = || Vec::from_iter(line.split_whitespace()).join(" ") + "\n";
    if delimiter == ' ' { joined() } else { line.replace(" \"", "\"") }
}

/// Returns the row that a column's name refers to, counted from 1. If the naming scheme implies a
/// number of rows, that is returned too. `s` is recognised so that the header `p,q,r,s` is
/// rejected, and not read as three rows with the fourth ignored.
fn row_named(name: &str) -> Option<(usize, Option<usize>)> {
    match name {
        "bottom" | "p" => Some((1, Some(3))),
        "middle" | "q" => Some((2, Some(3))),
        "top" | "r" => Some((3, Some(3))),
        "s" => Some((4, Some(3))),
        name => Some((name.strip_prefix("row")?.parse().ok()?, None)),
    }
}

/// Converts a column's name to lower case, and drops everything but its letters and digits.
fn simplified(name: &str) -> String {
    name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_empty(cell: &str) -> bool {
    cell.chars().all(value::is_separator)
}
