//! The judge's side of a game, over any reader and writer. A solution names points one at a time,
//! and the referee replies to each with a colour, black or white. Then the solution prints a final
//! line, and the referee checks that it separates the two colours.

mod feasible;
mod game;
mod hats;

use std::fmt;

pub use game::Game;
pub use hats::{Hats, MOST_POINTS, PickColour, Test};

use crate::contest::verdict::{Stop, Verdict};
use crate::dwarves::{Colour, Error, Grid, Line, Point};
use crate::text::{self, Place, Reader, Writer};

/// How many points an accepted line separates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Separated(pub usize);

/// What a solution did wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The solution broke a rule.
    Rule(Error),
    /// The solution's line is wrong, and its points were placed so that no line could have been
    /// right.
    Hopeless {
        /// What is wrong with the line.
        error: Error,
        /// The number, counted from 1, of the point after which no line separated the colours.
        from_point: usize,
    },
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
    /// Each pair of coordinates that was read, even one that broke a rule.
    pairs: Vec<[i64; 2]>,
}

impl Referee {
    /// A referee for a game of this many points, or of 500 if that is fewer. `hats` says how the
    /// referee picks each point's colour.
    #[must_use]
    pub fn new(points: usize, hats: Hats) -> Self {
        let points = points.min(MOST_POINTS);
        Self { points, hats, game: Game::new(Grid::CONTEST), line: None, pairs: Vec::new() }
    }

    /// Plays the game up to the final line, and judges that line. Any white space may separate the
    /// solution's numbers. A solution that has closed its input is still judged by what it printed.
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

    /// Checks that the solution prints nothing after its final line. Call it with the verdict of
    /// [`play`](Self::play). If that verdict is an acceptance, this waits for the end of the
    /// output, and rejects the solution if another word comes first. Any other verdict is returned
    /// unchanged.
    ///
    /// # Errors
    /// If a read fails.
    pub fn finish(
        verdict: Verdict<Separated, Fault>,
        solution: &mut Reader<'_>,
    ) -> Result<Verdict<Separated, Fault>, text::Error> {
        let Verdict::Accepted(success) = verdict else { return Ok(verdict) };
        let silence = solution.end(Place::AnyLine, "the final line");
        Verdict::of(silence.map(|()| success).map_err(Stop::Text))
    }

    /// Judges a finished game from all that the solution printed. The referee picks each point's
    /// colour as it does in `play`, but sends no replies. Nothing may follow the final line.
    ///
    /// # Errors
    /// If a read fails.
    pub fn replay(
        &mut self,
        printed: &mut Reader<'_>,
    ) -> Result<Verdict<Separated, Fault>, text::Error> {
        let verdict = self.play(printed, &mut Writer::new(std::io::sink(), "replies"))?;
        Self::finish(verdict, printed)
    }

    /// Sends `black` for each point that was not answered, after a game that ended early. Without
    /// these replies, a solution may wait for a colour for ever, and the program that runs the
    /// solution may wait for ever for it to exit.
    ///
    /// # Errors
    /// If a write fails.
    pub fn release(&self, replies: &mut Writer<'_>) -> Result<(), text::Error> {
        (self.game.named().len()..self.points)
            .try_for_each(|_| replies.send_ignoring_broken_pipe(Colour::Black))
    }

    /// The solution's final line, whether it is right or wrong. It is `None` until one has been
    /// read.
    #[must_use]
    pub fn line(&self) -> Option<Line> {
        self.line
    }

    /// A test that replays this game by fixing its colours in advance, as a `Test::Hack`. A point
    /// that the game did not reach is black, unless [`Hats::Fixed`] gave it a colour.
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
        replies.send_ignoring_broken_pipe(self.points)?;
        while self.game.named().len() < self.points {
            let point = self.read_point(solution, &self.awaited().unwrap_or_default())?;
            let colour = self.hats.pick(&self.game, point);
            self.game.name(point, colour).map_err(|error| solution.locate(Fault::Rule(error)))?;
            replies.send_ignoring_broken_pipe(colour)?;
        }
        let from = self.read_point(solution, "the final line")?;
        let to = self.read_point(solution, "the final line's second point")?;
        let line = Line::new(from, to).map_err(|error| solution.locate(Fault::Rule(error)))?;
        self.line = Some(line);
        self.game.check(line).map_err(|error| {
            solution.locate(match self.game.inseparable_from() {
                Some(from_point) => Fault::Hopeless { error, from_point },
                None => Fault::Rule(error),
            })
        })?;
        Ok(Separated(self.points))
    }

    fn read_point(&mut self, solution: &mut Reader<'_>, what: &str) -> Result<Point, Stop<Fault>> {
        let x = solution.integer(Place::AnyLine, format_args!("the x of {what}"))?;
        let y = solution.integer(Place::AnyLine, format_args!("the y of {what}"))?;
        self.pairs.push([x, y]);
        Ok(Point::new(x, y).map_err(|error| solution.locate(Fault::Rule(error)))?)
    }
}

/// What this project's front ends read from a [`Referee`] to report on a game. This is a trait so
/// that the methods stay out of the public API.
pub trait RefereeRecord {
    /// The game so far, with the points that were named and their colours.
    #[must_use]
    fn game(&self) -> &Game;

    /// What the solution has to print next, as in "point 3 of 30". It is `None` once the solution
    /// has printed its final line.
    #[must_use]
    fn awaited(&self) -> Option<String>;

    /// The solution's moves, as lines of text that a [checker](crate::dwarves::check) can replay.
    ///
    /// A game can be lost after a right final line, as by a crash, and a replay would not see
    /// that. So a right line is left out unless the game was accepted.
    #[must_use]
    fn moves(&self, is_accepted: bool) -> String;

    /// Interleaves the referee's replies with what the solution printed. The referee's lines start
    /// with `<`, and the solution's with `>`.
    #[must_use]
    fn dialogue(&self, printed: &str) -> String;
}

impl RefereeRecord for Referee {
    fn game(&self) -> &Game {
        &self.game
    }

    fn awaited(&self) -> Option<String> {
        match self.game.named().len() {
            named if named < self.points => Some(format!("point {} of {}", named + 1, self.points)),
            _ => self.line.is_none().then(|| "the final line".into()),
        }
    }

    fn moves(&self, is_accepted: bool) -> String {
        let (points, line) = self.pairs.split_at(self.points.min(self.pairs.len()));
        let mut moves: Vec<&[[i64; 2]]> = points.chunks(1).collect();
        let is_right = self.line.is_some_and(|line| self.game.check(line).is_ok());
        if !line.is_empty() && (is_accepted || !is_right) {
            moves.push(line);
        }
        let text = |pairs: &[[i64; 2]]| {
            Vec::from_iter(pairs.as_flattened().iter().map(i64::to_string)).join(" ") + "\n"
        };
        moves.into_iter().map(text).collect()
    }

    fn dialogue(&self, printed: &str) -> String {
        let (mut dialogue, mut numbers) = (format!("< {}\n", self.points), 0);
        for line in printed.lines() {
            let answered = numbers / 2;
            numbers += line.split_ascii_whitespace().count();
            dialogue += &format!("> {line}\n");
            let named = self.game.named().iter().take(numbers / 2).skip(answered);
            dialogue.extend(named.map(|(_, colour)| format!("< {colour}\n")));
        }
        dialogue
    }
}

impl fmt::Display for Separated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the line separates {0} of {0} points", self.0)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule(error) => error.fmt(f),
            Self::Hopeless { error, from_point } => {
                write!(f, "{error}; from point {from_point} on, no line could be right")
            }
        }
    }
}
