//! The strategy and the referee's geometry, against the rules in exact arithmetic.

use std::collections::BTreeSet;
use std::io::Write;

use presolved::dwarves::{Colour, Error, Grid, Hats, Line, Point, Step, Strategy};
use presolved::internal::dwarves::{Game, Gap, PickColour};

use crate::oracle::dwarves::{self as oracle, is_separable, is_won};
use crate::support::{numbers, run, start};

const ADAPTIVE: Hats = Hats::Adaptive { seed: 0 };

fn pair(point: Point) -> oracle::Point {
    (point.x().into(), point.y().into())
}

fn colour(is_white: bool) -> Colour {
    if is_white { Colour::White } else { Colour::Black }
}

/// Plays every colouring that `choices` allows, and gives the number of games.
fn explore(
    grid: Grid,
    strategy: &Strategy,
    named: &mut Vec<(oracle::Point, bool)>,
    choices: &mut impl FnMut(usize, Point) -> Vec<bool>,
) -> usize {
    match strategy.step() {
        Step::Draw(line) => {
            let [from, to] = line.points().map(pair);
            assert!(is_won(grid.side().into(), named, from, to), "{named:?} {line:?}");
            1
        }
        Step::Name(point) => {
            let games = choices(named.len(), point).into_iter().map(|is_white| {
                let mut next = strategy.clone();
                next.observe(colour(is_white));
                named.push((pair(point), is_white));
                let games = explore(grid, &next, named, choices);
                named.pop();
                games
            });
            games.sum()
        }
    }
}

fn wins_every_colouring(grid: Grid, points: u32) {
    let strategy = Strategy::new(grid, points).unwrap();
    assert_eq!(
        explore(grid, &strategy, &mut Vec::new(), &mut |_, _| vec![false, true]),
        1 << points
    );
}

fn wins_at_full_size(points: u32, mut is_white: impl FnMut(usize, Point) -> bool) {
    let (strategy, mut turns) = (Strategy::new(Grid::CONTEST, points).unwrap(), 0);
    explore(Grid::CONTEST, &strategy, &mut Vec::new(), &mut |turn, point| {
        turns += 1;
        vec![is_white(turn, point)]
    });
    assert_eq!(turns, points);
}

/// One colour, one change of colour, and alternation. Bit k is the colour of point k.
const EXTREMES: [u128; 7] = [0, !0, 1, 2, !0 << 29, (1 << 29) - 2, !0 / 3];

#[test]
fn every_colouring_up_to_16_points_is_won() {
    (1..=16).for_each(|points| wins_every_colouring(Grid::CONTEST, points));
}

#[test]
fn every_colouring_of_small_grids_is_won_up_to_the_guarantee() {
    for grid in (1..=48).chain([63, 64, 75]).map(|side| Grid::new(side).unwrap()) {
        let most = Strategy::guarantee(grid);
        (1..=most).for_each(|points| wins_every_colouring(grid, points));
        assert_eq!(
            Strategy::new(grid, most + 1).err(),
            Some(Error::PointCount { points: most + 1, most })
        );
    }
    // The origin, 5 points on the axis and 5 on the top edge make 11. The fan gives the rest.
    assert_eq!(Strategy::guarantee(Grid::new(75).unwrap()), 16);
}

#[test]
fn extreme_and_seeded_colourings_are_won_up_to_57_points() {
    let mut random = fastrand::Rng::with_seed(6);
    for points in 1..=57 {
        for bits in EXTREMES.into_iter().chain((0..200).map(|_| random.u128(..))) {
            wins_at_full_size(points, |turn, _| bits >> turn & 1 == 1);
        }
    }
}

#[test]
fn extreme_and_seeded_colourings_are_won_at_87_points() {
    assert_eq!(Strategy::guarantee(Grid::CONTEST), 87);
    let mut random = fastrand::Rng::with_seed(7);
    let games = EXTREMES.map(|bits| (87, bits)).into_iter();
    for (points, bits) in games.chain([58, 86, 87, 87, 87].map(|points| (points, random.u128(..))))
    {
        wins_at_full_size(points, |turn, _| bits >> turn & 1 == 1);
    }
}

