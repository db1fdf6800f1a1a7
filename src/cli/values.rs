//! The values that arguments take: SIZE, CELL, POSITION, bytes and seconds.

use std::num::IntErrorKind;
use std::path::PathBuf;
use std::time::Duration;

use presolved::Size;
use presolved::chomp::Position;
use presolved::tromino::Cell;

use super::quote::quote;

/// The error says what was expected.
type Parsed<T> = Result<T, String>;

const TIMES: [char; 3] = ['x', 'X', '×'];

pub fn looks_like_size(text: &str) -> bool {
    text.contains(TIMES)
}

/// `ROWSxCOLUMNS`.
pub fn size(text: &str) -> Parsed<Size> {
    let (rows, columns) = text.split_once(TIMES).ok_or("expected ROWSxCOLUMNS, as in 3x100")?;
    let size =
        Size::new(number(rows, "the number of rows")?, number(columns, "the number of columns")?);
    size.ok_or_else(|| "a board has at least one row and one column".into())
}

/// `ROW,COLUMN`.
pub fn cell(text: &str) -> Parsed<Cell> {
    let (row, column) = text.split_once(',').ok_or("expected ROW,COLUMN, as in 2,5")?;
    Cell::new(number(row, "a row")?, number(column, "a column")?).map_err(|error| error.to_string())
}

/// The row lengths of a SIZE, or row lengths as they were given.
pub fn row_lengths(arguments: &[String]) -> Parsed<Vec<u64>> {
    let text = arguments.join(" ");
    if looks_like_size(&text) {
        let bar = Position::rectangle(size(&text)?).map_err(|error| error.to_string())?;
        return Ok(bar.lengths().to_vec());
    }
    let words = text.split(|it: char| it == ',' || it.is_whitespace()).filter(|it| !it.is_empty());
    let lengths: Vec<u64> =
        words.map(|word| number(word, "a row's length")).collect::<Parsed<_>>()?;
    if lengths.is_empty() {
        return Err("expected a size, as in 3x7, or row lengths, as in 97 64 35".into());
    }
    Ok(lengths)
}

/// A number of bytes, with a unit or without.
pub fn bytes(text: &str) -> Parsed<u64> {
    let size = text
        .parse::<bytesize::ByteSize>()
        .ok()
        .filter(|_| text.starts_with(|it: char| it.is_ascii_digit()));
    size.map(|size| size.as_u64()).ok_or_else(|| "expected a size, as in 500MB or 2GiB".into())
}

pub fn seconds(text: &str) -> Parsed<Duration> {
    const DAY: f64 = 86_400.0;
    let seconds = text.parse().ok().filter(|seconds| (0.001..=DAY).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| format!("expected seconds, from 0.001 to {DAY}"))
}

/// A file for a picture. Standard output carries the command's answer, so `-` is no such file.
pub fn picture_file(path: PathBuf) -> Parsed<PathBuf> {
    if path.as_os_str() == "-" { Err("expected the name of a file".into()) } else { Ok(path) }
}

fn number(text: &str, what: &str) -> Parsed<u64> {
    text.trim().parse().map_err(|error: std::num::ParseIntError| {
        let found = quote(text.as_bytes());
        match error.kind() {
            IntErrorKind::PosOverflow => {
                format!("expected {what} up to {}, found {found}", u64::MAX)
            }
            _ => format!("expected {what}, a whole number, found {found}"),
        }
    })
}
