//! Uses each public item of 0.1.0, with its signature and its traits.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::FusedIterator;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};

use presolved::{Size, chomp, dwarves, tables, tromino};

fn shared<T: Debug + Send + Sync + Unpin + 'static>() {}
fn cloned<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
fn value<T: Copy + Debug + Eq + Send + Sync + UnwindSafe + RefUnwindSafe + 'static>() {}
fn key<T: Clone + Debug + Eq + Hash + Send + Sync + UnwindSafe + RefUnwindSafe + 'static>() {}
fn shown<T: Copy + Display + Debug + Eq + Hash + Send + Sync + 'static>() {}
fn error<T: std::error::Error + Copy + Eq + Send + Sync + 'static>() {}

#[test]
fn sizes() {
    shown::<Size>();
    const SIZE: Size = Size::new(3, 7).unwrap().transposed();
    const PARTS: (u64, u64, u128) = (SIZE.rows(), SIZE.columns(), SIZE.area());
    assert_eq!((PARTS, SIZE.to_string()), ((7, 3, 21), "7x3".into()));
    assert_eq!(Size::new(0, 1), None);
}

#[test]
fn chomp_rules() {
    use chomp::{Bite, Error, Outcome, Position};
    shown::<Bite>();
    value::<Outcome>();
    key::<Outcome>();
    key::<Position>();
    error::<Error>();
    const BITE: Result<Bite, Error> = Bite::new(3, 2);
    const fn square(bite: Bite) -> (u64, u64) {
        (bite.column(), bite.row())
    }
    let bite = BITE.unwrap();
    assert_eq!((square(bite), bite.to_string()), ((3, 2), "column 3, row 2".into()));
    assert_eq!([Outcome::Win, Outcome::Loss].map(|it| it as u8), [0, 1]);

    let bar: Position = Position::rectangle(Size::new(3, 5).unwrap()).unwrap();
    let left: Position = bar.after(bite).unwrap();
    let (lengths, size): (&[u64], Size) = (left.lengths(), left.size());
    assert_eq!((lengths, size), (&[5, 2, 2][..], bar.size()));
    assert_eq!(Position::from(tables::Entry::new(lengths).unwrap()), left);
    assert_eq!(Position::new(&[5, 2, 2, 0]), Ok(left.clone()));

    assert_eq!(Position::new(&[5, 7]), Err(Error::Overhang { row: 2, length: 7, below: 5 }));
    assert_eq!(Position::new(&[0]), Err(Error::GameOver));
    assert_eq!(Bite::new(1, 1), Err(Error::Poisoned));
    assert_eq!(left.after(bite), Err(Error::NoSuchSquare { column: 3, row: 2 }));
    let most: u64 = Position::MOST_ROWS;
    let tall = Position::rectangle(Size::new(most + 1, 1).unwrap());
    assert_eq!(tall, Err(Error::TooManyRows { rows: most + 1, most }));
    assert!(Error::OutOfMemory { needed: 77_u64 }.to_string().contains("77"));
}

#[test]
fn chomp_table() {
    use chomp::{Bite, Error, Outcome};
    use tables::Entry;
    value::<Entry>();
    key::<Entry>();
    let bite = Bite::new(51, 1).unwrap();
    let entry = Entry::new(&[97, 64, 35]).unwrap();
    assert_eq!((tables::ROWS, tables::COLUMNS), (3_u64, 100_u64));
    assert_eq!(entry.lengths().collect::<Vec<u64>>(), [97, 64, 35]);
    assert_eq!(entry.winning_bites().collect::<Vec<Bite>>(), [bite]);
    assert_eq!((entry.official_bite(), entry.best_bite()), (Some(bite), Some(bite)));
    assert_eq!((entry.plies(), entry.grundy()), (113_u32, 65_u32));
    let outcome = match entry.after(bite).unwrap().outcome() {
        Outcome::Win => "win",
        Outcome::Loss => "loss",
    };
    assert_eq!(outcome, "loss");
    assert_eq!(Entry::new(&[4; 4]), Err(Error::OutsideTable { rows: 4, columns: 4 }));
    assert_eq!((tables::entries().count(), tables::losing().count()), (176_850, 1_831));
}

