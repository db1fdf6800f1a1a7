//! The rules let a referee pick any colour that the test does not fix. So a game is judged with
//! the `replies` that the referee under test gave to the same output.

use super::super::dwarves::{Point, is_won};
use super::{Ruling, number, numbers, words};

const SIDE: i128 = 1_000_000_000;

pub struct Test {
    points: usize,
    /// Whether each hat is white, if the test says.
    fixed: Option<Vec<bool>>,
}

impl Test {
    /// Reads `n`, `n seed s` or the hack format.
    pub fn parse(input: &[u8]) -> Option<Self> {
        let words = words(input);
        let (points, fixed) = match &words[..] {
            [points] => (points, None),
            [points, word, seed] if word == "seed" => {
                (number::<u64>(seed).and(Some(points))?, None)
            }
            [word, points, hats @ ..] if word == "hack" => (points, Some(hats_in(hats, "0", "1")?)),
            _ => return None,
        };
        let points = number(points).filter(|points| (1..=500).contains(points))?;
        fixed.as_ref().is_none_or(|hats| hats.len() == points).then_some(Self { points, fixed })
    }

    /// Judges all that a solution printed.
    pub fn judge(&self, printed: &[u8], replies: &[u8]) -> Ruling {
        Ruling::accepted_if(self.is_won_by(&words(printed), replies))
    }

    /// Judges what a solution printed, as far as its final line.
    pub fn judge_live(&self, printed: &[u8], replies: &[u8]) -> Ruling {
        let mut printed = words(printed);
        printed.truncate(2 * self.points + 4);
        Ruling::accepted_if(self.is_won_by(&printed, replies))
    }

    fn is_won_by(&self, printed: &[String], replies: &[u8]) -> bool {
        let Some(numbers) = numbers(printed).filter(|it| it.len() == 2 * self.points + 4) else {
            return false;
        };
        let points: Vec<Point> = numbers.chunks(2).map(|it| (it[0], it[1])).collect();
        let (named, line) = points.split_at(self.points);
        let is_new = |(index, point)| !named[..index].contains(point);
        if !(numbers.iter().all(|it| (0..=SIDE).contains(it))
            && named.iter().enumerate().all(is_new))
        {
            return false;
        }
        let named: Vec<_> = named.iter().copied().zip(self.hats(replies)).collect();
        is_won(SIDE, &named, line[0], line[1])
    }

    /// The colours of a game whose points were all sound. The referee must have given each one.
    fn hats(&self, replies: &[u8]) -> Vec<bool> {
        let replies = words(replies);
        let hats = hats_in(&replies[1..], "black", "white").expect("a reply is no colour");
        assert_eq!((number(&replies[0]), hats.len()), (Some(self.points), self.points));
        assert!(self.fixed.as_ref().is_none_or(|it| *it == hats), "the test has other colours");
        hats
    }
}

fn hats_in(words: &[String], black: &str, white: &str) -> Option<Vec<bool>> {
    words.iter().map(|word| (word == black || word == white).then_some(word == white)).collect()
}
