//! Reads a position from each line of a file, or from the columns that its header names.

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::chomp::{Error, ParsePositionError, Position, Rows};
use crate::memory;
use crate::text::{self, Located, ParseError, Reader, value};

/// The bytes in a line: enough for the tallest position.
const LONGEST_LINE: usize = 32 << 20;
/// A line may hold a million rows. Answering it takes a few copies of them, which cannot fail gently.
const ANSWER_BYTES_PER_ROW: usize = 64;
/// What a spreadsheet puts between its cells.
const DELIMITERS: [char; 3] = [',', ';', '\t'];

const HEADERS: &str = "a header that names the rows as bottom,middle,top or p,q,r or row_1,row_2,…";

#[derive(Debug)]
pub struct PositionLines<'a> {
    input: Reader<'a>,
    has_begun: bool,
    header: Option<Header>,
    /// How many brackets the lines so far have left open.
    depth: usize,
}

/// Where a table has its positions.
#[derive(Debug)]
struct Header {
    csv: Box<csv_core::Reader>,
    /// A space stands for any run of blanks.
    delimiter: char,
    width: usize,
    /// The column of each row's length, bottom row first.
    columns: Vec<usize>,
}

impl<'a> PositionLines<'a> {
    pub fn new(input: Reader<'a>) -> Self {
        Self { input, has_begun: false, header: None, depth: 0 }
    }

    /// Whether reading the next line may have to wait for its writer.
    pub fn may_wait(&self) -> bool {
        self.input.may_wait_for_line()
    }

    pub fn locate<T>(&self, line: u64, what: T) -> Located<T> {
        Located { line, ..self.input.locate(what) }
    }

    /// The next position, after the number of its line.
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

    /// The first line below any titles and the header.
    fn read_first_line(&mut self) -> text::Result<Option<String>> {
        self.input.prompt("Type a position a line, as in 3x7 or 97 64 35.");
        // To skip a row of the table would put every later answer beside the wrong position.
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
        // A column's name may have several words, and pandas prints a blank for that of its index.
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

    /// The next line that has a word. Inside a list that spans lines, a position needs its own
    /// brackets, since otherwise the line may be only a piece of one.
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
    /// `None` unless the line names every row, once, in one of the ways that we take.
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
            // A column with the next row's number may be that row, misspelt.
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

    /// Reads the record that starts with a line. A quoted cell may run on over more lines, but a
    /// stray quote looks the same, so the cell must not swallow a line that is itself a row.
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
        // Either the first line or the last may be a row: that of the cell's own record.
        let mut ends = text.lines().take(1).chain(text[start..].lines());
        if start > 0 && (text[..start].lines().skip(1).any(is_row) || ends.all(is_row)) {
            return Err(input.refuse_line(first_line, STRAY));
        }
        self.select(&cells).map_err(|flaw| input.refuse(flaw))
    }

    fn select(&self, cells: &[impl AsRef<str>]) -> Result<Rows, ParsePositionError> {
        let has_extra = cells.iter().skip(self.width).any(|it| !is_empty(it.as_ref()));
        let chosen = self.columns.iter().map(|&column| cells.get(column).map(AsRef::as_ref));
        let chosen = chosen.collect::<Option<Vec<_>>>().filter(|_| !has_extra);
        let chosen = chosen.ok_or(ParseError::new("the line's cells do not match the header's"))?;
        // A spreadsheet leaves the upper rows of a low position empty.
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
        // Cells past the tallest position run together, which bounds the memory.
        cells.extend((last as u64 <= 2 * Position::MOST_ROWS).then(String::new));
    }
}

/// The line as CSV has it: one space for a run of blanks that separates cells, and none before a quote.
fn spaced(line: &str, delimiter: char) -> String {
    let joined = || Vec::from_iter(line.split_whitespace()).join(" ") + "\n";
    if delimiter == ' ' { joined() } else { line.replace(" \"", "\"") }
}

/// The row that a column's name stands for, from 1, and how many rows such a table has, if the name
/// tells. `s` is there so that `p,q,r,s` is refused, and does not lose its fourth row.
fn row_named(name: &str) -> Option<(usize, Option<usize>)> {
    match name {
        "bottom" | "p" => Some((1, Some(3))),
        "middle" | "q" => Some((2, Some(3))),
        "top" | "r" => Some((3, Some(3))),
        "s" => Some((4, Some(3))),
        name => Some((name.strip_prefix("row")?.parse().ok()?, None)),
    }
}

/// A column's name, less its letter case and all but its letters and digits.
fn simplified(name: &str) -> String {
    name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_empty(cell: &str) -> bool {
    cell.chars().all(value::is_separator)
}
