//! The referee's side of a game: the points so far, the adaptive colour, and the final check.

use super::room::Room;
use super::{Colour, Error, Line, Point};

/// A game on the contest's grid as the referee sees it, in exact integer arithmetic.
///
/// ```
/// use presolved::dwarves::{Colour, Game, Point};
///
/// let mut game = Game::new();
/// game.name(Point::new(0, 0)?, Colour::Black)?;
/// game.name(Point::new(8, 8)?, Colour::Black)?;
///
/// // A white point between two black ones leaves no line.
/// let between = Point::new(3, 3)?;
/// assert_eq!(game.adaptive_colour(between), Colour::White);
/// game.name(between, Colour::White)?;
/// assert_eq!(game.inseparable_from(), Some(3));
/// # Ok::<(), presolved::dwarves::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    named: Vec<(Point, Colour)>,
    room: Room,
    inseparable_from: Option<usize>,
}

impl Game {
    /// A game in which no point is named yet.
    #[must_use]
    pub fn new() -> Self {
        Self { named: Vec::new(), room: Room::new(), inseparable_from: None }
    }

    /// The points so far, in order, with their colours.
    #[must_use]
    pub fn named(&self) -> &[(Point, Colour)] {
        &self.named
    }

    /// The colour that makes the points inseparable if one does, and otherwise the one that
    /// leaves fewer separating lines. A tie gives black.
    #[must_use]
    pub fn adaptive_colour(&self, point: Point) -> Colour {
        let [black, white] = [Colour::Black, Colour::White].map(|it| self.room.with(point, it));
        if white.is_smaller_than(&black) { Colour::White } else { Colour::Black }
    }

    /// Adds a point.
    ///
    /// # Errors
    /// [`Error::Repeated`] if it has been named before.
    pub fn name(&mut self, point: Point, colour: Colour) -> Result<(), Error> {
        if self.named.iter().any(|&(named, _)| named == point) {
            return Err(Error::Repeated { point });
        }
        self.named.push((point, colour));
        self.room = self.room.with(point, colour);
        if self.room.is_empty() {
            self.inseparable_from.get_or_insert(self.named.len());
        }
        Ok(())
    }

    /// The number, counted from 1, of the point after which no line across the grid separates
    /// the colours. `None` while one does, though it need not pass through two grid points.
    #[must_use]
    pub fn inseparable_from(&self) -> Option<usize> {
        self.inseparable_from
    }

    /// Checks a final line.
    ///
    /// # Errors
    /// [`Error::Touches`], [`Error::Mixes`] or [`Error::Splits`], for the first point at fault.
    pub fn check(&self, line: Line) -> Result<(), Error> {
        let Some(&(first, first_colour)) = self.named.first() else { return Ok(()) };
        for &(point, colour) in &self.named {
            let same_side = line.cross(point).signum() == line.cross(first).signum();
            return Err(match colour {
                _ if line.cross(point) == 0 => Error::Touches { point },
                _ if same_side == (colour == first_colour) => continue,
                _ if !same_side => Error::Splits { colour, points: [first, point] },
                Colour::Black => Error::Mixes { black: point, white: first },
                Colour::White => Error::Mixes { black: first, white: point },
            });
        }
        Ok(())
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new()
    }
}