#[test]
fn the_adaptive_referee_is_beaten_at_87_points() {
    let mut game = Game::new(Grid::CONTEST);
    wins_at_full_size(87, |_, point| {
        let colour = ADAPTIVE.pick(&game, point);
        game.name(point, colour).unwrap();
        colour == Colour::White
    });
    assert_eq!(game.inseparable_from(), None);
}

#[test]
fn the_referee_agrees_with_the_rules_on_any_points() {
    const LARGEST: i64 = 5;
    let mut random = fastrand::Rng::with_seed(8);
    let (mut accepted, mut ruined) = (0, 0);
    for round in 0..1_500 {
        // The same small figures, also stretched to the grid's far corners.
        let scale = [1, 200_000_000][round % 2];
        let mut point = || (random.i64(0..=LARGEST), random.i64(0..=LARGEST));
        let placed = |(x, y): (i64, i64)| Point::new(x * scale, y * scale).unwrap();
        let wide = |(x, y): (i64, i64)| (i128::from(x), i128::from(y));
        let (mut game, mut named) = (Game::new(Grid::CONTEST), Vec::new());
        for turn in 0..round % 7 {
            let next = point();
            if named.iter().any(|&(known, _)| known == wide(next)) {
                assert_eq!(
                    game.name(placed(next), Colour::Black),
                    Err(Error::Repeated { point: placed(next) })
                );
                continue;
            }
            let with = |is_white| [&named[..], &[(wide(next), is_white)]].concat();
            let survives =
                [false, true].map(|is_white| is_separable(&with(is_white), LARGEST.into()));
            // Points of one colour that span the whole grid leave no line across it.
            if scale == 1 || named.iter().any(|it| it.1) && named.iter().any(|it| !it.1) {
                let cruel = ADAPTIVE.pick(&game, placed(next)) == Colour::White;
                assert_eq!(
                    survives[usize::from(cruel)],
                    survives == [true, true],
                    "{named:?} {next:?}"
                );
            }
            let is_white = round >> turn & 1 == 1;
            game.name(placed(next), colour(is_white)).unwrap();
            named.push((wide(next), is_white));
        }
        if scale == 1 {
            assert_eq!(game.inseparable_from().is_none(), is_separable(&named, LARGEST.into()));
            ruined += usize::from(game.inseparable_from().is_some());
        }
        let (from, to) = (point(), point());
        if let Ok(line) = Line::new(placed(from), placed(to)) {
            assert_eq!(
                game.check(line).is_ok(),
                is_won(LARGEST.into(), &named, wide(from), wide(to))
            );
            accepted += usize::from(game.check(line).is_ok());
        }
    }
    assert!(accepted > 100 && ruined > 100);
}

#[test]
fn the_separating_lines_are_those_that_would_win() {
    let mut random = fastrand::Rng::with_seed(10);
    let mut sizes = Vec::new();
    for round in 0..120 {
        let side = 1 + round % 6;
        let mut points: Vec<_> = (0..=side).flat_map(|x| (0..=side).map(move |y| (x, y))).collect();
        random.shuffle(&mut points);
        let count = random.usize(..=4);
        let named: Vec<_> = points[..count].iter().map(|&point| (point, random.bool())).collect();
        let mut game = Game::new(Grid::new(side as u32).unwrap());
        for &((x, y), is_white) in &named {
            game.name(Point::new(x as i64, y as i64).unwrap(), colour(is_white)).unwrap();
        }
        // A line is known by its first and last points.
        let ends = |[from, to]: [oracle::Point; 2]| {
            let on_it = points.iter().filter(|&&it| !is_won(side, &[(it, true)], from, to));
            [*on_it.clone().min().unwrap(), *on_it.max().unwrap()]
        };
        let pairs = points.iter().flat_map(|&from| points.iter().map(move |&to| [from, to]));
        let winners = pairs.filter(|&[from, to]| from != to && is_won(side, &named, from, to));
        let expected = Vec::from_iter(winners.map(ends).collect::<BTreeSet<_>>());
        let lines = game.separating_lines().unwrap();
        let mut found: Vec<_> = lines.iter().map(|line| line.points().map(pair)).collect();
        found.sort_unstable();
        assert_eq!(found, expected, "{side} {named:?}");
        sizes.push(found.len());
    }
    assert!(sizes.contains(&0) && sizes.iter().any(|&lines| lines > 100));
    let lines = |side| Game::new(Grid::new(side).unwrap()).separating_lines().map(|it| it.len());
    assert_eq!((lines(2), lines(32).is_some(), lines(33)), (Some(20), true, None));
    assert_eq!(Game::new(Grid::CONTEST).separating_lines(), None);
}

