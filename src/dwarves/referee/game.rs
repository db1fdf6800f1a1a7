//! The referee's side of a game: the points so far, the colour that makes a new point hardest for
//! the player, and the check of the final line. The player names points, the referee colours each
//! one black or white, and the player's final line must separate the two colours.

use std::cmp::Ordering;
use std::sync::OnceLock;

use super::feasible::FeasibleLines;
use crate::dwarves::{Colour, Error, Grid, Line, Point};

/// The largest side of a grid whose lines are listed one by one.
const LARGEST_LISTED_SIDE: u32 = 32;

/// A game as the referee sees it, in exact integer arithmetic.
///
/// ```
/// use presolved::dwarves::{Colour, Grid, Point};
/// use presolved::internal::dwarves::Game;
///
/// let mut game = Game::new(Grid::CONTEST);
/// game.name(Point::new(0, 0)?, Colour::Black)?;
/// game.name(Point::new(8, 8)?, Colour::Black)?;
///
/// // A white point between two black ones leaves no line.
/// game.name(Point::new(3, 3)?, Colour::White)?;
/// assert_eq!(game.inseparable_from(), Some(3));
/// # Ok::<(), presolved::dwarves::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    grid: Grid,
    named: Vec<(Point, Colour)>,
    feasible: FeasibleLines,
    inseparable_from: Option<usize>,
    /// The final lines that would be accepted. They are listed when first asked for, and then kept
    /// up to date.
    lines: OnceLock<Vec<Line>>,
}

impl Game {
    /// A game in which no point is named yet.
    #[must_use]
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            named: Vec::new(),
            feasible: FeasibleLines::new(grid),
            inseparable_from: None,
            lines: OnceLock::new(),
        }
    }

    /// The points so far, in order, with their colours.
    #[must_use]
    pub fn named(&self) -> &[(Point, Colour)] {
        &self.named
    }

    /// The colour for `point` that leaves less room for a separating line, as [`FeasibleLines`]
    /// measures it, or `None` on a tie. A colour that makes the points inseparable leaves no room.
    pub(super) fn colour_leaving_less_area(&self, point: Point) -> Option<Colour> {
        let [black, white] = [Colour::Black, Colour::White].map(|it| self.feasible.with(point, it));
        lesser(black.compare_area(&white))
    }

    /// The colour for `point` that leaves fewer [`separating_lines`](Self::separating_lines). It is
    /// `None` on a tie, for the first point, and if the grid has too many lines to list.
    pub(super) fn colour_leaving_fewer_lines(&self, point: Point) -> Option<Colour> {
        let (&first, lines) = (self.named.first()?, self.lines()?);
        let left = |colour| lines.iter().filter(|&&it| agrees(it, first, (point, colour))).count();
        lesser(left(Colour::Black).cmp(&left(Colour::White)))
    }

    /// Adds a point with its colour.
    ///
    /// # Errors
    /// [`Error::Repeated`] if it has been named before, and [`Error::OffGrid`] if it is off
    /// this game's grid.
    pub fn name(&mut self, point: Point, colour: Colour) -> Result<(), Error> {
        self.grid.check(point)?;
        if self.named.iter().any(|&(named, _)| named == point) {
            return Err(Error::Repeated { point });
        }
        self.named.push((point, colour));
        if let Some(lines) = self.lines.get_mut() {
            lines.retain(|&line| agrees(line, self.named[0], (point, colour)));
        }
        self.feasible = self.feasible.with(point, colour);
        if self.feasible.is_empty() {
            self.inseparable_from.get_or_insert(self.named.len());
        }
        Ok(())
    }

    /// The number, counted from 1, of the point after which no line across the grid separates the
    /// colours. It is `None` while some line does, even one that does not pass through two grid
    /// points.
    #[must_use]
    pub fn inseparable_from(&self) -> Option<usize> {
        self.inseparable_from
    }

    /// Every final line that would be accepted. Each is listed once, and given by its two outermost
    /// grid points. It is `None` if the grid's side is over 32, since a grid has about side⁴/4
    /// lines.
    #[must_use]
    pub fn separating_lines(&self) -> Option<Vec<Line>> {
        self.lines().cloned()
    }

    /// Shows why a game is lost, once there are no [`separating_lines`](Self::separating_lines).
    /// The result is the last point, and a minimal set of earlier points that together with it
    /// allow no line. Without any one of those earlier points, some line would separate the rest.
    #[must_use]
    pub fn trap(&self) -> Option<Vec<Point>> {
        self.lines().filter(|lines| lines.is_empty())?;
        let (&last, earlier) = self.named.split_last()?;
        let (lines, mut kept) = (Vec::from_iter(self.grid.lines()), earlier.to_vec());
        for index in (0..kept.len()).rev() {
            let tried = kept.remove(index);
            let separates_the_rest =
                |&line: &Line| kept.iter().chain([&last]).all(|&it| agrees(line, last, it));
            if lines.iter().any(separates_the_rest) {
                kept.push(tried);
            }
        }
        Some(kept.iter().chain([&last]).map(|&(point, _)| point).collect())
    }

    fn lines(&self) -> Option<&Vec<Line>> {
        let list = || self.grid.lines().filter(|&line| self.check(line).is_ok()).collect();
        (self.grid.side() <= LARGEST_LISTED_SIDE).then(|| self.lines.get_or_init(list))
    }

    /// Checks a final line.
    ///
    /// # Errors
    /// [`Error::Touches`], [`Error::Mixes`] or [`Error::Splits`], for the first point at fault.
    /// [`Error::OffGrid`] if one of the line's own points is off this game's grid.
    pub fn check(&self, line: Line) -> Result<(), Error> {
        line.points().into_iter().try_for_each(|point| self.grid.check(point))?;
        let Some(&(first, first_colour)) = self.named.first() else { return Ok(()) };
        for &(point, colour) in &self.named {
            return Err(match colour {
                _ if agrees(line, (first, first_colour), (point, colour)) => continue,
                _ if line.cross(point) == 0 => Error::Touches { point },
                _ if colour == first_colour => Error::Splits { colour, points: [first, point] },
                Colour::Black => Error::Mixes { black: point, white: first },
                Colour::White => Error::Mixes { black: first, white: point },
            });
        }
        Ok(())
    }
}

