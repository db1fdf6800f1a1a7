//! How the referee picks colours, and the hack format that fixes them in advance.

use oorandom::Rand32;
use presolved::dwarves::{Colour, Game, Point};

use crate::cli::Result;
use crate::cli::input::{Input, Place};

/// No strategy can guarantee more than 118. At this many, all the replies still fit in the
/// smallest pipe, so a solution that never reads cannot block the referee.
pub const MOST_POINTS: u64 = 500;

pub enum Hats {
    Adaptive,
    Random(Rand32),
    Fixed(Vec<Colour>),
}

impl Hats {
    pub fn pick(&mut self, game: &Game, point: Point) -> Colour {
        match self {
            Self::Adaptive => game.adaptive_colour(point),
            Self::Random(generator) => colour(generator.rand_u32() >> 31 == 1),
            Self::Fixed(colours) => colours[game.named().len()],
        }
    }
}

/// What a test's file gives.
pub enum Test {
    Points(usize),
    Hack(Vec<Colour>),
}

impl Test {
    /// Reads the hack format, or just a number of points.
    pub fn read(input: &mut Input) -> Result<Self> {
        const OPENING: &str = "`hack` or the number of points";
        input.word(Place::AnyLine, OPENING)?;
        if !input.word_is("hack") {
            let points = input.word_as_number(&OPENING, 1..=MOST_POINTS)?;
            input.end(Place::AnyLine, "the number of points (colours need `hack` first)")?;
            return Ok(Self::Points(points as usize));
        }
        let points = input.number(Place::AnyLine, "the number of points", 1..=MOST_POINTS)?;
        let colours = (1..=points).map(|index| {
            let what = format_args!("colour {index} of {points}");
            Ok(colour(input.number(Place::AnyLine, what, 0..=1)? == 1))
        });
        let colours = colours.collect::<Result<_>>()?;
        input.end(Place::AnyLine, "the test")?;
        Ok(Self::Hack(colours))
    }
}

/// A game in the hack format. Points that it did not reach are black.
pub fn hack(game: &Game, points: usize) -> String {
    let is_white =
        |index: usize| game.named().get(index).is_some_and(|named| named.1 == Colour::White);
    let digits: Vec<&str> =
        (0..points).map(|index| if is_white(index) { "1" } else { "0" }).collect();
    format!("hack\n{points}\n{}", digits.join(" "))
}

fn colour(is_white: bool) -> Colour {
    if is_white { Colour::White } else { Colour::Black }
}
