use std::collections::BTreeSet;

use fastrand::Rng;
use presolved::internal::tromino::review;
use presolved::tromino::{Format, check};

use super::damage::variants;
use super::{Tally, ruling};
use crate::oracle::judge::Ruling;
use crate::oracle::judge::tromino::{MOST_COLUMNS, MOST_ROWS, Test, rectangle};
use crate::oracle::tromino::{Cell, classic_piece};
use crate::support::Folder;

/// Pieces in a rectangle, none on another.
struct Packing {
    rows: u64,
    columns: u64,
    pieces: Vec<Vec<Cell>>,
}

impl Packing {
    /// Drops pieces at random, and keeps those that fit.
    fn random(random: &mut Rng) -> Self {
        let (rows, columns) = (random.u64(1..=MOST_ROWS), random.u64(1..=MOST_COLUMNS));
        let (mut free, mut pieces) = (BTreeSet::from_iter(rectangle(rows, columns)), Vec::new());
        for _ in 0..3 * rows * columns {
            let (top, left) = (random.u64(..rows), random.u64(..columns));
            let mut piece: Vec<Cell> =
                rectangle(2, 2).map(|it| (top + it.0, left + it.1)).collect();
            random.shuffle(&mut piece);
            piece.pop();
            if piece.iter().all(|cell| free.contains(cell)) {
                free.retain(|cell| !piece.contains(cell));
                pieces.push(piece);
            }
        }
        Self { rows, columns, pieces }
    }

    fn classic(side: u64, hole: Cell) -> Self {
        let cells = rectangle(side, side).filter(|&cell| cell != hole);
        let pieces: BTreeSet<_> = cells.map(|it| classic_piece((1, 1), side, hole, it)).collect();
        Self { rows: side, columns: side, pieces: pieces.into_iter().collect() }
    }

    /// The bare cells. Often a few are left out, so that the pieces fall just short of a tiling,
    /// in a region that may have none.
    fn holes(&self, random: &mut Rng) -> Vec<Cell> {
        let is_bare = |cell: &Cell| !self.pieces.iter().any(|piece| piece.contains(cell));
        let mut holes: Vec<Cell> = rectangle(self.rows, self.columns).filter(is_bare).collect();
        random.shuffle(&mut holes);
        holes.truncate(holes.len().saturating_sub(random.choice([0, 0, 0, 0, 1, 2, 3]).unwrap()));
        holes
    }

    fn by_rows(&self, between: &str, mut mark: impl FnMut(Cell) -> String) -> String {
        let line = |row| {
            let marks: Vec<String> = (1..=self.columns).map(|it| mark((row, it))).collect();
            marks.join(between) + "\n"
        };
        (1..=self.rows).map(line).collect()
    }

    fn as_cells(&self) -> String {
        self.pieces.iter().map(|piece| listed(piece) + "\n").collect()
    }

    /// The checker stores numbers below the area in one way, and larger ones in another.
    fn as_grid(&self, random: &mut Rng) -> String {
        let step = random.choice([1, 5, 1 << 40]).unwrap();
        self.by_rows(" ", |cell| match self.pieces.iter().position(|it| it.contains(&cell)) {
            Some(index) => (1 + step * index as u64).to_string(),
            None => random.i8(-1..=0).to_string(),
        })
    }
}

fn listed(cells: &[Cell]) -> String {
    cells.iter().map(|(row, column)| format!("{row} {column}")).collect::<Vec<_>>().join(" ")
}

/// Holds `check` and `review` to the oracle in each format. `case` gives an input, and a try at it.
fn agree_on(case: impl Fn(&mut Rng) -> (String, Packing)) {
    let (mut random, mut tallies) = (Rng::with_seed(2), <[Tally; 2]>::default());
    for _ in 0..150 {
        let (input, packing) = case(&mut random);
        let test = Test::parse(input.as_bytes());
        let formats = [
            (Format::Cells, packing.as_cells(), Test::judge_cells as fn(&Test, &[u8]) -> Ruling),
            (Format::Grid, packing.as_grid(&mut random), Test::judge_grid),
        ];
        for ((format, written, judge), tally) in formats.into_iter().zip(&mut tallies) {
            for output in variants(&input, &written, &mut random) {
                let expected = test.as_ref().map_or(Ruling::BadTest, |test| judge(test, &output));
                let checked = ruling(&input, &output, |input, output| check(input, output, format));
                let reviewed = ruling(&input, &output, |input, output| {
                    review(input, output, format).map(|review| review.verdict().clone())
                });
                tally.agree(&input, &output, checked, expected);
                tally.agree(&input, &output, reviewed, expected);
            }
        }
    }
    tallies.iter().for_each(Tally::assert_plenty_of_each);
}

#[test]
fn the_checker_agrees_with_the_oracle_on_the_judges_input() {
    agree_on(|random| {
        let order = random.u8(..=3);
        let side = 1 << order;
        let (row, column) = (random.u64(1..=side), random.u64(1..=side));
        // The input's hole may be off the board, or not where the output has it.
        let given = if random.u8(..4) == 0 { random.u64(..=side + 1) } else { row };
        (format!("{order}\n{given} {column}\n"), Packing::classic(side, (row, column)))
    });
}

#[test]
fn the_checker_agrees_with_the_oracle_on_a_size_and_holes() {
    agree_on(|random| {
        let packing = Packing::random(random);
        let holes = listed(&packing.holes(random));
        (format!("{}x{}\n{holes}\n", packing.rows, packing.columns), packing)
    });
}

#[test]
fn the_checker_agrees_with_the_oracle_on_drawings() {
    agree_on(|random| {
        loop {
            let packing = Packing::random(random);
            let (holes, gap) = (packing.holes(random), random.choice([".", ".", " "]).unwrap());
            let drawing =
                packing.by_rows("", |cell| if holes.contains(&cell) { gap } else { "#" }.into());
            if Test::parse(drawing.as_bytes()).is_some() {
                return (drawing, packing);
            }
        }
    });
}

#[test]
fn an_area_that_is_no_multiple_of_three_is_the_tests_fault() {
    for (input, output) in [("##.#\n#..#", ""), ("2x3 1 1 1 2", "1 3 2 2 2 3")] {
        let folder = Folder::new().with("in", input).with("feedback/other", "");
        for (arguments, code) in [
            ("in -", 2),
            ("in - --svg out.svg", 2),
            ("--protocol testlib in -", 3),
            ("--protocol kattis in ans feedback", 2),
        ] {
            folder.run(&format!("tromino check {arguments}"), output).says(code, "cannot be tiled");
        }
    }
}
