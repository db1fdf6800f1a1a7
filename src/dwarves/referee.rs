//! The judge's side of the dialogue, apart from who is on the other end.

use std::fmt;

use super::{Colour, Error, Game, Hats, Line, MOST_POINTS, Point, Test};
use crate::text::reader::Place;
use crate::text::{self, Reader, Writer};
use crate::verdict::{Stop, Verdict};

/// How many points an accepted line separates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Separated(pub usize);

/// What a solution did wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The rule that it broke.
    pub error: Error,
    /// For a wrong line, the number of the point from which none could be right, if there is one.
    pub inseparable_from: Option<usize>,
}

/// Plays one game against a solution, on the contest's grid.
///
/// ```
/// use presolved::dwarves::{Hats, Referee};
/// use presolved::text::{Reader, Writer};
///
/// let mut referee = Referee::new(1, Hats::Adaptive { seed: 0 });
/// let mut solution = Reader::output("0 0\n5 0 5 1\n".as_bytes(), "solution");
/// let verdict = referee.play(&mut solution, &mut Writer::new(std::io::sink(), "replies"))?;
/// assert_eq!(verdict.to_string(), "the line separates 1 of 1 points");
/// # Ok::<(), presolved::text::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Referee {
    points: usize,
    hats: Hats,
    game: Game,
    line: Option<Line>,
}

impl Referee {
    /// A referee for a game of this many points, or [`MOST_POINTS`] if that is fewer.
    #[must_use]
    pub fn new(points: usize, hats: Hats) -> Self {
        Self { points: points.min(MOST_POINTS), hats, game: Game::new(), line: None }
    }

    /// Plays up to the final line, and judges it. The solution's numbers are tokens: any white
    /// space parts them. A solution that has stopped listening is judged by what it printed.
    ///
    /// # Errors
    /// If a read or a write fails.
    pub fn play(
        &mut self,
        solution: &mut Reader<'_>,
        replies: &mut Writer<'_>,
    ) -> Result<Verdict<Separated, Fault>, text::Error> {
        Verdict::of(self.converse(solution, replies))
    }

    /// Reads the solution's output to its end, and withdraws an acceptance if there is more.
    ///
    /// # Errors
    /// If a read fails.
    pub fn finish(
        verdict: Verdict<Separated, Fault>,
        solution: &mut Reader<'_>,
    ) -> Result<Verdict<Separated, Fault>, text::Error> {
        let Verdict::Accepted(praise) = verdict else { return Ok(verdict) };
        let silence = solution.end(Place::AnyLine, "the final line");
        Verdict::of(silence.map(|()| praise).map_err(Stop::Text))
    }

    /// Sends the replies that a game cut short still owes, for a runner that would otherwise
    /// wait for ever while the solution waits for a colour.
    ///
    /// # Errors
    /// If a write fails.
    pub fn release(&self, replies: &mut Writer<'_>) -> Result<(), text::Error> {
        (self.game.named().len()..self.points).try_for_each(|_| replies.offer(Colour::Black))
    }

    /// The points so far.
    #[must_use]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The solution's final line, right or wrong.
    #[must_use]
    pub fn line(&self) -> Option<Line> {
        self.line
    }

    /// What the solution has to print next, in words, unless it has printed all.
    #[must_use]
    pub fn awaited(&self) -> Option<String> {
        match self.game.named().len() {
            named if named < self.points => Some(format!("point {} of {}", named + 1, self.points)),
            _ => self.line.is_none().then(|| "the final line".into()),
        }
    }

    /// A test that replays this game. Points that it did not reach keep a fixed colour, and are
    /// otherwise black.
    #[must_use]
    pub fn hack(&self) -> Test {
        let mut colours = match &self.hats {
            Hats::Fixed(colours) => colours.clone(),
            _ => self.game.named().iter().map(|&(_, colour)| colour).collect(),
        };
        colours.resize(self.points, Colour::Black);
        Test::Hack(colours)
    }

    fn converse(
        &mut self,
        solution: &mut Reader<'_>,
        replies: &mut Writer<'_>,
    ) -> Result<Separated, Stop<Fault>> {
        replies.offer(self.points)?;
        while self.game.named().len() < self.points {
            let point = read_point(solution, &self.awaited().unwrap_or_default())?;
            let colour = self.hats.pick(&self.game, point);
            self.game.name(point, colour).map_err(|error| solution.locate(Fault::from(error)))?;
            replies.offer(colour)?;
        }
        let from = read_point(solution, "the final line")?;
        let to = read_point(solution, "the final line's second point")?;
        let line = Line::new(from, to).map_err(|error| solution.locate(Fault::from(error)))?;
        self.line = Some(line);
        let inseparable_from = self.game.inseparable_from();
        self.game
            .check(line)
            .map_err(|error| solution.locate(Fault { error, inseparable_from }))?;
        Ok(Separated(self.points))
    }
}

fn read_point(solution: &mut Reader<'_>, what: &str) -> Result<Point, Stop<Fault>> {
    let x = solution.integer(Place::AnyLine, format_args!("the x of {what}"))?;
    let y = solution.integer(Place::AnyLine, format_args!("the y of {what}"))?;
    Ok(Point::new(x, y).map_err(|error| solution.locate(Fault::from(error)))?)
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { error, inseparable_from: None }
    }
}

impl fmt::Display for Separated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the line separates {0} of {0} points", self.0)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)?;
        match self.inseparable_from {
            Some(point) => write!(f, "; from point {point} on, no line could be right"),
            None => Ok(()),
        }
    }
}
