//! Chomp's positions, its analyst, and what the solver gained.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use presolved::chomp::{
    Analysis, Analyst, Batch, BatchError, Bite, Error, Opening, Outcome, ParsePositionError, Plot,
    Position, Prospect, Rows, Solution, Solver, Source, TableFault,
};
use presolved::tables::Entry;
use presolved::text::{self, Located, ParseError, Reader};
use presolved::{Picture, Size};
use serde::Serialize;
use serde_json::{json, to_value};

use super::{Plain, analyst, assert_svg, bite, input, portable, position, size};

fn analyse(text: &str) -> Analysis {
    analyst().analyse(text.parse().unwrap()).unwrap()
}

#[test]
fn traits() {
    implements!(Position => Plain + Clone + Eq + Hash + Display + From<Entry>);
    implements!(Rows => Plain + Clone + Eq + Serialize + From<Position>);
    implements!(Position, Rows => FromStr<Err = ParsePositionError>);
    implements!(ParsePositionError => Plain + Copy + Eq + std::error::Error + From<ParseError>);
    implements!(Error => Plain + Copy + Eq + std::error::Error + From<TableFault>);
    implements!(Bite => Plain + Copy + Eq + Hash + Display + Serialize);
    implements!(Entry, Opening, Outcome => Plain + Copy + Eq + Hash);
    implements!(Analysis => Plain + Clone + Eq + Display + Serialize);
    implements!(Source => Plain + Copy + Eq + Hash + Serialize);
    implements!(Prospect => Plain + Copy + Eq + Display);
    implements!(BatchError => Plain + Clone + Eq + std::error::Error);
    implements!(Plot => Plain + Clone);
    implements!(Solution => Plain);
    implements!(Solver<'_>, Analyst<'_> => Debug + Unpin);
    implements!(Batch<'_, '_> => Debug + Unpin + Iterator<Item = Result<Analysis, BatchError>>);
}

#[test]
fn positions() {
    fn bites(position: &Position) -> impl DoubleEndedIterator<Item = Bite> + '_ {
        portable(position.bites())
    }
    let has_square: fn(&Position, u64, u64) -> bool = Position::has_square;
    let fits_inside: fn(&Position, &Position) -> bool = Position::fits_inside;
    let bar = position("3 1");
    assert_eq!((bar.lengths(), bar.to_string().as_str()), (&[3, 1][..], "3 1"));
    assert_eq!(bites(&bar).collect::<Vec<_>>(), [bite(2, 1), bite(3, 1), bite(1, 2)]);
    assert_eq!(bites(&bar).next_back(), Some(bite(1, 2)));
    assert!(has_square(&bar, 1, 1) && has_square(&bar, 3, 1) && !has_square(&bar, 1, 3));
    assert!(fits_inside(&bar, &position("2x3")) && !fits_inside(&bar, &position("3x2")));
    for text in ["5 4 2", "(5,4,2)", "[5, 4, 2]", "\"5\";\"4\";\"2\"", "5\t4\t2\t0"] {
        assert_eq!(position(text).lengths(), [5, 4, 2], "{text}");
    }
    for text in ["", "0", "3 5", "1,000", "five"] {
        assert!(text.parse::<Position>().is_err(), "{text}");
    }
}

#[test]
fn rows() {
    fn lengths(rows: &Rows) -> impl Iterator<Item = u64> + Clone {
        portable(rows.lengths())
    }
    let new: fn(&[u64]) -> Result<Rows, Error> = Rows::new;
    let doubt: fn(&str) -> Option<ParseError> = Rows::doubt;
    let left: fn(&Rows) -> Option<&Position> = Rows::position;
    let check_drawable: fn(&Rows) -> Result<(), Error> = Rows::check_drawable;
    let rows = new(&[5, 4, 0]).unwrap();
    assert_eq!(
        (lengths(&rows).collect::<Vec<_>>(), left(&rows)),
        (vec![5, 4, 0], Some(&position("5 4")))
    );
    assert_eq!((to_value(&rows).unwrap(), check_drawable(&rows)), (json!([5, 4, 0]), Ok(())));
    assert_eq!(("5,4,0".parse(), Ok(Rows::from(position("5 4")))), (Ok(rows), new(&[5, 4])));
    assert_eq!(left(&new(&[0, 0]).unwrap()), None);
    assert_eq!(new(&[5, 7]), Err(Error::Overhang { row: 2, length: 7, below: 5 }));
    assert!(doubt("250,100").is_some() && doubt("5,4,2").is_none());
    let tall = new(&[1; 101]).unwrap();
    assert_eq!(check_drawable(&tall), Err(Error::TooTallToDraw { most: 100_u64 }));
}

