//! Draws a game in two ways: as a map to scale, and as a "ladder", which stays legible when the
//! points crowd together. A game is a series of black and white points, and then a final line that
//! should separate the two colours.
//!
//! The ladder has one row, or rung, for each point, in the order of play. A point's place along its
//! rung shows its distance from the final line on a logarithmic scale, and which side of that line
//! it is on. If the game has no final line, distances are measured from its last point, and have no
//! sign.

use super::referee::Game;
use super::{Colour, Line, Point};
use crate::canvas::{ACCENT, ALARM, Align, At, Canvas, FAINT, INK, PAPER, Paint, Picture, at};

const MARGIN: f64 = 30.0;
const TOP: f64 = 70.0;
const MAP_SIDE: f64 = 360.0;
const RUNG: f64 = 15.0;
/// The x, in pixels, at which the ladder shows distance 0.
const SPINE: f64 = 880.0;
/// How many pixels the ladder extends on each side of `SPINE`.
const REACH: f64 = 230.0;
/// The ladder shows distances from 2^-OCTAVES to 2^OCTAVES. On the grid, every distance other than
/// 0 is between 2^-31 and 2^31.
const OCTAVES: f64 = 32.0;

impl Game {
    /// A picture of the points and of the final line, if there is one, with the verdict as its
    /// title.
    #[must_use]
    pub fn picture(&self, line: Option<Line>, is_accepted: bool) -> Picture<'_> {
        let (verdict, ink) = if is_accepted { ("accepted", INK) } else { ("rejected", ALARM) };
        let title = format!("Dwarves: {verdict} after {} points", self.named().len());
        let height = TOP + (RUNG * self.named().len() as f64).max(MAP_SIDE) + 50.0;
        Picture::new(SPINE + REACH + MARGIN, height, title.clone(), move |canvas| {
            canvas.text(at(MARGIN, 20.0), Align::Start, ink, &title);
            draw_map(canvas, self, line);
            draw_ladder(canvas, self, line);
        })
    }
}

fn paint(colour: Colour) -> Paint<'static> {
    Paint { fill: if colour == Colour::Black { INK } else { PAPER }, outline: INK }
}

fn plane(point: Point) -> At {
    at(point.x().into(), point.y().into())
}

/// Draws the map, which shows the smallest square around the named points, with a small margin.
fn draw_map(canvas: &mut Canvas<'_>, game: &Game, line: Option<Line>) {
    let extent = |coordinate: fn(Point) -> u32| {
        let values = game.named().iter().map(|&(point, _)| coordinate(point));
        (f64::from(values.clone().min().unwrap_or(0)), f64::from(values.max().unwrap_or(0)))
    };
    let ((left, right), (bottom, top)) = (extent(Point::x), extent(Point::y));
    let scale = MAP_SIDE / (1.2 * (right - left).max(top - bottom).max(4.0));
    let place = |point: Point| {
        let At { x, y } = plane(point);
        let centre = at(MARGIN + MAP_SIDE / 2.0, TOP + MAP_SIDE / 2.0);
        at(
            centre.x + (x - left.midpoint(right)) * scale,
            centre.y - (y - bottom.midpoint(top)) * scale,
        )
    };
    canvas.text(at(MARGIN, TOP - 22.0), Align::Start, INK, "To scale");
    let caption = format_args!("x from {left} to {right}, y from {bottom} to {top}");
    canvas.text(at(MARGIN, TOP + MAP_SIDE + 16.0), Align::Start, INK, caption);
    canvas.rectangle(
        at(MARGIN, TOP),
        MAP_SIDE,
        MAP_SIDE,
        Paint { fill: "#f6f8fa", outline: FAINT },
    );
    if let Some([from, to]) = line.and_then(|line| across_map(line.points().map(place))) {
        canvas.line(from, to, ACCENT, 1.5);
    }
    game.named()
        .iter()
        .for_each(|&(point, colour)| canvas.circle(place(point), 3.5, paint(colour)));
}

