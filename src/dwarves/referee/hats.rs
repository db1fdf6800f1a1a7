//! A test of the dwarves, which is a number of points and a way to pick their colours, and the
//! format of a test's file.
//!
//! In a game, a solution names points, the referee replies to each with black or white, and the
//! solution must then separate the colours with a line. In the puzzle a dwarf stands on each point,
//! and the colour is that of his hat, so the colours are also called hats.

use std::fmt;

use oorandom::Rand32;

use super::Game;
use crate::dwarves::contest::play;
use crate::dwarves::{Colour, Grid, Point, Strategy};
use crate::text::{self, ANY, Place, Reader, Writer, value};

/// The most points in a refereed game. No strategy can guarantee more than 118. At this many,
/// all the replies still fit in the smallest pipe, so a solution that never reads cannot block
/// the referee.
pub const MOST_POINTS: usize = 500;

/// How the referee picks colours.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hats {
    /// The referee picks the colour that makes the points inseparable if there is one, and
    /// otherwise the colour that leaves less room for a separating line. The seed breaks ties, and
    /// the first hat is always a tie. With seed 0 every tie goes to black, and with seed 1 to
    /// white. Any other seed breaks ties at random.
    Adaptive {
        /// The seed.
        seed: u64,
    },
    /// The referee picks the colour that leaves fewer separating lines through two grid points. On
    /// a tie, or if the grid has too many lines to list, it picks as `Adaptive` does with seed 0.
    FewestLines,
    /// Each colour is a toss of a coin.
    Random {
        /// The coin's seed.
        seed: u64,
    },
    /// The colours are fixed in advance. Any that are missing are black.
    Fixed(Vec<Colour>),
}

/// Picks a hat's colour. This is a trait so that the method stays out of the public API of
/// [`Hats`]. It takes a [`Game`], which is not in the public API either.
pub trait PickColour {
    /// The colour that `point` gets if it is the next point named in `game`.
    #[must_use]
    fn pick(&self, game: &Game, point: Point) -> Colour;
}

impl PickColour for Hats {
    fn pick(&self, game: &Game, point: Point) -> Colour {
        let turn = game.named().len();
        let toss = |seed: u64| {
            let mut coin = Rand32::new(seed);
            (0..turn).for_each(|_| _ = coin.rand_u32());
            colour(coin.rand_u32() >> 31 == 1)
        };
        match *self {
            Self::Adaptive { seed } => {
                game.colour_leaving_less_area(point).unwrap_or_else(|| match seed {
                    0 | 1 => colour(seed == 1),
                    _ => toss(seed),
                })
            }
            Self::FewestLines => game
                .colour_leaving_fewer_lines(point)
                .unwrap_or_else(|| Self::Adaptive { seed: 0 }.pick(game, point)),
            Self::Random { seed } => toss(seed),
            Self::Fixed(ref colours) => colours.get(turn).copied().unwrap_or(Colour::Black),
        }
    }
}

/// The contents of a test's file. It displays as that file, with no final line end.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Test {
    /// A number of points: `30`.
    Points(usize),
    /// A number of points, and a seed for the hats: `30 seed 7`.
    Seeded {
        /// The number of points.
        points: usize,
        /// The seed.
        seed: u64,
    },
    /// The hack format, which fixes the colours: `hack`, their number, then 0 for each black
    /// and 1 for each white.
    Hack(Vec<Colour>),
}

impl Test {
    /// Reads a test's file.
    ///
    /// # Errors
    /// If it breaks its format, or a read fails.
    pub fn read(input: &mut Reader<'_>) -> Result<Self, text::Error> {
        Self::read_up_to(MOST_POINTS, input)
    }

    pub(crate) fn read_up_to(most_points: usize, input: &mut Reader<'_>) -> text::Result<Self> {
        const OPENING: &str = "`hack` or the number of points";
        let is_hack = |word: &str| word.eq_ignore_ascii_case("hack");
        input.skip_titles(|line| value::words(line).next().is_some_and(is_hack))?;
        let counts = 1..=most_points as u64;
        input.word(Place::AnyLine, OPENING)?;
        if !input.word_is("hack") {
            let points = input.word_as_number(&OPENING, counts)? as usize;
            if !input.has_more()? {
                return Ok(Self::Points(points));
            }
            let expected = "`seed` or the end of the input (colours need `hack` first)";
            input.choice(Place::AnyLine, expected, &[("seed", ())])?;
            let seed = input.number(Place::AnyLine, "the seed", ANY)?;
            return input.end(Place::AnyLine, "the test").map(|()| Self::Seeded { points, seed });
        }
        let points = input.number(Place::AnyLine, "the number of points", counts)?;
        let colours = (1..=points).map(|index| {
            let what = format_args!("colour {index} of {points}");
            Ok(colour(input.number(Place::AnyLine, what, 0..=1)? == 1))
        });
        let test = Self::Hack(colours.collect::<text::Result<_>>()?);
        // Stored hack files of lost games may end in the word `rejected`, which is ignored.
        if input.has_more()? {
            input.choice(
                Place::AnyLine,
                "the end of the input after the test",
                &[("rejected", ())],
            )?;
        }
        input.end(Place::AnyLine, "the test").map(|()| test)
    }

    /// Reads a test, and writes all that the strategy prints against its hats.
    ///
    /// ```
    /// use presolved::dwarves::Test;
    /// use presolved::text::{Reader, Writer};
    ///
    /// let (mut input, mut printed) = (Reader::input("hack 2 0 1".as_bytes(), "in"), Vec::new());
    /// Test::answer(&mut input, &mut Writer::new(&mut printed, "out"))?;
    /// assert_eq!(printed, b"0 0\n268435456 0\n1 0 1 1000000000\n");
    /// # Ok::<(), presolved::text::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the input breaks its format or has more points than the strategy guarantees, or a read
    /// or a write fails.
    pub fn answer(input: &mut Reader<'_>, output: &mut Writer<'_>) -> Result<(), text::Error> {
        let test = Self::read(input)?;
        let (hats, mut game) = (test.hats(), Game::new(Grid::CONTEST));
        let strategy =
            Strategy::new(Grid::CONTEST, test.points() as u32).map_err(|it| input.refuse(it))?;
        play(strategy, output, |point| {
            let colour = hats.pick(&game, point);
            game.name(point, colour).map_err(|it| input.refuse(it))?;
            Ok(colour)
        })
    }

    /// The number of points.
    #[must_use]
    pub fn points(&self) -> usize {
        match self {
            Self::Points(points) | Self::Seeded { points, .. } => *points,
            Self::Hack(colours) => colours.len(),
        }
    }

    /// How the referee picks colours for this test. They are fixed for the hack format, and
    /// otherwise adaptive.
    #[must_use]
    pub fn hats(&self) -> Hats {
        match *self {
            Self::Points(_) => Hats::Adaptive { seed: 0 },
            Self::Seeded { seed, .. } => Hats::Adaptive { seed },
            Self::Hack(ref colours) => Hats::Fixed(colours.clone()),
        }
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Points(points) => write!(f, "{points}"),
            Self::Seeded { points, seed } => write!(f, "{points} seed {seed}"),
            Self::Hack(colours) => {
                let digit = |&colour: &Colour| if colour == Colour::White { "1" } else { "0" };
                let digits: Vec<&str> = colours.iter().map(digit).collect();
                write!(f, "hack\n{}\n{}", colours.len(), digits.join(" "))
            }
        }
    }
}

fn colour(is_white: bool) -> Colour {
    if is_white { Colour::White } else { Colour::Black }
}
