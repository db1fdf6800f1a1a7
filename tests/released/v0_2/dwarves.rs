//! The dwarves' tests, referee and checker.

use std::fmt::Display;
use std::hash::Hash;

use presolved::dwarves::Colour::{Black, White};
use presolved::dwarves::{
    self, Colour, Error, Fault, Game, Grid, Hats, Line, Point, Referee, Separated, Step, Strategy,
    Test,
};
use presolved::suite::Case;
use presolved::text::{self, Reader, Writer};
use presolved::{Picture, Verdict};

use super::{Plain, assert_svg, fault, input, output, written};

type Judged = Result<Verdict<Separated, Fault>, text::Error>;

fn point(x: i64, y: i64) -> Point {
    Point::new(x, y).unwrap()
}

#[test]
fn traits() {
    implements!(Hats => Plain + Clone + Eq);
    implements!(Test => Plain + Clone + Eq + Hash + Display + Case);
    implements!(Separated, Fault => Plain + Copy + Eq + Display);
    implements!(Referee, Strategy => Plain + Clone);
    implements!(Game => Plain + Clone + Default);
    implements!(Colour, Point => Plain + Copy + Eq + Hash + Display);
    implements!(Grid, Line => Plain + Copy + Eq + Hash);
    implements!(Step => Plain + Copy + Eq);
    implements!(Error => Plain + Copy + Eq + std::error::Error);
}

#[test]
fn small_grids() {
    let on: fn(Grid) -> Game = Game::on;
    let separating_lines: fn(&Game) -> Option<Vec<Line>> = Game::separating_lines;
    let picture: fn(&Game, Option<Line>, bool) -> Picture<'_> = Game::picture;
    let grid = Grid::new(1).unwrap();
    let mut game = on(grid);
    assert_eq!(game.name(point(2, 0), Black), Err(Error::PastGrid { point: point(2, 0), grid }));
    game.name(point(0, 0), Black).unwrap();
    game.name(point(1, 1), White).unwrap();
    let lines = separating_lines(&game).unwrap();
    assert_eq!((lines.len(), game.check(lines[0])), (1, Ok(())));
    assert_eq!(separating_lines(&Game::new()), None);
    assert_svg(picture(&game, Some(lines[0]), true));
}

#[test]
fn hats() {
    let pick: fn(&Hats, &Game, Point) -> Colour = Hats::pick;
    let colours = |hats: Hats| {
        let mut game = Game::new();
        let picked = [0, 64, 32, 16, 48, 8].map(|x| {
            let colour = pick(&hats, &game, point(x, x * x));
            game.name(point(x, x * x), colour).unwrap();
            if colour == Black { 'b' } else { 'w' }
        });
        String::from_iter(picked)
    };
    let all = [
        Hats::Adaptive { seed: 0_u64 },
        Hats::Adaptive { seed: 1 },
        Hats::Random { seed: 7_u64 },
        Hats::Fixed(vec![White, Black, White]),
    ];
    assert_eq!(all.map(colours), ["bwwwbb", "wbbbww", "bwwwwb", "wbwbbb"]);
}