/// Clips the line through two pixel positions to the map. It is `None` if the line misses the map.
fn across_map([from, to]: [At; 2]) -> Option<[At; 2]> {
    let (mut enters, mut leaves) = (f64::NEG_INFINITY, f64::INFINITY);
    for (start, step, edge) in [(from.x, to.x - from.x, MARGIN), (from.y, to.y - from.y, TOP)] {
        let (near, far) = ((edge - start) / step, (edge + MAP_SIDE - start) / step);
        (enters, leaves) = (enters.max(near.min(far)), leaves.min(near.max(far)));
    }
    let along = |time: f64| at(from.x + time * (to.x - from.x), from.y + time * (to.y - from.y));
    (enters < leaves).then(|| [along(enters), along(leaves)])
}

fn draw_ladder(canvas: &mut Canvas<'_>, game: &Game, line: Option<Line>) {
    let Some(&(last, _)) = game.named().last() else { return };
    let between = |a: Point, b: Point| {
        let (across, up) = (plane(a).x - plane(b).x, plane(a).y - plane(b).y);
        (across * across + up * up).sqrt()
    };
    let distance = |point: Point| match line {
        Some(line) => -line.cross(point) as f64 / between(line.points()[0], line.points()[1]),
        None => between(point, last),
    };
    let caption = match line.map(Line::points) {
        Some([from, to]) => format!("In order, by distance from the line through {from} and {to}"),
        None => format!("In order, by distance from the last point, {last}"),
    };
    let foot = TOP + RUNG * game.named().len() as f64;
    let labels = SPINE - REACH - 12.0;
    canvas.text(at(labels - 200.0, TOP - 22.0), Align::Start, INK, caption);
    for (tick, label) in [(1e-6, "10⁻⁶"), (1.0, "1"), (1e3, "10³"), (1e9, "10⁹")] {
        for x in [ladder_x(-tick), ladder_x(tick)] {
            canvas.line(at(x, TOP), at(x, foot), FAINT, 1.0);
            canvas.text(at(x, foot + 12.0), Align::Middle, INK, label);
        }
    }
    canvas.line(at(SPINE, TOP), at(SPINE, foot), ACCENT, 1.5);
    canvas.text(at(SPINE, foot + 12.0), Align::Middle, INK, 0);
    let usual_side = usual_side(game, line);
    for (index, &(point, colour)) in game.named().iter().enumerate() {
        let y = TOP + RUNG * (index as f64 + 0.5);
        let is_astray = line.is_some_and(|line| side_for_black(line, point, colour) != usual_side);
        let ink = if is_astray { ALARM } else { INK };
        canvas.text(at(labels - 180.0, y), Align::End, ink, index + 1);
        canvas.text(at(labels, y), Align::End, ink, point);
        let centre = at(ladder_x(distance(point)), y);
        canvas.line(at(SPINE, y), centre, FAINT, 1.0);
        if is_astray {
            canvas.circle(centre, 7.0, Paint { fill: ALARM, outline: ALARM });
        }
        canvas.circle(centre, 4.0, paint(colour));
    }
}

/// The side of the line that must be black's if this point is to be on its own colour's side. It is
/// 1 for the left, -1 for the right, and 0 if the point is on the line.
fn side_for_black(line: Line, point: Point, colour: Colour) -> i64 {
    line.cross(point).signum() * if colour == Colour::Black { 1 } else { -1 }
}

/// The value of `side_for_black`, 1 or -1, that more points agree on, or 1 on a tie. The other
/// points are shown as wrong.
fn usual_side(game: &Game, line: Option<Line>) -> i64 {
    let votes = game
        .named()
        .iter()
        .filter_map(|&(point, colour)| Some(side_for_black(line?, point, colour)));
    if votes.sum::<i64>() < 0 { -1 } else { 1 }
}

fn ladder_x(distance: f64) -> f64 {
    if distance == 0.0 {
        return SPINE;
    }
    SPINE + distance.signum() * (distance.abs().log2() + OCTAVES) / (2.0 * OCTAVES) * REACH
}
