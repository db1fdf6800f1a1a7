//! The dwarves' suite. Solutions go wrong by assuming a colour, on colours that push their
//! search to one end, and by running out of room at the largest n.

use oorandom::Rand32;

use super::{Case, Depth, without_repeats};
use crate::dwarves::{Colour, Test};
use crate::text::{self, Reader};

/// The contest's largest n.
const MOST_POINTS: usize = 30;

impl Case for Test {
    fn suite(depth: Depth, seed: u64) -> Vec<Self> {
        let is_exhaustive = depth == Depth::Exhaustive;
        // The largest n that gets every colouring.
        let complete = if is_exhaustive { 9 } else { 5 };
        let (mut random, mut cases) = (Rand32::new(seed), Vec::new());
        for points in 1..=MOST_POINTS {
            let hack = |is_white: &dyn Fn(usize) -> bool| {
                let colour = |turn| if is_white(turn) { Colour::White } else { Colour::Black };
                Self::Hack((0..points).map(colour).collect())
            };
            if points <= complete {
                let colouring = |bits: usize| hack(&|turn| bits >> (points - 1 - turn) & 1 == 1);
                cases.extend((0..1 << points).map(colouring));
                continue;
            }
            let is_thorough = is_exhaustive || points == MOST_POINTS;
            for first in [false, true] {
                cases.push(hack(&|_| first));
                cases.push(Self::Seeded { points, seed: first.into() });
                // Below the largest n, the two first colours take turns.
                if is_thorough || first == (points % 2 == 1) {
                    cases.push(hack(&|turn| first ^ (turn % 2 == 1)));
                    let changes =
                        (1..points).filter(|&it| is_thorough || it == 1 || it == points - 1);
                    cases.extend(changes.map(|change| hack(&|turn| first ^ (turn >= change))));
                }
            }
            let tosses = match (is_exhaustive, points) {
                (true, MOST_POINTS) => 500,
                (_, MOST_POINTS) | (true, _) => 10,
                _ => 0,
            };
            for _ in 0..tosses {
                let bits = random.rand_u32();
                cases.push(hack(&|turn| bits >> turn & 1 == 1));
                cases.push(Self::Seeded { points, seed: random.rand_u32().into() });
            }
        }
        without_repeats(cases)
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, text::Error> {
        Self::read_up_to(MOST_POINTS, input)
    }

    /// The same start with fewer points, then the game less any one colour.
    fn smaller(&self, _: Option<u64>) -> Vec<Self> {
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
