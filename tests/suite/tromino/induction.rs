//! The levels of the classic tiling.

use presolved::Size;
use presolved::internal::tromino::Induction;
use presolved::tromino::{Board, Cell, Error, Piece, Tiling};

fn board(rows: u64, columns: u64, hole: Option<(u64, u64)>) -> Board {
    let hole = hole.map(|(row, column)| Cell::new(row, column).unwrap());
    Board::new(Size::new(rows, columns).unwrap(), hole).unwrap()
}

#[test]
fn after_each_level_every_smaller_board_lacks_one_cell() {
    let mut random = fastrand::Rng::with_seed(5);
    for order in 0..=6 {
        let side = 1 << order;
        let board = board(side, side, Some((random.u64(1..=side), random.u64(1..=side))));
        let (induction, tiling) =
            (Induction::new(&board.into()).unwrap(), Tiling::new(board).unwrap());
        assert_eq!(induction.levels(), order);
        for level in 0..=order {
            let placed = tiling.pieces().filter(|&piece| induction.level(piece).unwrap() <= level);
            let small = side >> level;
            let lacking = placed.flat_map(Piece::cells).chain(board.hole());
            let mut boards: Vec<_> =
                lacking.map(|it| ((it.row() - 1) / small, (it.column() - 1) / small)).collect();
            boards.sort();
            let all = (0..1 << level).flat_map(|row| (0..1 << level).map(move |it| (row, it)));
            assert!(boards.into_iter().eq(all));
        }
    }
}

#[test]
fn other_boards_and_other_pieces_have_no_level() {
    for other in [board(7, 7, Some((4, 4))), board(4, 4, None), board(2, 8, Some((1, 1)))] {
        assert_eq!(Induction::new(&other.into()).err(), Some(Error::NoInduction));
    }
    let induction = Induction::new(&board(4, 4, Some((1, 1))).into()).unwrap();
    for cells in [[(2, 2), (2, 3), (3, 2)], [(1, 1), (1, 2), (2, 1)], [(4, 4), (4, 5), (5, 4)]] {
        let piece = Piece::new(cells.map(|(row, column)| Cell::new(row, column).unwrap()));
        assert_eq!(induction.level(piece.unwrap()), None);
    }
}

#[test]
fn the_largest_board_is_explained() {
    let induction = Induction::new(&board(1 << 63, 1 << 63, Some((1, 1))).into()).unwrap();
    let words = induction.explain(62).to_string();
    assert!(words.contains(&format!("{} boards of 2×2", 1_u128 << 124)), "{words}");
    assert!(induction.explain(u32::MAX).to_string().ends_with("complete."));
    assert!(matches!(induction.picture(), Err(Error::TooLargeToDraw { .. })));
}
