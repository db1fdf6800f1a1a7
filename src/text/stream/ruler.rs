//! Places the column numbers under a picture.

use std::ops::RangeInclusive;

/// A line of column numbers, in which each number starts under its column. A column is `step`
/// characters wide. If the numbers would not fit side by side, only the first and the multiples of
/// 5, 10 or 25 are shown.
///
/// ```
/// assert_eq!(presolved::internal::text::ruler(1..=4, 2), "1 2 3 4");
/// assert_eq!(presolved::internal::text::ruler(1..=12, 1), "1   5    10");
/// ```
#[must_use]
pub fn ruler(columns: RangeInclusive<u64>, step: u8) -> String {
    let mut ruler = String::new();
    for (column, indent) in labels(columns, step) {
        ruler += &" ".repeat(indent.saturating_sub(ruler.len()));
        ruler += &column.to_string();
    }
    ruler
}

/// The columns that get a number in the ruler, each with its offset in characters from the first
/// column.
pub fn labels(columns: RangeInclusive<u64>, step: u8) -> impl Iterator<Item = (u64, usize)> {
    /// No screen or picture is wider.
    const MOST_COLUMNS: usize = u16::MAX as usize;
    let digits = |number: u64| number.max(1).ilog10() as usize + 1;
    let (first, widest, step) = (*columns.start(), digits(*columns.end()), usize::from(step));
    let every = [1, 5, 10].into_iter().find(|every| every * step > widest).unwrap_or(25) as u64;
    let indented = columns.take(MOST_COLUMNS).map(move |it| (it, (it - first) as usize * step));
    indented.filter(move |&(it, indent)| it == first || it % every == 0 && indent > digits(first))
}