#[test]
fn chomp_solver() {
    use chomp::{Bite, Error, Opening, Position, Solution, Solver};
    shared::<Solution>();
    value::<Opening>();
    key::<Opening>();
    let size = Size::new(8, 10).unwrap();
    let bar = Position::rectangle(size).unwrap();
    let bites = vec![Bite::new(9, 4).unwrap(), Bite::new(6, 5).unwrap()];
    // The callback may borrow, and need not be `Send`.
    let share = std::rc::Rc::new(std::cell::Cell::new(0.0));
    let mut solver: Solver<'_> = Solver::new(1_u64 << 30)
        .threads(NonZeroUsize::new(2).unwrap())
        .on_progress(|done: f64| share.set(done));
    assert!(format!("{solver:?}").contains("Solver"));
    assert_eq!(solver.winning_bites(&bar), Ok(bites.clone()));
    assert_eq!(share.get(), 1.0);
    let openings: Vec<Opening> = solver.openings(size).unwrap();
    assert!(
        matches!(openings.last(), Some(&Opening { size: last, bite, .. }) if last == size && bite == bites[1])
    );
    let solution: Solution = solver.solve(&bar).unwrap();
    assert_eq!(solution.winning_bites(&bar), Some(bites));
    assert_eq!(solution.winning_bites(&Position::new(&[11]).unwrap()), None);

    let small = Position::new(&[3, 3]).unwrap();
    let mut losing = Vec::new();
    let visit = |lengths: &[u64]| {
        losing.push(lengths.to_vec());
        ControlFlow::Continue(())
    };
    assert_eq!(solver.for_each_losing(&small, visit), Ok(()));
    assert_eq!(losing, [vec![1], vec![2, 1], vec![3, 2]]);
    assert_eq!(solver.count_losing(&small), Ok(3_u64));
    let refused = Solver::new(10).count_losing(&bar);
    assert!(matches!(refused, Err(Error::MemoryLimit { needed: 11_u64.., limit: 10 })));
}

#[test]
fn trominoes() {
    use tromino::{Board, Cell, Error, Obstacle, Piece, Tiling};
    fn listed(pieces: impl FusedIterator<Item = Piece>) -> Vec<Piece> {
        pieces.collect()
    }
    const fn parts(tiling: &Tiling, piece: Piece) -> (Size, Option<Cell>, u64, u64) {
        let (board, [cell, ..]) = (tiling.board(), piece.cells());
        (board.size(), board.hole(), cell.row(), cell.column())
    }
    shown::<Cell>();
    value::<Board>();
    key::<Board>();
    value::<Piece>();
    key::<Piece>();
    value::<Obstacle>();
    cloned::<Tiling>();
    error::<Error>();
    const NO_CELL: Result<Cell, Error> = Cell::new(0, 1);
    assert_eq!(NO_CELL, Err(Error::NoSuchCell { row: 0, column: 1 }));

    let cell = |row, column| Cell::new(row, column).unwrap();
    let (size, hole) = (Size::new(2, 2).unwrap(), cell(2, 2));
    let board = Board::new(size, Some(hole)).unwrap();
    let (tiling, piece) =
        (Tiling::new(board).unwrap(), Piece::new([cell(2, 1), cell(1, 1), cell(1, 2)]).unwrap());
    assert_eq!((listed(tiling.pieces()), tiling.piece_at(cell(1, 2))), (vec![piece], Ok(piece)));
    assert_eq!(parts(&tiling, piece), (size, Some(hole), 1, 1));
    assert_eq!(cell(1, 2).max(cell(2, 1)).to_string(), "2,1");
    assert_eq!(board.check(hole), Err(Error::Hole { cell: hole }));
    assert_eq!(board.check(cell(3, 1)), Err(Error::OffBoard { cell: cell(3, 1), size }));
    assert_eq!(Piece::new([hole; 3]), Err(Error::NotAnL { cells: [hole; 3] }));
    for (rows, columns, hole, obstacle) in [
        (4, 4, None, Obstacle::Area { cells: 16_u128 }),
        (1, 3, None, Obstacle::OneWide),
        (2, 5, Some(cell(1, 3)), Obstacle::TwoWide),
        (3, 5, None, Obstacle::ThreeByOdd),
        (5, 5, Some(cell(1, 2)), Obstacle::FiveByFive),
        (5, 8, Some(cell(3, 2)), Obstacle::FiveWide),
    ] {
        let board = Board::new(Size::new(rows, columns).unwrap(), hole).unwrap();
        let refusal = Tiling::new(board).unwrap_err();
        assert_eq!(refusal, Error::Untileable(obstacle));
        assert!(refusal.to_string().ends_with(&obstacle.to_string()));
    }
}

