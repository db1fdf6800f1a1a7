//! The judge's side of the dialogue, apart from who is on the other end.

use presolved::dwarves::{Game, Line, Point};

use super::hats::Hats;
use crate::cli::Result;
use crate::cli::error::{Kind, unless_closed};
use crate::cli::input::{Input, Place};
use crate::cli::output::Output;

pub struct Dialogue {
    pub points: usize,
    hats: Hats,
    pub game: Game,
    /// The solution's final line, right or wrong.
    pub line: Option<Line>,
}

impl Dialogue {
    pub fn new(points: usize, hats: Hats) -> Self {
        Self { points, hats, game: Game::new(), line: None }
    }

    /// Plays up to the final line, and judges it.
    pub fn play(&mut self, solution: &mut Input, replies: &mut Output<'_>) -> Result {
        reply(replies, self.points)?;
        while self.game.named().len() < self.points {
            let point = read_point(solution, Place::AnyLine, &self.awaited())?;
            solution.end(Place::ThisLine, "a point")?;
            let colour = self.hats.pick(&self.game, point);
            self.game.name(point, colour).map_err(|fault| solution.locate(Kind::No, fault))?;
            reply(replies, colour)?;
        }
        let from = read_point(solution, Place::AnyLine, &self.awaited())?;
        let to = read_point(solution, Place::ThisLine, "the final line's second point")?;
        solution.end(Place::ThisLine, "the final line")?;
        let line = Line::new(from, to).map_err(|fault| solution.locate(Kind::No, fault))?;
        self.line = Some(line);
        self.game.check(line).map_err(|fault| {
            let fault = solution.locate(Kind::No, fault);
            match self.game.inseparable_from() {
                Some(point) => {
                    fault.and(format_args!("; from point {point} on, no line could be right"))
                }
                None => fault,
            }
        })
    }

    /// What the solution has to do next.
    pub fn awaited(&self) -> String {
        match self.game.named().len() {
            named if named < self.points => format!("point {} of {}", named + 1, self.points),
            _ if self.line.is_none() => "the final line".into(),
            _ => "the solution to exit".into(),
        }
    }

    /// Sends the replies that a game cut short still owes. Some runners wait for the solution
    /// without closing its input, and would hang while it waits for a colour.
    pub fn release(&self, replies: &mut Output<'_>) -> Result {
        (self.game.named().len()..self.points).try_for_each(|_| reply(replies, "black"))
    }
}

/// A solution that has stopped listening is judged by what it printed.
fn reply(replies: &mut Output<'_>, text: impl std::fmt::Display) -> Result {
    unless_closed(writeln!(replies, "{text}").and_then(|()| replies.flush()))
}

fn read_point(solution: &mut Input, place: Place, what: &str) -> Result<Point> {
    let x = solution.integer(place, format_args!("the x of {what}"))?;
    let y = solution.integer(Place::ThisLine, format_args!("the y of {what}"))?;
    Point::new(x, y).map_err(|fault| solution.locate(Kind::No, fault))
}