#[test]
fn analyses() {
    fn sketch(analysis: &Analysis) -> Result<impl Display, Error> {
        analysis.sketch().map(portable)
    }
    let picture: fn(&Analysis) -> Result<Picture<'_>, Error> = Analysis::picture;
    let Analysis { rows, outcome, winning_bites, best_bite, plies, grundy, source, .. } =
        analyse("5 4 2");
    let fields: (Rows, Option<Outcome>, Vec<Bite>, Option<Bite>) =
        (rows, outcome, winning_bites, best_bite);
    let bites = vec![bite(4, 2), bite(1, 3)];
    assert_eq!(fields, (position("5 4 2").into(), Some(Outcome::Win), bites, Some(bite(4, 2))));
    assert_eq!((plies, grundy, source), (Some(9_u64), Some(3_u64), Source::Table));
    assert_eq!(analyse("0 0").outcome, None);
    assert_eq!(analyse("2x1000000").source, Source::Theorem);

    let sources = [Source::Table, Source::Solver, Source::Theorem, Source::File];
    assert_eq!(sources.map(|it| it as u8), [0, 1, 2, 3]);
    assert_eq!(to_value(sources).unwrap(), json!(["table", "solver", "theorem", "file"]));
    assert_eq!(
        to_value(analyse("4x7")).unwrap(),
        json!({
            "position": [7, 7, 7, 7], "outcome": "win", "winning_moves": [{"column": 4, "row": 3}],
            "best_move": {"column": 4, "row": 3}, "plies": 17, "grundy": 19, "source": "solver",
        })
    );

    let (small, tall) = (analyse("2x2"), analyse("101x1"));
    assert!(small.to_string().starts_with("The player to move wins in 3 bites"));
    assert!(sketch(&small).unwrap().to_string().starts_with("  2 | # W\n  1 | X #\n"));
    assert_svg(picture(&small).unwrap());
    assert!(matches!(sketch(&tall), Err(Error::TooTallToDraw { .. })));
    assert!(matches!(picture(&tall), Err(Error::TooTallToDraw { .. })));
}

#[test]
fn analysts() {
    fn _signatures<'a, 'b>(_: &'a (), _: &'b ()) {
        let _: fn(Solver<'a>) -> Analyst<'a> = Analyst::new;
        let _: fn(Analyst<'a>) -> Analyst<'a> = Analyst::with_values;
        let _: fn(&mut Analyst<'a>, &Position) -> Result<(), Error> = Analyst::prepare;
        let _: fn(&mut Analyst<'a>, Rows) -> Result<Analysis, Error> = Analyst::analyse;
        let _: fn(Analyst<'a>, Reader<'b>) -> Batch<'a, 'b> = Analyst::batch;
    }
    fn prospects<'a, 'b>(
        analyst: &'b mut Analyst<'a>,
        position: &'b Position,
    ) -> Result<impl Iterator<Item = Result<Prospect, Error>> + Unpin + use<'a, 'b>, Error> {
        analyst.prospects(position)
    }
    let (mut valued, bar) = (analyst().with_values(), position("2x2"));
    assert_eq!(valued.prepare(&position("5x6")), Ok(()));
    assert_eq!(valued.analyse(position("4x7").into()), Ok(analyse("4x7")));
    let all: Vec<Prospect> = prospects(&mut valued, &bar).unwrap().map(Result::unwrap).collect();
    let parts = |&Prospect { bite, outcome, plies, .. }| (bite, outcome, plies);
    assert_eq!(
        all.iter().map(parts).collect::<Vec<(Bite, Outcome, Option<u64>)>>(),
        [
            (bite(2, 1), Outcome::Loss, Some(2)),
            (bite(1, 2), Outcome::Loss, Some(2)),
            (bite(2, 2), Outcome::Win, Some(3)),
        ]
    );
    assert_eq!([all[0].to_string(), all[2].to_string()], ["loses in 2", "wins in 3"]);
    let refused = Analyst::new(Solver::new(10)).prepare(&position("8x10"));
    assert!(matches!(refused, Err(Error::MemoryLimit { limit: 10, .. })));
}

#[test]
fn batches() {
    let answers: Vec<_> = analyst().batch(input("4x7\n\n4 1 1 1\n")).collect();
    assert_eq!(answers, [Ok(analyse("4x7")), Ok(analyse("4 1 1 1"))]);

    let endings = ["2x2\n3 5\n2x2\n", "2x2\n40x50\n2x2\n"].map(|text| {
        let mut batch = analyst().batch(input(text));
        assert_eq!(batch.next(), Some(Ok(analyse("2x2"))));
        let ending = match batch.next().unwrap().unwrap_err() {
            BatchError::Input(error) => ("input", text::Error::line(&error)),
            BatchError::Unanswered(Located { line, what, .. }) => {
                assert!(matches!(what, Error::MemoryLimit { .. }));
                ("unanswered", Some(line))
            }
        };
        assert_eq!(batch.next(), None);
        ending
    });
    assert_eq!(endings, [("input", Some(2)), ("unanswered", Some(2))]);
}

#[test]
fn cancelling() {
    fn cancel<'a>(solver: Solver<'a>, callback: impl FnMut() -> bool + 'a) -> Solver<'a> {
        solver.cancel_when(callback)
    }
    let board = position("14x14");
    assert_eq!(cancel(Solver::new(1 << 30), || true).count_losing(&board), Err(Error::Cancelled));
    assert_eq!(cancel(Solver::new(1 << 30), || false).count_losing(&position("2x3")), Ok(3));
}

#[test]
fn plots() {
    let new: fn(Size) -> Option<Plot> = Plot::new;
    let add: fn(&mut Plot, &[u64]) = Plot::add;
    let count: fn(&Plot) -> u64 = Plot::count;
    let picture: fn(&Plot) -> Picture<'_> = Plot::picture;
    let mut plot = new(size(3, 4)).unwrap();
    add(&mut plot, &[1]);
    add(&mut plot, &[4, 2, 2]);
    assert_eq!(count(&plot), 2);
    assert_svg(picture(&plot));
    assert!(new(size(4, 4)).is_none());
}
