//! Reads a position from each line of a file, or from the columns that its header names.

use crate::chomp::{Error, ParsePositionError, Rows};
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
}

/// Where a table has its positions.
#[derive(Debug)]
struct Header {
    /// `None` if only blanks part the cells.
    delimiter: Option<char>,
    width: usize,
    /// The column of each row's length, bottom row first.
    columns: Vec<usize>,
}

impl<'a> PositionLines<'a> {
    pub fn new(input: Reader<'a>) -> Self {
        Self { input, has_begun: false, header: None }
    }

    /// Whether reading the next line may have to wait for its writer.
    pub fn may_wait(&self) -> bool {
        self.input.may_wait_for_line()
    }

    pub fn read(&mut self) -> text::Result<Option<Located<Rows>>> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let line = if is_first { self.read_first_line()? } else { self.read_line()? };
        let Some(line) = line else { return Ok(None) };
        let rows = match &self.header {
            Some(header) => header.select(&line),
            None => line.parse(),
        };
        let rows = rows.map_err(|flaw| self.input.refuse(flaw))?;
        let copies = memory::check_available(ANSWER_BYTES_PER_ROW * rows.lengths().count());
        copies.map_err(|refused| self.input.refuse(Error::from(refused)))?;
        Ok(Some(self.input.locate(rows)))
    }

    /// The first line below any titles and the header.
    fn read_first_line(&mut self) -> text::Result<Option<String>> {
        self.input.prompt("Type a position a line, as in 3x7 or 97 64 35.");
        // To skip a row of the table would put every later answer beside the wrong position.
        let title = self.input.skip_titles(|line| {
            line.contains(value::is_digit) || has_several_cells(line) || Header::new(line).is_some()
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
        let words = |line: &str| value::words(line).count();
        if title.is_some_and(|title| words(&title) > 1 && words(&title) == words(&line)) {
            return Err(self.input.refuse(format_args!(
                "the title has a word for each number here, and so may name other columns than \
                 rows; take it out, or make it {HEADERS}"
            )));
        }
        Ok(Some(line))
    }

    /// The next line that is not blank. In a table, a quoted cell may run on over several.
    fn read_line(&mut self) -> text::Result<Option<String>> {
        let mut line = String::new();
        while self.input.append_line(&mut line, LONGEST_LINE)? {
            if self.header.as_ref().is_some_and(|header| header.ends_inside_quotes(&line)) {
                continue;
            }
            if value::words(&line).next().is_some() {
                return Ok(Some(line));
            }
            line.clear();
        }
        if line.is_empty() { Ok(None) } else { Err(self.input.refuse("a quote is never closed")) }
    }
}

impl Header {
    /// `None` unless the line names every row, once, in one of the ways that we take.
    fn new(line: &str) -> Option<Self> {
        let with_delimiter = |delimiter| {
            let names = Vec::from_iter(cells(line, delimiter).map(simplified));
            let named =
                names.iter().zip(0..).filter_map(|(name, column)| Some((row_named(name)?, column)));
            let mut named = Vec::from_iter(named);
            named.sort_unstable();
            let ((_, height), _) = *named.first()?;
            // A column with the next row's number may be that row, misspelt.
            let next = (named.len() + 1).to_string();
            let has_next = names.iter().any(|name| name.trim_matches(char::is_alphabetic) == next);
            let is_whole = height.map_or(!has_next, |height| height == named.len())
                && named.iter().zip(1..).all(|(&(row, _), number)| row == (number, height));
            let columns = named.into_iter().map(|(_, column)| column).collect();
            is_whole.then_some(Self { delimiter, width: names.len(), columns })
        };
        let delimiters = DELIMITERS.map(Some).into_iter().chain([None]);
        delimiters.filter(|_| line.contains(char::is_alphabetic)).find_map(with_delimiter)
    }

    fn select(&self, line: &str) -> Result<Rows, ParsePositionError> {
        let mut cells = cells(line, self.delimiter);
        let named: Vec<&str> = cells.by_ref().take(self.width).collect();
        let chosen = self.columns.iter().map(|&column| named.get(column).copied());
        let chosen = chosen.collect::<Option<Vec<_>>>().filter(|_| cells.all(is_empty));
        let chosen = chosen.ok_or(ParseError::new("the line's cells do not match the header's"))?;
        // A spreadsheet leaves the upper rows of a low position empty.
        let height = chosen.iter().rposition(|cell| !is_empty(cell)).map_or(1, |top| top + 1);
        Rows::from_words(|| chosen[..height].iter().copied(), "")
    }

    fn ends_inside_quotes(&self, line: &str) -> bool {
        let last = cells(line, self.delimiter).last().unwrap_or_default();
        last.starts_with('"') && last.matches('"').count() % 2 == 1
    }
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

/// A line's cells, with their quotes. A delimiter inside quotes parts nothing.
fn cells(line: &str, delimiter: Option<char>) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let parts = move |character: char| {
        is_quoted ^= character == '"';
        !is_quoted && delimiter.map_or(character.is_whitespace(), |it| it == character)
    };
    line.split(parts).filter(move |cell| delimiter.is_some() || !cell.is_empty())
}

fn has_several_cells(line: &str) -> bool {
    let filled = |delimiter| cells(line, Some(delimiter)).filter(|it| !is_empty(it)).count();
    DELIMITERS.into_iter().any(|delimiter| filled(delimiter) > 1)
}

fn is_empty(cell: &str) -> bool {
    value::words(cell).next().is_none()
}
