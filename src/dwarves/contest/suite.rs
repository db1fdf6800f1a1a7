//! The test suite for the dwarves. In a game, a solution names points, is told the colour of each,
//! and must then separate the colours with a line. Solutions go wrong by assuming a colour, on
//! colours that push their binary search to one end, and by running out of coordinates to halve at
//! the largest number of points.

use oorandom::Rand32;

use crate::contest::{Depth, without_repeats};
use crate::dwarves::{Colour, Test};

/// The most points in a game of the original contest.
pub const CONTEST_POINTS: usize = 30;

impl Test {
    /// Smaller tests to try when shrinking a failure. First come the shorter prefixes of this game.
    /// If the colours are fixed, the game with any one colour removed follows.
    pub(super) fn smaller(&self) -> Vec<Self> {
        let fewer = 1..self.points();
        match *self {
            Self::Points(_) => fewer.map(Self::Points).collect(),
            Self::Seeded { seed, .. } => {
                fewer.map(|points| Self::Seeded { points, seed }).collect()
            }
            Self::Hack(ref colours) => {
                let starts = fewer.map(|points| colours[..points].to_vec());
                let gaps =
                    (0..colours.len()).map(|gap| [&colours[..gap], &colours[gap + 1..]].concat());
                starts.chain(gaps).filter(|it| !it.is_empty()).map(Self::Hack).collect()
            }
        }
    }
}

/// The suite for games of up to `max` points.
pub fn cases(max: usize, depth: Depth, seed: u64) -> Vec<Test> {
    // Games of up to `complete` points get every colouring. Larger sizes get random games in pairs:
    // one with random fixed colours, and one with a random seed. `tosses` is the number of pairs at
    // `max` points, and `earlier_tosses` the number at each smaller size.
    let (complete, tosses, earlier_tosses) = match depth {
        Depth::Stored => (3, 4, 0),
        Depth::Usual => (5, 10, 0),
        Depth::Exhaustive => (9, 500, 10),
    };
    let (mut random, mut cases) = (Rand32::new(seed), Vec::new());
    for points in 1..=max {
        let hack = |is_white: &dyn Fn(usize) -> bool| {
            let colour = |turn| if is_white(turn) { Colour::White } else { Colour::Black };
            Test::Hack((0..points).map(colour).collect())
        };
        if points <= complete {
            let colouring = |bits: usize| hack(&|turn| bits >> (points - 1 - turn) & 1 == 1);
            cases.extend((0..1 << points).map(colouring));
            continue;
        }
        for first in [false, true] {
            let change_at = |change: usize| hack(&|turn| first ^ (turn >= change));
            let alternation = hack(&|turn| first ^ (turn % 2 == 1));
            // The games that find the most bugs come first, since a shorter suite keeps only the
            // start of this list.
            let mut games = vec![change_at(points), Test::Seeded { points, seed: first.into() }];
            games.extend([alternation, change_at(points - 1)]);
            games.extend((1..points - 1).map(change_at));
            // Below `max` points, only one of the two starting colours gets the longer list of
            // games. The colours take turns, by the parity of the number of points.
            let has_turn = first == (points % 2 == 1);
            games.truncate(match depth {
                Depth::Stored if points == max => 5,
                Depth::Stored => 2 * usize::from(has_turn),
                Depth::Usual if points < max => 2 + 3 * usize::from(has_turn),
                _ => games.len(),
            });
            cases.extend(games);
        }
        for _ in 0..if points == max { tosses } else { earlier_tosses } {
            let bits = Vec::from_iter((0..points.div_ceil(32)).map(|_| random.rand_u32()));
            cases.push(hack(&|turn| bits[turn / 32] >> (turn % 32) & 1 == 1));
            cases.push(Test::Seeded { points, seed: random.rand_u32().into() });
        }
    }
    without_repeats(cases)
}
