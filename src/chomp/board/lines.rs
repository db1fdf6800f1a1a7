//! Reads a position from each line of a file.

use crate::chomp::Rows;
use crate::text::{self, Located, MOST_TITLES, Reader, value};

/// The bytes in a line: enough for the tallest position.
const LONGEST_LINE: usize = 32 << 20;

#[derive(Debug)]
pub struct PositionLines<'a> {
    input: Reader<'a>,
    has_begun: bool,
}

impl<'a> PositionLines<'a> {
    pub fn new(input: Reader<'a>) -> Self {
        Self { input, has_begun: false }
    }

    /// Whether reading the next line may have to wait for its writer.
    pub fn may_wait(&self) -> bool {
        self.input.may_wait_for_line()
    }

    pub fn read(&mut self) -> Result<Option<Located<Rows>>, text::Error> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let line = if is_first { self.read_first_line()? } else { self.read_line()? };
        let Some(text) = line else { return Ok(None) };
        let rows: Rows = text.parse().map_err(|flaw| self.input.refuse(flaw))?;
        if let Some(doubt) = Rows::doubt(&text) {
            self.input.note_doubt(format_args!("{} rows", rows.lengths().count()), doubt);
        }
        Ok(Some(self.input.locate(rows)))
    }

    /// The first line below any titles.
    fn read_first_line(&mut self) -> Result<Option<String>, text::Error> {
        self.input.prompt("Type a position a line, as in 3x7 or 97 64 35.");
        let (mut line, mut is_below_header) = (self.read_line()?, false);
        for _ in 0..MOST_TITLES {
            let Some(title) =
                line.take_if(|it| is_title(it, is_below_header) && !self.input.is_typed)
            else {
                break;
            };
            is_below_header = cells(&title).count() > 1;
            let title = self.input.note_title(&title);
            let refusal = self.input.refuse_lone_title(title);
            line = Some(self.read_line()?.ok_or(refusal)?);
        }
        Ok(line)
    }

    /// The next line that is not blank.
    fn read_line(&mut self) -> Result<Option<String>, text::Error> {
        let mut text = String::new();
        loop {
            match self.input.character()? {
                None | Some('\n') if value::words(&text).next().is_some() => return Ok(Some(text)),
                None => return Ok(None),
                Some('\n') => text.clear(),
                Some(_) if text.len() > LONGEST_LINE => {
                    let expected =
                        format_args!("expected a position in at most {LONGEST_LINE} bytes");
                    return Err(self.input.refuse(expected));
                }
                Some(character) if text.try_reserve(character.len_utf8()).is_err() => {
                    return Err(self.input.refuse("the system refused the memory for this line"));
                }
                Some(character) => text.push(character),
            }
        }
    }
}

/// Whether a line starts with a letter and is no row of the table, as `n/a,4,2` is. To skip such a
/// row would put every later answer beside the wrong one.
fn is_title(line: &str, is_below_header: bool) -> bool {
    const MISSING_VALUES: [&str; 5] = ["n/a", "na", "nan", "none", "null"];
    let is_missing = |word: &str| MISSING_VALUES.iter().any(|it| word.eq_ignore_ascii_case(it));
    let is_value = |word: &str| is_missing(word) || value::number(word, "a cell").is_ok();
    let mut words = value::words(line);
    let first = words.next().unwrap_or_default();
    // `Test 1` is a title, and `x,1` and `x 4 2` are not.
    let is_row = words.all(is_value)
        && (is_missing(first)
            || is_below_header
            || cells(line).count() > 1
            || value::words(line).count() > 2);
    first.starts_with(char::is_alphabetic) && !is_row
}

/// A spreadsheet's cells that are not empty.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ';', '\t']).filter(|cell| value::words(cell).next().is_some())
}
