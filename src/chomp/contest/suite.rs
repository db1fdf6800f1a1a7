//! Chomp's suite. Solutions precompute at each start, so it has few runs, and full ones.

use std::fmt;

use oorandom::Rand32;

use super::judge::DataSets;
use crate::chomp::Rows;
use crate::contest::suite::{Case, Depth, without_repeats};
use crate::tables::{self, COLUMNS, Entry};
use crate::text::{self, Reader};

/// The contest's largest count.
const MOST_DATA_SETS: usize = 1_000;
/// Every position with rows up to this long fits in one run.
const SMALL_ROW: u64 = 16;

type Lengths = [u64; 3];

/// An input of the Chomp contest: from 1 to 1,000 data sets, labelled from 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ChompCase(Vec<Lengths>);

impl ChompCase {
    /// The position that a line of the output answers, or else the first.
    #[must_use]
    pub fn position(&self, line: Option<u64>) -> Rows {
        Rows::new(&self.0[self.index(line).unwrap_or(0)]).expect("a case holds only positions")
    }

    fn index(&self, line: Option<u64>) -> Option<usize> {
        usize::try_from(line?.checked_sub(1)?).ok().filter(|&index| index < self.0.len())
    }
}

impl Case for ChompCase {
    /// `0 0 0` is left out. The contest never gave it, and its statement gives it no answer.
    fn suite(depth: Depth, seed: u64) -> Vec<Self> {
        let mut random = Rand32::new(seed);
        let all: Vec<(Lengths, usize)> =
            tables::entries().map(|it| (it.rows(), it.winning_bites().count())).collect();
        let all_that = |is_wanted: &dyn Fn(Lengths, usize) -> bool| -> Vec<Lengths> {
            all.iter().filter(|&&(rows, bites)| is_wanted(rows, bites)).map(|it| it.0).collect()
        };
        let mut some_that = |is_wanted: &dyn Fn(Lengths, usize) -> bool| {
            let mut picked = shuffled(all_that(is_wanted), &mut random);
            picked.truncate(MOST_DATA_SETS);
            picked.sort_unstable();
            picked
        };
        // A position has four sides that it can lie against. Along an edge it touches two.
        let sides = |[bottom, middle, top]: Lengths| {
            [bottom == COLUMNS, bottom == middle, middle == top, top == 0]
                .map(u8::from)
                .iter()
                .sum::<u8>()
        };
        let loses = |rows: Lengths| Entry::new(&rows).is_ok_and(|it| it.official_bite().is_none());
        let is_near_miss = |rows: Lengths, bites: usize| {
            let shorter =
                |row| std::array::from_fn(|it| rows[it].saturating_sub(u64::from(it == row)));
            bites > 0 && (0..3).map(shorter).any(loses)
        };
        let mut groups = vec![
            vec![[1, 0, 0]],
            all_that(&|[bottom, ..], _| bottom <= SMALL_ROW),
            all_that(&|rows, _| sides(rows) >= 2),
            all_that(&|_, bites| bites == 0),
            some_that(&is_near_miss),
            some_that(&|rows, _| sides(rows) == 1),
            some_that(&|_, bites| bites == 1),
            some_that(&|_, bites| bites == 2),
            some_that(&|_, bites| bites == 3),
        ];
        // Out of order and with repeats, for solutions that carry something between data sets.
        let mixed = shuffled(groups.concat(), &mut random);
        let repeated = [&mixed[..MOST_DATA_SETS / 2]; 2].concat();
        groups.push(shuffled(repeated, &mut random));
        if depth == Depth::Exhaustive {
            groups.insert(2, all_that(&|[bottom, ..], _| bottom > SMALL_ROW));
        }
        without_repeats(
            groups.iter().flat_map(|it| it.chunks(MOST_DATA_SETS)).map(|it| Self(it.to_vec())),
        )
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, text::Error> {
        let (mut data_sets, mut all) =
            (DataSets::new(input, Some(MOST_DATA_SETS as u64))?, Vec::new());
        while let Some(data_set) = data_sets.next()? {
            all.push(data_set.lengths);
        }
        Ok(Self(all))
    }

    /// The faulty data set alone, then ever smaller parts dropped from either end.
    fn smaller(&self, line: Option<u64>) -> Vec<Self> {
        let count = self.0.len();
        let at_fault =
            self.index(line).into_iter().flat_map(|index| [index..index + 1, 0..index + 1]);
        let dropped = (1..usize::BITS).map(|halvings| count >> halvings).take_while(|&it| it > 0);
        let parts =
            at_fault.chain(dropped.flat_map(|dropped| [0..count - dropped, dropped..count]));
        let parts = parts.filter(|part| part.len() < count).map(|part| Self(self.0[part].to_vec()));
        // What is left may be an early data set that spoils the last.
        let ends = (count > 2).then(|| Self(vec![self.0[0], self.0[count - 1]]));
        parts.chain(ends).collect()
    }
}

impl fmt::Display for ChompCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.len())?;
        (1..).zip(&self.0).try_for_each(|(label, [bottom, middle, top]): (usize, _)| {
            write!(f, "\n{label} {bottom} {middle} {top}")
        })
    }
}

fn shuffled(mut positions: Vec<Lengths>, random: &mut Rand32) -> Vec<Lengths> {
    for last in (1..positions.len()).rev() {
        positions.swap(last, random.rand_range(0..last as u32 + 1) as usize);
    }
    positions
}
