use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::LazyLock;

/// A bite, as its column and its row.
pub type Square = (u64, u64);

/// Every square but the poisoned one, by rising row.
pub fn bites(rows: &[u64]) -> impl Iterator<Item = Square> + '_ {
    let squares = (1..).zip(rows).flat_map(|(row, &length)| (1..=length).map(move |it| (it, row)));
    squares.filter(|&square| square != (1, 1))
}

pub fn after<R: AsMut<[u64]>>(mut rows: R, (column, row): Square) -> R {
    for length in &mut rows.as_mut()[row as usize - 1..] {
        *length = (*length).min(column - 1);
    }
    rows
}

pub fn trimmed(rows: &[u64]) -> Vec<u64> {
    rows.iter().copied().filter(|&length| length > 0).collect()
}

pub fn transposed(rows: &[u64]) -> Vec<u64> {
    (1..=rows[0]).map(|column| rows.iter().filter(|&&it| it >= column).count() as u64).collect()
}

/// Every non-empty position in a board, padded to its height, each after all that it contains.
pub fn positions_within(board: &[u64]) -> Vec<Vec<u64>> {
    let mut all: Vec<Vec<u64>> = (1..=board[0]).map(|bottom| vec![bottom]).collect();
    for &cap in &board[1..] {
        let taller = |rows: Vec<u64>| {
            (0..=cap.min(rows[rows.len() - 1])).map(move |top| [&rows[..], &[top]].concat())
        };
        all = all.into_iter().flat_map(taller).collect();
    }
    all
}

/// The losing positions in a board of any shape.
pub struct Losing(HashSet<Vec<u64>>);

impl Losing {
    pub fn within(board: &[u64]) -> Self {
        let mut losing = Self(HashSet::new());
        for rows in positions_within(board) {
            if !bites(&rows).any(|bite| losing.0.contains(&after(rows.clone(), bite))) {
                losing.0.insert(rows);
            }
        }
        losing
    }

    pub fn winning_bites(&self, rows: &[u64]) -> Vec<Square> {
        bites(rows).filter(|&bite| self.0.contains(&after(rows.to_vec(), bite))).collect()
    }

    pub fn sorted(&self) -> BTreeSet<Vec<u64>> {
        self.0.iter().map(|rows| trimmed(rows)).collect()
    }
}

#[derive(Clone, Default)]
pub struct Facts {
    pub loses: bool,
    pub winning_bites: Vec<Square>,
    pub plies: u32,
    pub grundy: u32,
}

impl Facts {
    fn by_every_bite<'a>(rows: &[u64], left_by: impl Fn(Square) -> &'a Self) -> Self {
        let options: Vec<_> = bites(rows).map(|bite| (bite, left_by(bite))).collect();
        let wins: Vec<_> = options.iter().filter(|(_, left)| left.loses).collect();
        let quickest = wins.iter().map(|(_, left)| left.plies + 1).min();
        let longest = options.iter().map(|(_, left)| left.plies + 1).max();
        let mut is_reached = vec![false; rows.iter().sum::<u64>() as usize];
        options.iter().for_each(|(_, left)| is_reached[left.grundy as usize] = true);
        Self {
            loses: wins.is_empty(),
            winning_bites: wins.iter().map(|&&(bite, _)| bite).collect(),
            plies: quickest.or(longest).unwrap_or(0),
            grundy: is_reached.iter().position(|&it| !it).unwrap() as u32,
        }
    }
}

/// The facts of every position in a board of any shape, by its non-empty rows.
pub fn facts_within(board: &[u64]) -> BTreeMap<Vec<u64>, Facts> {
    let mut all = BTreeMap::new();
    for rows in positions_within(board) {
        let facts = Facts::by_every_bite(&rows, |bite| &all[&trimmed(&after(rows.clone(), bite))]);
        all.insert(trimmed(&rows), facts);
    }
    all
}

/// The facts of a position of 3×100, found by trying every bite of every position.
pub fn facts(rows: [u64; 3]) -> &'static Facts {
    fn index([p, q, r]: [u64; 3]) -> usize {
        ((p * 101 + q) * 101 + r) as usize
    }
    static ALL: LazyLock<Vec<Facts>> = LazyLock::new(|| {
        let mut all = vec![Facts::default(); 101 * 101 * 101];
        for rows in three_row_positions() {
            all[index(rows)] = Facts::by_every_bite(&rows, |bite| &all[index(after(rows, bite))]);
        }
        all
    });
    &ALL[index(rows)]
}

pub fn three_row_positions() -> impl Iterator<Item = [u64; 3]> {
    positions_within(&[100; 3]).into_iter().map(|rows| rows.try_into().unwrap())
}
