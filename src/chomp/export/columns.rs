//! An analysis as a row of numbers, for the CSV export and for arrays.

use crate::chomp::{Analysis, Bite};

impl Analysis {
    /// The name of each number that [`columns`](Self::columns) gives, on a board of so many rows.
    #[must_use]
    pub fn column_names(rows: usize) -> Vec<String> {
        let numbered = |name: &'static str| (1..=rows).map(move |row| format!("{name}_{row}"));
        let lengths = match rows {
            3 => ["bottom", "middle", "top"].map(String::from).into(),
            _ => Vec::from_iter(numbered("row")),
        };
        let values = ["best_column", "best_row", "plies", "grundy"].map(String::from);
        lengths.into_iter().chain(numbered("winning_column_row")).chain(values).collect()
    }

    /// Replaces the contents of `numbers` by the rows' lengths, the column of each row's winning
    /// bite, the best bite's column and row, the plies (the number of bites left with best play)
    /// and the Grundy value. A missing bite or an unknown value is written as 0.
    #[inline]
    pub fn columns(&self, numbers: &mut Vec<u64>) {
        numbers.clear();
        numbers.extend(self.rows.lengths());
        let rows = numbers.len();
        numbers.resize(2 * rows, 0);
        for bite in &self.winning_bites {
            if let Some(number) = numbers[rows..].get_mut(bite.row() as usize - 1) {
                *number = bite.column();
            }
        }
        let [column, row] = [Bite::column, Bite::row].map(|part| self.best_bite.map_or(0, part));
        numbers.extend([column, row, self.plies.unwrap_or(0), self.grundy.unwrap_or(0)]);
    }
}
