//! Chomp's suite. Solutions precompute at each start, so it has few runs, and full ones.

use std::fmt;

use oorandom::Rand32;

use super::answers::{Answers, Lengths};
use super::judge::DataSets;
use crate::chomp_rules::validate;
use crate::contest::{Depth, without_repeats};
use crate::tables::{COLUMNS, Entry};
use crate::text::{self, Reader};

/// The contest's largest count.
const MOST_DATA_SETS: usize = 1_000;
/// Every position with rows up to this long fits in one run.
const SMALL_ROW: u64 = 16;

/// An input of the Chomp contest: from 1 to 1,000 data sets, labelled from 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ChompCase(Vec<Lengths>);

impl ChompCase {
    pub(super) fn data_sets(&self) -> u64 {
        self.0.len() as u64
    }

    pub(super) fn longest_row(&self) -> u64 {
        self.0.iter().map(|&[bottom, ..]| bottom).max().unwrap_or(0)
    }

    /// The faulty data set alone, then ever smaller parts dropped from either end.
    pub(super) fn smaller(&self, line: Option<u64>) -> Vec<Self> {
        let count = self.0.len();
        let index = line.and_then(|line| usize::try_from(line).ok()?.checked_sub(1));
        let at_fault = index
            .filter(|&index| index < count)
            .into_iter()
            .flat_map(|index| [index..index + 1, 0..index + 1]);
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

/// The suite for rows of up to `max` squares. It leaves out `0 0 0`, as the contest did.
pub fn cases(max: u64, depth: Depth, seed: u64) -> Vec<ChompCase> {
    let (mut random, answers) = (Rand32::new(seed), Answers::new(max));
    let all = candidates(&answers, &mut random).into_iter();
    let all: Vec<(Lengths, usize)> = all.map(|rows| (rows, answers.count_bites(rows))).collect();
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
        [bottom == max, bottom == middle, middle == top, top == 0].map(u8::from).iter().sum::<u8>()
    };
    let loses = |rows: Lengths| validate(&rows).is_ok() && answers.bite(rows).is_none();
    let is_near_miss = |rows: Lengths, bites: usize| {
        let shorter = |row| std::array::from_fn(|it| rows[it].saturating_sub(u64::from(it == row)));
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
    let repeated =
        Vec::from_iter(mixed.iter().take(MOST_DATA_SETS / 2).cycle().take(MOST_DATA_SETS).copied());
    if depth == Depth::Stored {
        // For a mark, each run mixes wins and losses, and the runs' rows grow by tenths.
        let tenth = |rows: &Lengths| (rows[0] * 10).div_ceil(max);
        let (mut positions, first) = (without_repeats(mixed), groups.swap_remove(0));
        positions.sort_by_key(tenth);
        let tenths = positions.chunk_by(|one, other| tenth(one) == tenth(other));
        groups = [first].into_iter().chain(tenths.map(Vec::from)).collect();
    }
    groups.push(shuffled(repeated, &mut random));
    if depth == Depth::Exhaustive {
        groups.insert(2, all_that(&|[bottom, ..], _| bottom > SMALL_ROW));
        if max > COLUMNS {
            groups.push(answers.losing());
        }
    }
    without_repeats(
        groups.iter().flat_map(|it| it.chunks(MOST_DATA_SETS)).map(|it| ChompCase(it.to_vec())),
    )
}

pub fn read(max: u64, input: &mut Reader<'_>) -> text::Result<ChompCase> {
    let (mut data_sets, mut all) =
        (DataSets::new(input, max, Some(MOST_DATA_SETS as u64))?, Vec::new());
    while let Some(data_set) = data_sets.next()? {
        all.push(data_set.lengths);
    }
    Ok(ChompCase(all))
}

/// The positions that a suite picks from, in order. They are all that the table holds. Past it there
/// are too many, so they are the edges, and samples of the losing ones, their neighbours and the rest.
fn candidates(answers: &Answers, random: &mut Rand32) -> Vec<Lengths> {
    const LOSING: usize = 3 * MOST_DATA_SETS;
    const OTHERS: usize = 20 * MOST_DATA_SETS;
    let max = answers.max;
    let mut all = Vec::from_iter(Entry::all().map(Entry::rows));
    if max > COLUMNS {
        all.extend((0..=max).flat_map(|it| {
            [[max, max, it], [max, it, it], [max, it, 0], [it, it, it], [it, it, 0], [it, 0, 0]]
        }));
        let losing = answers.losing().into_iter().filter(|rows| rows[0] > COLUMNS);
        // Those with the longest bottom catch a table that is one too short.
        let (longest, rest): (Vec<_>, Vec<_>) = losing.partition(|rows| rows[0] == max);
        for [p, q, r] in longest.into_iter().chain(shuffled(rest, random)).take(LOSING) {
            all.extend([[p, q, r], [p + 1, q, r], [p, q + 1, r], [p, q, r + 1]]);
        }
        for _ in 0..OTHERS {
            let mut rows: Lengths =
                std::array::from_fn(|_| random.rand_range(0..max as u32 + 1).into());
            rows.sort_unstable_by(|one, other| other.cmp(one));
            all.extend([rows, [max, rows[1], rows[2]]]);
        }
        // Otherwise the table's positions would crowd out the long ones.
        all.retain(|rows| {
            !(SMALL_ROW + 1..=COLUMNS).contains(&rows[0]) || answers.count_bites(*rows) == 0
        });
    }
    all.retain(|rows| rows[0] <= max && validate(rows).is_ok());
    all.sort_unstable();
    all.dedup();
    all
}