#[test]
fn dwarves() {
    use dwarves::{Colour, Error, Game, Grid, Line, Point, Step, Strategy};
    const fn ends(line: Line) -> [(u32, u32); 2] {
        let [from, to] = line.points();
        [(from.x(), from.y()), (to.x(), to.y())]
    }
    shown::<Colour>();
    shown::<Point>();
    value::<Grid>();
    key::<Grid>();
    value::<Line>();
    key::<Line>();
    value::<Step>();
    cloned::<Game>();
    cloned::<Strategy>();
    error::<Error>();
    const SIDE: u32 = Grid::CONTEST.side();
    const NO_GRID: Result<Grid, Error> = Grid::new(0);
    const NO_POINT: Result<Point, Error> = Point::new(-1_i64, 0);
    assert_eq!((SIDE, NO_GRID), (1_000_000_000, Err(Error::GridSide { side: 0 })));
    assert_eq!(NO_POINT, Err(Error::OffGrid { x: -1, y: 0 }));
    assert_eq!(Strategy::guarantee(Grid::CONTEST), 87_u32);
    assert_eq!(
        Strategy::new(Grid::CONTEST, 88).unwrap_err(),
        Error::PointCount { points: 88, most: 87 }
    );

    let (mut strategy, mut game) = (Strategy::new(Grid::CONTEST, 3).unwrap(), Game::default());
    let line = loop {
        match strategy.step() {
            Step::Name(point) => {
                let colour: Colour = game.adaptive_colour(point);
                assert_eq!(game.name(point, colour), Ok(()));
                strategy.observe(colour);
            }
            Step::Draw(line) => break line,
        }
    };
    let named: &[(Point, Colour)] = game.named();
    assert_eq!(
        (named.len(), game.check(line), game.inseparable_from()),
        (3, Ok(()), None::<usize>)
    );

    let point = |x, y| Point::new(x, y).unwrap();
    let upright = |x| Line::new(point(x, 0), point(x, 1)).unwrap();
    assert_eq!((ends(upright(2)), upright(2).cross(point(0, 0))), ([(2, 0), (2, 1)], 2_i64));
    let (black, white, mut game) = (point(0, 0), point(4, 0), Game::new());
    assert_eq!(Line::new(black, black), Err(Error::NoLine { point: black }));
    game.name(black, Colour::Black).unwrap();
    let mut plain = game.clone();
    game.name(white, Colour::White).unwrap();
    plain.name(white, Colour::Black).unwrap();
    assert_eq!(game.name(white, Colour::White), Err(Error::Repeated { point: white }));
    assert_eq!(game.check(upright(4)), Err(Error::Touches { point: white }));
    assert_eq!(game.check(upright(5)), Err(Error::Mixes { black, white }));
    assert_eq!(
        plain.check(upright(2)),
        Err(Error::Splits { colour: Colour::Black, points: [black, white] })
    );
    assert_eq!(format!("{} {} {white}", Colour::Black, Colour::White), "black white (4, 0)");
}