impl Grid {
    fn check(self, point: Point) -> Result<(), Error> {
        self.point(point.x.into(), point.y.into()).map(drop)
    }

    /// Every line through two or more of the grid's points. Each is listed once, and given by its
    /// two outermost grid points.
    fn lines(self) -> impl Iterator<Item = Line> {
        let side = i64::from(self.side());
        let pairs =
            move |lowest| (0..=side).flat_map(move |x| (lowest..=side).map(move |y| (x, y)));
        // A line has one shortest step from point to point that goes right, or else straight up.
        let steps = pairs(-side).filter(|&step| step > (0, 0) && are_coprime(step.0, step.1));
        steps.flat_map(move |(across, up)| {
            pairs(0).filter_map(move |(x, y)| {
                let after = |steps: i64| self.point(x + steps * across, y + steps * up).ok();
                let from = after(0).filter(|_| after(-1).is_none())?;
                Some(Line { from, to: (1..).map_while(after).last()? })
            })
        })
    }
}

fn are_coprime(one: i64, other: i64) -> bool {
    if other == 0 { one.abs() == 1 } else { are_coprime(other, one % other) }
}

/// Whether a line touches neither of two points, and separates them exactly when their colours
/// differ.
fn agrees(line: Line, one: (Point, Colour), other: (Point, Colour)) -> bool {
    let sides = line.cross(one.0).signum() * line.cross(other.0).signum();
    sides == if one.1 == other.1 { 1 } else { -1 }
}

/// The colour that leaves fewer possible final lines, or `None` for a tie. `black_to_white`
/// compares the lines that remain if the new point is black with those that remain if it is white,
/// as a count or as an area.
fn lesser(black_to_white: Ordering) -> Option<Colour> {
    match black_to_white {
        Ordering::Less => Some(Colour::Black),
        Ordering::Equal => None,
        Ordering::Greater => Some(Colour::White),
    }
}
