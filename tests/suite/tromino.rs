//! Tilings against an independent validator and exhaustive search.

mod drawings;
mod induction;
pub mod regions;
mod rooms;
mod thin;

use presolved::Size;
use presolved::tromino::{Board, Cell, Error, Obstacle, Piece, Tiling};

use crate::oracle::tromino::{self as oracle, can_be_tiled, classic_piece, is_an_l, is_tiling};

fn cell((row, column): oracle::Cell) -> Cell {
    Cell::new(row, column).unwrap()
}

fn pairs(piece: Piece) -> [oracle::Cell; 3] {
    piece.cells().map(|cell| (cell.row(), cell.column()))
}

fn tiling(rows: u64, columns: u64, hole: Option<oracle::Cell>) -> Result<Tiling, Error> {
    Tiling::new(Board::new(Size::new(rows, columns).unwrap(), hole.map(cell))?)
}

fn cells(rows: u64, columns: u64) -> impl Iterator<Item = oracle::Cell> {
    (1..=rows).flat_map(move |row| (1..=columns).map(move |column| (row, column)))
}

#[track_caller]
fn validate(rows: u64, columns: u64, hole: Option<oracle::Cell>, tiling: &Tiling) {
    assert!(
        is_tiling(rows, columns, hole, tiling.pieces().map(pairs)),
        "{rows}x{columns} {hole:?}"
    );
    for piece in tiling.pieces() {
        assert!(piece.cells().is_sorted());
        assert_eq!(piece.cells().map(|cell| tiling.piece_at(cell)), [Ok(piece); 3]);
    }
}

#[test]
fn a_cell_is_read_as_a_row_and_a_column() {
    for text in ["2,3", "2 3", "(2, 3)"] {
        assert_eq!(text.parse(), Ok(cell((2, 3))), "{text}");
    }
    for text in ["2", "0,3", "2,3,4", "1,024"] {
        assert!(text.parse::<Cell>().is_err(), "{text}");
    }
}

#[test]
fn the_validator_rejects_what_is_no_tiling() {
    let brick = [[(1, 1), (1, 2), (2, 1)], [(1, 3), (2, 2), (2, 3)]];
    assert!(is_tiling(2, 3, None, brick.into_iter()));
    assert!(!is_tiling(2, 3, None, brick.into_iter().take(1)));
    assert!(!is_tiling(2, 3, Some((1, 1)), brick.into_iter()));
    assert!(!is_tiling(
        2,
        3,
        None,
        [[(1, 1), (1, 2), (1, 3)], [(2, 1), (2, 2), (2, 3)]].into_iter()
    ));
}

#[test]
fn every_board_up_to_20x20_is_tiled_or_rightly_refused() {
    for (rows, columns) in cells(20, 20) {
        for hole in cells(rows, columns).map(Some).chain([None]) {
            let area = rows * columns - u64::from(hole.is_some());
            match tiling(rows, columns, hole) {
                Ok(tiling) => validate(rows, columns, hole, &tiling),
                Err(error) if area % 3 != 0 => {
                    assert_eq!(error, Error::Untileable(Obstacle::Area { cells: area.into() }));
                }
                // Every other refusal is on a thin board, so the search confirms them all.
                Err(_) => {
                    assert!(rows.min(columns) <= 5, "{rows}x{columns} {hole:?}");
                    let turned = hole.map(|(row, column)| (column, row));
                    let (long, short, hole) = if rows < columns {
                        (columns, rows, turned)
                    } else {
                        (rows, columns, hole)
                    };
                    assert!(!can_be_tiled(long, short, hole), "{long}x{short} {hole:?}");
                }
            }
        }
    }
}

#[test]
fn exhaustive_search_agrees_up_to_11x11() {
    for (rows, columns) in cells(11, 11) {
        for hole in cells(rows, columns).map(Some).chain([None]) {
            if (rows * columns - u64::from(hole.is_some())) % 3 == 0 {
                assert_eq!(tiling(rows, columns, hole).is_ok(), can_be_tiled(rows, columns, hole));
            }
        }
    }
}

#[test]
fn each_obstacle_is_named() {
    for (rows, columns, hole, obstacle) in [
        (1, 6, None, Obstacle::OneWide),
        (7, 1, Some((4, 1)), Obstacle::OneWide),
        (2, 8, Some((1, 6)), Obstacle::TwoWide),
        (9, 3, None, Obstacle::ThreeByOdd),
        (5, 5, Some((2, 3)), Obstacle::FiveByFive),
        (11, 5, Some((10, 3)), Obstacle::FiveWide),
    ] {
        assert_eq!(tiling(rows, columns, hole).err(), Some(Error::Untileable(obstacle)));
    }
}

