use std::collections::{BTreeMap, BTreeSet};

use super::super::tromino::{Cell, count_tilings, covers_exactly, drawn_cells};
use super::{Ruling, lines, number, numbers, words};

/// The largest rectangle whose tilings are quick to count.
pub const MOST_ROWS: u64 = 10;
pub const MOST_COLUMNS: u64 = 8;

pub struct Test {
    rows: u64,
    columns: u64,
    cells: BTreeSet<Cell>,
    has_tiling: bool,
}

impl Test {
    /// Reads M and a hole, a size and any holes, or a drawing with no spacing, if the rectangle is
    /// small.
    pub fn parse(input: &[u8]) -> Option<Self> {
        if input.iter().all(|byte| b"#. \n".contains(byte)) {
            return Self::drawn(str::from_utf8(input).ok()?);
        }
        let words = words(input);
        let (first, holes) = words.split_first()?;
        let holes = numbers(holes)?;
        match first.split_once('x') {
            Some((rows, columns)) => Self::holed(number(rows)?, number(columns)?, &holes),
            None => {
                let side = 2_u64.checked_pow(number(first)?).filter(|_| holes.len() == 2)?;
                Self::holed(side, side, &holes)
            }
        }
    }

    fn drawn(drawing: &str) -> Option<Self> {
        let rows = drawing.trim_end().lines().map(str::trim_end);
        let rows: Vec<&str> = rows.skip_while(|row| row.is_empty()).collect();
        let columns = rows.iter().map(|row| row.len()).max()?;
        let cells = drawn_cells(&rows.join("\n"));
        let is_indented = rows.iter().all(|row| row.is_empty() || row.starts_with(' '));
        let is_close = rows.iter().any(|row| row.split(' ').any(|marks| marks.len() > 1))
            && rows.windows(2).any(|pair| !pair.contains(&""));
        (is_close && !is_indented).then_some(())?;
        let test = Self::new(rows.len() as u64, columns as u64, |cell| cells.contains(&cell))?;
        // A drawing with no cell is at fault too.
        Some(Self { has_tiling: test.has_tiling && !cells.is_empty(), ..test })
    }

    fn holed(rows: u64, columns: u64, holes: &[u64]) -> Option<Self> {
        let (holes, []) = holes.as_chunks() else { return None };
        let is_on_board =
            |[row, column]: &[u64; 2]| (1..=rows).contains(row) && (1..=columns).contains(column);
        holes.iter().all(is_on_board).then_some(())?;
        Self::new(rows, columns, |cell| !holes.contains(&cell.into()))
    }

    fn new(rows: u64, columns: u64, is_to_cover: impl Fn(Cell) -> bool) -> Option<Self> {
        ((1..=MOST_ROWS).contains(&rows) && (1..=MOST_COLUMNS).contains(&columns)).then(|| {
            let cells: BTreeSet<Cell> =
                rectangle(rows, columns).filter(|&it| is_to_cover(it)).collect();
            let has_tiling = cells.len().is_multiple_of(3) && count_tilings(&cells) > 0;
            Self { rows, columns, cells, has_tiling }
        })
    }

    /// Judges a line of three cells for each piece.
    pub fn judge_cells(&self, output: &[u8]) -> Ruling {
        let piece = |line: &Vec<String>| match numbers(line)?[..] {
            [a, b, c, d, e, f] => Some([(a, b), (c, d), (e, f)]),
            _ => None,
        };
        self.judge(lines(output).iter().map(piece).collect())
    }

    /// Judges a line of pieces' numbers for each row.
    pub fn judge_grid(&self, output: &[u8]) -> Ruling {
        self.judge(self.numbered_pieces(&lines(output)))
    }

    fn numbered_pieces(&self, grid: &[Vec<String>]) -> Option<Vec<[Cell; 3]>> {
        let is_whole = |row: &Vec<String>| row.len() as u64 == self.columns;
        (grid.len() as u64 == self.rows && grid.iter().all(is_whole)).then_some(())?;
        let mut pieces = BTreeMap::<i64, Vec<Cell>>::new();
        for (cell, word) in rectangle(self.rows, self.columns).zip(grid.iter().flatten()) {
            match number(word)? {
                ..-1 => return None,
                -1 | 0 => {}
                piece => pieces.entry(piece).or_default().push(cell),
            }
        }
        pieces.into_values().map(|cells| cells.try_into().ok()).collect()
    }

    /// `pieces` is `None` for an output that cannot be read.
    fn judge(&self, pieces: Option<Vec<[Cell; 3]>>) -> Ruling {
        let is_tiling = pieces.is_some_and(|it| covers_exactly(&self.cells, it.into_iter()));
        if self.has_tiling { Ruling::accepted_if(is_tiling) } else { Ruling::BadTest }
    }
}

/// The cells of a rectangle, in row-major order.
pub fn rectangle(rows: u64, columns: u64) -> impl Iterator<Item = Cell> {
    (1..=rows).flat_map(move |row| (1..=columns).map(move |column| (row, column)))
}
