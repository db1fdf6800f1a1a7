//! Draws a game twice: to scale, and as a ladder that stays legible when points crowd together.
//!
//! The ladder has a rung for each point, and places it by the logarithm of its signed distance
//! from the final line. A game with no line is measured from its last point, with no sign.

use super::referee::Game;
use super::{Colour, Line, Point};
use crate::canvas::{ACCENT, ALARM, Align, At, Canvas, FAINT, INK, PAPER, Paint, Picture, at};

const MARGIN: f64 = 30.0;
const TOP: f64 = 70.0;
const MAP_SIDE: f64 = 360.0;
const RUNG: f64 = 15.0;
/// Where the ladder's distance 0 is, and how far it reaches on each side.
const SPINE: f64 = 880.0;
const REACH: f64 = 230.0;
/// On the grid, every distance other than 0 is between 2^-31 and 2^31.
const OCTAVES: f64 = 32.0;

impl Game {
    /// The points and the final line, if there is one, under the verdict.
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

/// The smallest square around the named points, with a little room.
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

/// The part of the line through two places that is on the map.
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

/// The side of the line on which a point would have the black points be, or 0 if it is on it.
fn side_for_black(line: Line, point: Point, colour: Colour) -> i64 {
    line.cross(point).signum() * if colour == Colour::Black { 1 } else { -1 }
}

/// The side for black on which most points agree.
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
