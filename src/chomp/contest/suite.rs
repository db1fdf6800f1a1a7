//! Generates the test cases for the Chomp contest. A typical solution precomputes its answers each
//! time that it starts, so the suite has few cases, and packs many data sets into each.

use std::fmt;

use oorandom::Rand32;

use super::answers::{Answers, Lengths};
use super::judge::DataSets;
use crate::chomp_rules::validate;
use crate::contest::{Depth, without_repeats};
use crate::tables::{COLUMNS, Entry};
use crate::text::{self, Reader};

/// The most data sets that the contest allows in one input.
const MOST_DATA_SETS: usize = 1_000;
/// All the positions with rows up to this length fit in one test case together.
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

    /// Returns smaller cases to try when shrinking a failure. `line` is the wrong line of the
    /// output, if known. First come that line's data set alone and the case cut off after it. Then
    /// come copies with a half, a quarter and so on removed from either end.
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
        // The failure may need just two data sets: the first, which leaves the solution in a bad
        // state, and the last, which shows it.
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
    // The valid positions form a tetrahedron, bounded by these four equalities. This counts the
    // faces that a position lies on. A position on an edge lies on two.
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
    // One case has positions shuffled and repeated, to catch solutions that carry state from one
    // data set to the next.
    let mixed = shuffled(groups.concat(), &mut random);
    let repeated =
        Vec::from_iter(mixed.iter().take(MOST_DATA_SETS / 2).cycle().take(MOST_DATA_SETS).copied());
    if depth == Depth::Stored {
        // A stored suite is used for scoring, so each case mixes wins and losses. The cases are
        // grouped by the length of the bottom row, in steps of a tenth of `max`.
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

/// Returns the sorted positions from which a suite is picked. If the built-in table covers `max`,
/// these are all the positions. Otherwise there are too many, so it takes the boundary cases, a
/// sample of the losing positions with their neighbours, and a sample of the rest.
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
        // Losing positions with the longest bottom row come first, because they catch a solution
        // whose table is one entry too short.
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
        // We drop most of the built-in table's winning positions, which would otherwise far
        // outnumber the positions with long rows.
        all.retain(|rows| {
            !(SMALL_ROW + 1..=COLUMNS).contains(&rows[0]) || answers.count_bites(*rows) == 0
        });
    }
    all.retain(|rows| rows[0] <= max && validate(rows).is_ok());
    all.sort_unstable();
    all.dedup();
    all
}
