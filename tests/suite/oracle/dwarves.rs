use std::collections::HashSet;

pub type Point = (i128, i128);

fn turn(a: Point, b: Point, c: Point) -> i128 {
    ((b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)).signum()
}

/// Whether a game keeps every rule. Each named point comes with whether it is white.
pub fn is_won(side: i128, named: &[(Point, bool)], from: Point, to: Point) -> bool {
    let points: HashSet<Point> = named.iter().map(|&(point, _)| point).collect();
    let is_on_grid = |&(x, y): &Point| (0..=side).contains(&x) && (0..=side).contains(&y);
    let has_white_on = |white: i128| {
        named.iter().all(|&(point, is_white)| {
            turn(from, to, point) == if is_white { white } else { -white }
        })
    };
    points.len() == named.len()
        && points.iter().chain([&from, &to]).all(is_on_grid)
        && (has_white_on(1) || has_white_on(-1))
}

/// Whether any line separates points with small coordinates. If one does, then one does that is
/// perpendicular to a small direction.
pub fn is_separable(named: &[(Point, bool)], largest: i128) -> bool {
    let steps = || -2 * largest..=2 * largest;
    steps().flat_map(|a| steps().map(move |b| (a, b))).any(|(a, b)| {
        let heights =
            |colour| named.iter().filter(move |it| it.1 == colour).map(|((x, y), _)| a * x + b * y);
        heights(false).all(|black| heights(true).all(|white| black < white))
    })
}