#[test]
fn squares_of_side_a_power_of_two_are_tiled() {
    let mut random = fastrand::Rng::with_seed(2);
    for side in (0..=9).map(|order| 1 << order) {
        let seeded =
            (0..4).map(|_| (random.u64(1..=side), random.u64(1..=side))).chain([(1, side)]);
        let holes: Vec<_> = if side <= 32 { cells(side, side).collect() } else { seeded.collect() };
        for hole in holes.into_iter().map(Some) {
            validate(side, side, hole, &tiling(side, side, hole).unwrap());
        }
    }
}

#[test]
fn seeded_larger_boards_are_tiled() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..600 {
        let (rows, columns) =
            (random.choice([2, 4, 5, 6, 7, 9, 23, 100, 131]).unwrap(), random.u64(6..300));
        let hole =
            (rows * columns % 3 == 1).then(|| (random.u64(1..=rows), random.u64(1..=columns)));
        // Ash and Golomb's exceptions, for boards this long.
        let is_exception = hole.is_some_and(|(row, column)| match rows {
            2 => column % 3 == 0,
            5 => row == 3 && (column == 2 || column == columns - 1),
            _ => false,
        });
        let found = tiling(rows, columns, hole);
        let has_none = rows * columns % 3 == 2 || is_exception;
        assert_eq!(found.is_err(), has_none, "{rows}x{columns} {hole:?}");
        if let Ok(tiling) = found {
            validate(rows, columns, hole, &tiling);
        }
    }
}

#[test]
fn the_cells_of_a_piece_agree_on_the_largest_boards() {
    const E18: u64 = 1_000_000_000_000_000_000;
    let mut random = fastrand::Rng::with_seed(5);
    let sizes =
        [(E18, E18), (E18 - 2, E18 - 5), (E18 - 1, E18 - 3), (5, E18 - 2), (1 << 59, 1 << 59)];
    for (rows, columns) in
        sizes.into_iter().chain([(1 << 63, 1 << 63), (u64::MAX, u64::MAX), (u64::MAX - 1, 5)])
    {
        for _ in 0..10 {
            let focus = (random.u64(1..=rows), random.u64(1..=columns));
            let hole = Some(focus).filter(|_| rows % 3 * (columns % 3) != 0);
            let tiling = tiling(rows, columns, hole).unwrap();
            let mut place = |side: u64, focus: u64| {
                let near = random.choice([1, focus, side, random.clone().u64(1..=side)]).unwrap();
                near.saturating_add_signed(random.i64(-15..=15)).clamp(1, side)
            };
            for asked in (0..2_000).map(|_| (place(rows, focus.0), place(columns, focus.1))) {
                match tiling.piece_at(cell(asked)) {
                    Ok(piece) => {
                        assert!(is_an_l(pairs(piece)) && pairs(piece).contains(&asked));
                        assert_eq!(piece.cells().map(|cell| tiling.piece_at(cell)), [Ok(piece); 3]);
                    }
                    Err(error) => {
                        assert_eq!((error, Some(asked)), (Error::Hole { cell: cell(asked) }, hole))
                    }
                }
            }
            assert!(
                tiling
                    .pieces()
                    .take(500)
                    .all(|piece| tiling.piece_at(piece.cells()[1]) == Ok(piece))
            );
        }
    }
}

#[test]
fn every_square_of_side_a_power_of_two_has_the_classic_tiling() {
    let mut random = fastrand::Rng::with_seed(6);
    for order in (1..64).flat_map(|order| [order; 500]) {
        let side = 1_u64 << order;
        let hole = (random.u64(1..=side), random.u64(1..=side));
        // Long runs of equal bits lead to centres, diagonals and the hole's surroundings.
        let mut flipped = |place: u64| {
            let mask = (0..3).fold(0, |mask, _| mask ^ ((1 << random.u32(..=order)) - 1));
            ((place - 1) ^ mask) + 1
        };
        let (row, column) = (flipped(hole.0), flipped(hole.1));
        let asked = [(row, column), (row, flipped(row)), (flipped(1), flipped(1))];
        let tiling = tiling(side, side, Some(hole)).unwrap();
        for asked in asked.into_iter().filter(|&it| it != hole) {
            let piece = pairs(tiling.piece_at(cell(asked)).unwrap());
            assert_eq!(piece[..], classic_piece((1, 1), side, hole, asked), "{side} {hole:?}");
        }
    }
}

#[test]
fn three_cells_make_a_piece_just_when_they_form_an_l() {
    let all: Vec<_> = cells(3, 4).chain([(u64::MAX, u64::MAX)]).collect();
    for index in 0..all.len().pow(3) {
        let mut given = [0, 1, 2].map(|digit| all[index / all.len().pow(digit) % all.len()]);
        let piece = Piece::new(given.map(cell)).ok().map(pairs);
        given.sort();
        assert_eq!(piece, (given[2].0 < 9 && is_an_l(given)).then_some(given));
    }
}