#[test]
fn a_trap_leaves_no_line_and_has_no_point_to_spare() {
    let (mut random, mut spared) = (fastrand::Rng::with_seed(11), 0);
    let mut points: Vec<_> = (0..=4).flat_map(|x| (0..=4).map(move |y| (x, y))).collect();
    let pairs: Vec<_> =
        points.iter().flat_map(|&from| points.iter().map(move |&to| (from, to))).collect();
    let has_line = |named: &[(oracle::Point, bool)]| {
        pairs.iter().any(|&(from, to)| from != to && is_won(4, named, from, to))
    };
    for _ in 0..100 {
        random.shuffle(&mut points);
        let (mut game, mut named) = (Game::new(Grid::new(4).unwrap()), Vec::new());
        while has_line(&named) {
            assert_eq!(game.trap(), None);
            let ((x, y), is_white) = (points[named.len()], random.bool());
            game.name(Point::new(x as i64, y as i64).unwrap(), colour(is_white)).unwrap();
            named.push(((x, y), is_white));
        }
        let trap = Vec::from_iter(game.trap().unwrap().into_iter().map(pair));
        spared += named.len() - trap.len();
        named.retain(|(point, _)| trap.contains(point));
        assert!(!has_line(&named), "{named:?}");
        for index in 0..named.len() {
            assert!(has_line(&[&named[..index], &named[index + 1..]].concat()), "{named:?}");
        }
    }
    assert!(spared > 0);
}

#[test]
fn hats_that_count_lines_leave_the_fewest() {
    let (mut random, mut differences) = (fastrand::Rng::with_seed(24), 0);
    for _ in 0..200 {
        let grid = Grid::new(4).unwrap();
        let mut points: Vec<_> = (0..25).map(|it| Point::new(it / 5, it % 5).unwrap()).collect();
        random.shuffle(&mut points);
        let mut game = Game::new(grid);
        for &point in &points[..5] {
            // A new game lists its lines afresh, where the old one has kept them up to date.
            let lines_after = |colour| {
                let mut fresh = Game::new(grid);
                let named = game.named().iter().copied().chain([(point, colour)]);
                named.for_each(|(point, colour)| fresh.name(point, colour).unwrap());
                fresh.separating_lines().unwrap()
            };
            let [black, white] = [Colour::Black, Colour::White].map(lines_after);
            let (worst, adaptive) =
                (Hats::FewestLines.pick(&game, point), ADAPTIVE.pick(&game, point));
            match black.len() == white.len() {
                true => assert_eq!(worst, adaptive),
                false => assert_eq!(worst, colour(white.len() < black.len())),
            }
            differences += usize::from(worst != adaptive);
            let is_white = white.len() > black.len();
            game.name(point, colour(is_white)).unwrap();
            assert_eq!(game.separating_lines(), Some(if is_white { white } else { black }));
        }
    }
    assert!(differences > 0);
}

#[test]
fn each_point_is_inside_the_gap_and_about_halves_it() {
    let mut random = fastrand::Rng::with_seed(11);
    for points in [30, 57, 87] {
        let mut strategy = Strategy::new(Grid::CONTEST, points).unwrap();
        strategy.observe(Colour::Black);
        while let Step::Name(point) = strategy.step() {
            let gap = Gap::of(&strategy);
            let [left, right] = gap.ends.map(|end| match gap.pivot {
                Some(pivot) => Line::new(pivot, end).unwrap().cross(point),
                None => i64::from(end.x()) - i64::from(point.x()),
            });
            assert!(left < 0 && right > 0, "{point} is outside {gap:?}");
            strategy.observe(colour(random.bool()));
            let next = Gap::of(&strategy);
            let is_half = next.choices.abs_diff(gap.choices / 2) <= gap.choices / 8 + 1;
            assert!(is_half || next.pivot != gap.pivot, "{gap:?} {next:?}");
        }
    }
}