#[test]
fn tests() {
    let read: fn(&mut Reader<'_>) -> Result<Test, text::Error> = Test::read;
    let points: fn(&Test) -> usize = Test::points;
    let hats: fn(&Test) -> Hats = Test::hats;
    const MOST: usize = dwarves::MOST_POINTS;
    let colours = vec![Black, White];
    for (text, test, count, picked) in [
        ("500", Test::Points(MOST), 500, Hats::Adaptive { seed: 0 }),
        ("30 seed 7", Test::Seeded { points: 30, seed: 7 }, 30, Hats::Adaptive { seed: 7 }),
        ("hack\n2\n0 1", Test::Hack(colours.clone()), 2, Hats::Fixed(colours)),
    ] {
        assert_eq!((test.to_string().as_str(), points(&test), hats(&test)), (text, count, picked));
        assert_eq!(read(&mut input(text)), Ok(test));
    }
    let _ = |points: usize, seed: u64| Test::Seeded { points, seed };
    assert!(read(&mut input("501")).is_err());
}

#[test]
fn answers() {
    let answers: [fn(&mut Reader<'_>, &mut Writer<'_>) -> Result<(), text::Error>; 2] =
        [dwarves::answer, Test::answer];
    for (answer, text) in answers.into_iter().zip(["2 black white", "hack 2 0 1"]) {
        let printed = written(|out| answer(&mut input(text), out));
        assert_eq!(printed, "0 0\n268435456 0\n1 0 1 1000000000\n");
    }
}

#[test]
fn referees() {
    let new: fn(usize, Hats) -> Referee = Referee::new;
    let play: fn(&mut Referee, &mut Reader<'_>, &mut Writer<'_>) -> Judged = Referee::play;
    let finish: fn(Verdict<Separated, Fault>, &mut Reader<'_>) -> Judged = Referee::finish;
    let replay: fn(&mut Referee, &mut Reader<'_>) -> Judged = Referee::replay;
    let release: fn(&Referee, &mut Writer<'_>) -> Result<(), text::Error> = Referee::release;
    let game: fn(&Referee) -> &Game = Referee::game;
    let line: fn(&Referee) -> Option<Line> = Referee::line;
    let awaited: fn(&Referee) -> Option<String> = Referee::awaited;
    let hack: fn(&Referee) -> Test = Referee::hack;
    let record: fn(&Referee, bool) -> String = Referee::record;
    let dialogue: fn(&Referee, &str) -> String = Referee::dialogue;
    let fresh = new(2, Hats::Fixed(vec![White, Black]));
    assert_eq!((awaited(&fresh).as_deref(), line(&fresh)), (Some("point 1 of 2"), None));

    let (mut referee, printed) = (fresh.clone(), "0 0\n9 0\n5 0 5 1\n");
    let (mut solution, accepted) = (output(printed), Verdict::Accepted(Separated(2_usize)));
    let replies = written(|out| {
        assert_eq!(play(&mut referee, &mut solution, out)?, accepted);
        Ok(())
    });
    assert_eq!(replies, "2\nwhite\nblack\n");
    assert_eq!(accepted.to_string(), "the line separates 2 of 2 points");
    assert_eq!(finish(accepted.clone(), &mut solution).as_ref(), Ok(&accepted));
    assert!(!finish(accepted.clone(), &mut output("more")).unwrap().is_accepted());
    assert_eq!(replay(&mut fresh.clone(), &mut output(printed)), Ok(accepted));

    assert_eq!(game(&referee).named(), [(point(0, 0), White), (point(9, 0), Black)]);
    assert_eq!(line(&referee), Line::new(point(5, 0), point(5, 1)).ok());
    assert_eq!((awaited(&referee), hack(&referee)), (None, Test::Hack(vec![White, Black])));
    assert_eq!(record(&referee, true), "hack\n2\n1 0");
    assert_eq!(record(&referee, false), "hack\n2\n1 0\nrejected");
    assert_eq!(dialogue(&referee, printed), "< 2\n> 0 0\n< white\n> 9 0\n< black\n> 5 0 5 1\n");

    let mut cut_short = fresh;
    assert!(!replay(&mut cut_short, &mut output("0 0\n")).unwrap().is_accepted());
    assert_eq!(written(|out| release(&cut_short, out)), "black\n");
}

#[test]
fn checks_of_what_a_solution_printed() {
    let check: fn(&mut Reader<'_>, &mut Reader<'_>) -> Judged = dwarves::check;
    let judge = |test, printed| check(&mut input(test), &mut output(printed)).unwrap();
    assert_eq!(judge("hack 2 0 1", "0 0  4 0  2 0 2 1"), Verdict::Accepted(Separated(2)));
    assert_eq!(
        fault(judge("hack 2 0 1", "0 0\n0 0\n")),
        (2, Fault::Rule(Error::Repeated { point: point(0, 0) }))
    );
    let error = Error::Mixes { black: point(0, 0), white: point(2, 2) };
    assert_eq!(
        fault(judge("hack 3 0 0 1", "0 0\n4 4\n2 2\n9 0 9 1\n")),
        (4, Fault::Hopeless { error, from_point: 3_usize })
    );
    assert!(matches!(judge("1", "none\n"), Verdict::Unreadable(_)));
    assert!(!Fault::Rejected.to_string().is_empty());
}