#[test]
fn the_adaptive_colour_leaves_the_narrower_gap_on_any_line() {
    for (across, up) in [(1, 0), (0, 1), (1, 1), (3, 2)] {
        let point = |steps: i64| Point::new(7 + steps * across, 9 + steps * up).unwrap();
        let mut game = Game::new(Grid::CONTEST);
        game.name(point(0), Colour::Black).unwrap();
        game.name(point(300_000_001), Colour::White).unwrap();
        assert_eq!(ADAPTIVE.pick(&game, point(150_000_000)), Colour::White);
        assert_eq!(ADAPTIVE.pick(&game, point(150_000_001)), Colour::Black);
    }
}

/// A stored test such as `12 seed 7` must give the same game in every release.
#[test]
fn a_seed_gives_the_hats_that_it_always_gave() {
    let initials = |game: &Game| -> String {
        game.named().iter().map(|&(_, it)| if it == Colour::Black { 'b' } else { 'w' }).collect()
    };
    for (hats, on_a_parabola, against_the_strategy) in [
        (ADAPTIVE, "bwwwbb", "bwbbbbbbbbbb"),
        (Hats::Adaptive { seed: 1 }, "wbbbww", "wbwwwwwwwwww"),
        (Hats::Adaptive { seed: 7 }, "bwwwbb", "bwwwwbwbwwww"),
        (Hats::Random { seed: 7 }, "bwwwwb", "bwwwwbwbwwww"),
        (Hats::Fixed(vec![Colour::White, Colour::Black, Colour::White]), "wbwbbb", "wbwbbbbbbbbb"),
    ] {
        let mut game = Game::new(Grid::CONTEST);
        for point in [0, 64, 32, 16, 48, 8].map(|x| Point::new(x, x * x).unwrap()) {
            game.name(point, hats.pick(&game, point)).unwrap();
        }
        assert_eq!(initials(&game), on_a_parabola, "{hats:?}");

        let mut game = Game::new(Grid::CONTEST);
        wins_at_full_size(12, |_, point| {
            let colour = hats.pick(&game, point);
            game.name(point, colour).unwrap();
            colour == Colour::White
        });
        assert_eq!(initials(&game), against_the_strategy, "{hats:?}");
    }
}

#[test]
fn a_point_off_a_small_grid_is_refused() {
    let (grid, point) = (Grid::new(1).unwrap(), |x, y| Point::new(x, y).unwrap());
    let (mut game, error) = (Game::new(grid), Error::OffGrid { x: 2, y: 0, grid });
    assert_eq!(game.name(point(2, 0), Colour::Black), Err(error));
    assert_eq!(game.check(Line::new(point(0, 0), point(2, 0)).unwrap()), Err(error));
    assert_eq!(error.to_string(), "(2, 0) is off the grid: coordinates run from 0 to 1");
    assert_eq!(Grid::new(0), Err(Error::GridSide { side: 0 }));
}

/// A missing flush, or a read past the reply, would stall this game for good.
#[test]
fn the_binary_wins_over_live_pipes() {
    let mut random = fastrand::Rng::with_seed(9);
    for (points, line_end) in
        [(1, "\n"), (2, "\r"), (30, "\n"), (30, "\r\n"), (31, " "), (87, "\n")]
    {
        let (mut child, lines) = start("dwarves");
        let mut replies = child.stdin.take().unwrap();
        let mut lines = lines.map(|line| numbers::<i128>(&line));
        replies.write_all(format!("{points}{line_end}").as_bytes()).unwrap();
        let mut named = Vec::new();
        for point in lines.by_ref().take(points) {
            let is_white = random.bool();
            named.push(((point[0], point[1]), is_white));
            replies.write_all(format!("{}{line_end}", colour(is_white)).as_bytes()).unwrap();
        }
        let line = lines.next().unwrap();
        assert!(is_won(1_000_000_000, &named, (line[0], line[1]), (line[2], line[3])));
        assert!(child.wait().unwrap().success());
        assert_eq!((named.len(), lines.next()), (points, None));
    }
}

#[test]
fn a_count_past_the_guarantee_is_refused_before_any_point() {
    for count in ["0", "88", "4294967297"] {
        assert_eq!(run("dwarves", count).says(2, "from 1 to 87").out, "");
    }
}
