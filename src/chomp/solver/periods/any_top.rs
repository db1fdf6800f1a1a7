//! Finds the losing lead under every top that fits in a given top, one middle length at a time.
//!
//! A position's *bottom* and *middle* are its two lowest rows, and its *top* is all the other rows.
//! Its *lead* is the bottom's length minus the middle's. A top's *rank* is its index in a
//! `Ranking`, and a set of leads is a bit set. A *step* finds the losing leads of all the tops at
//! one middle length.
//!
//! At one middle the tops are taken by rising rank, so each comes after all that fit inside it. The
//! losing lead is the first that no bite wins. A bite in the middle row wins the bottoms that lost
//! under a shorter middle, and a bite in the top wins the leads that lose under a smaller top.
//!
//! A top *ends* when it loses with equal bottom and middle rows. Any position with that top and a
//! longer middle can be bitten to that one, and so wins. Most tops end early, and are then removed
//! from the search.

use super::history::Histories;
use crate::chomp::solver::ranking::{Cursor, Ranking};
use crate::memory::{OutOfMemory, with_capacity, zeroed};

pub struct Search {
    rows: usize,
    /// The number of 64-bit words in a set of leads.
    words: usize,
    /// The middle length that the next step takes.
    middle: u32,
    /// The tops, by rising rank. The sets and the links below are in the same order.
    tops: Vec<Top>,
    /// For each top, the leads that a bite in the middle row wins at the next step.
    by_middle: Vec<u64>,
    /// For each top and each row, the losing leads of that top and of those that it can be bitten
    /// to in that row. The set at index 0 is an extra one, which is always empty.
    by_row: Vec<u64>,
    /// For each top and each row, a *link*: the index in `by_row` of that row's set for the top
    /// that is left when a bite shortens the row by one square. It is 0, the empty set, if the row
    /// is empty. `take_out_ended` makes links skip the tops that have ended.
    links: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Top {
    rank: u32,
    /// The length of the top's lowest row, which is the shortest middle that the top fits on.
    width: u32,
    has_ended: bool,
}

/// The number of 64-bit words in a set of leads. A losing lead is at most one more than the number
/// of squares in the top.
fn words(squares: u64) -> u64 {
    squares.saturating_add(1) / 64 + 1
}

impl Search {
    /// The bytes that a search over `tops` tops takes. `rows` and `squares` describe the largest
    /// top.
    pub fn bytes(tops: u64, rows: usize, squares: u64) -> u64 {
        let set_and_links = words(squares).saturating_mul(8).saturating_add(12);
        tops.saturating_mul(rows as u64 + 1).saturating_mul(set_and_links)
    }

    /// The work of one step over this many tops. One unit of work takes from about half a
    /// nanosecond, over few tops, to a few nanoseconds once they outgrow the cache.
    pub fn work(tops: u64, rows: usize, squares: u64) -> u64 {
        tops.saturating_mul(rows as u64 + 4).saturating_mul(words(squares) + 2)
    }

    /// Starts a search over the tops in `ranking`. The number of tops times the number of rows must
    /// be less than 2^32.
    pub fn new(ranking: &Ranking) -> Result<Self, OutOfMemory> {
        let (count, rows) = (ranking.positions() as usize, ranking.rows());
        let words = words(ranking.squares()) as usize;
        let (mut tops, mut links) = (with_capacity(count)?, with_capacity(count * rows)?);
        let mut cursor = Cursor::new(ranking);
        for rank in 0..count as u64 {
            let lengths = cursor.advance_to(rank);
            tops.push(Top { rank: rank as u32, width: lengths[0] as u32, has_ended: false });
            links.extend((0..rows).map(|row| match lengths[row] {
                0 => 0,
                length => {
                    set_of(ranking.rank_after(lengths, rank, row, length - 1) as usize, row, rows)
                }
            }));
        }
        let (mut by_middle, by_row) = (zeroed(count * words)?, zeroed((1 + count * rows) * words)?);
        // With no middle row, a lead of 0 would leave no poisoned square.
        by_middle[0] = 1;
        Ok(Self { rows, words, middle: 0, tops, by_middle, by_row, links })
    }

    /// How many tops a step goes over.
    pub fn tops(&self) -> u64 {
        self.tops.len() as u64
    }

    /// Records the losing leads for the middle length `self.middle`, and then adds one to that
    /// length.
    pub fn step(&mut self, histories: &mut Histories) -> Result<(), OutOfMemory> {
        let (rows, words, middle) = (self.rows, self.words, self.middle);
        let [newest, fitting] =
            [middle, middle + 1].map(|it| self.tops.partition_point(|top| top.width < it));
        // A top that only now fits is as wide as the middle, so any bite in the middle row also
        // removes the top's last column. The top therefore starts with the state of the top that is
        // one column narrower.
        for top in newest.max(1)..fitting {
            let narrower = (self.links[top * rows] as usize - 1) / rows;
            self.by_middle.copy_within(narrower * words..(narrower + 1) * words, top * words);
            self.tops[top].has_ended = self.tops[narrower].has_ended;
        }
        // A word count that is known at compile time gives code with no loop, which is twice as
        // fast.
        match words {
            1 => self.settle(fitting, &mut [0; 1], histories),
            2 => self.settle(fitting, &mut [0; 2], histories),
            3 => self.settle(fitting, &mut [0; 3], histories),
            4 => self.settle(fitting, &mut [0; 4], histories),
            _ => self.settle(fitting, &mut zeroed(words)?, histories),
        }?;
        self.middle += 1;
        Ok(())
    }

    /// Finds and records the losing leads of the first `count` tops. `won` is scratch space for one
    /// set of leads.
    #[inline(always)]
    fn settle(
        &mut self,
        count: usize,
        won: &mut [u64],
        histories: &mut Histories,
    ) -> Result<(), OutOfMemory> {
        let (rows, words) = (self.rows, won.len());
        let each = self.by_middle.chunks_exact_mut(words).zip(self.links.chunks_exact(rows));
        for (index, (top, (by_middle, links))) in
            self.tops[..count].iter_mut().zip(each).enumerate()
        {
            let (earlier, own) = self.by_row.split_at_mut((1 + index * rows) * words);
            let own = &mut own[..rows * words];
            let linked = |link: &u32| &earlier[*link as usize * words..][..words];
            won.copy_from_slice(by_middle);
            for set in links.iter().map(linked) {
                won.iter_mut().zip(set).for_each(|(won, word)| *won |= word);
            }
            // This turns `won` into the set of its first missing lead, with no branch.
            let (mut lead, mut is_sought) = (0, !top.has_ended);
            for word in won.iter_mut() {
                let is_full = *word == u64::MAX;
                lead += word.trailing_ones() * u32::from(is_sought);
                *word = !*word & word.wrapping_add(is_sought.into());
                is_sought &= is_full;
            }
            debug_assert!(!is_sought, "some lead loses");
            for (own, set) in own.chunks_exact_mut(words).zip(links.iter().map(linked)) {
                (0..words).for_each(|word| own[word] = set[word] | won[word]);
            }
            // When the middle grows by one, each bottom's lead falls by one, so the set is shifted
            // down by one bit.
            let mut carry = 0;
            for (word, won) in by_middle.iter_mut().zip(&*won).rev() {
                (*word, carry) = ((*word | won) >> 1 | carry, (*word | won) << 63);
            }
            if !top.has_ended {
                top.has_ended = lead == 0;
                histories.record(top.rank as usize, (self.middle - top.width) as usize, lead)?;
            }
        }
        Ok(())
    }

    /// Removes the tops that have ended. Call it only once every top fits on the middle. An ended
    /// top adds no lead to any set, so a link to it is replaced by its own link for the same row.
    pub fn take_out_ended(&mut self) -> Result<(), OutOfMemory> {
        let (rows, words, mut kept) = (self.rows, self.words, 0);
        let mut new_sets: Vec<u32> = zeroed(1 + self.links.len())?;
        for index in 0..self.tops.len() {
            let top = self.tops[index];
            for row in 0..rows {
                let link = new_sets[self.links[index * rows + row] as usize];
                self.links[kept * rows + row] = link;
                new_sets[set_of(index, row, rows) as usize] =
                    if top.has_ended { link } else { set_of(kept, row, rows) };
            }
            self.tops[kept] = top;
            self.by_middle.copy_within(index * words..(index + 1) * words, kept * words);
            kept += usize::from(!top.has_ended);
        }
        self.tops.truncate(kept);
        self.links.truncate(kept * rows);
        Ok(())
    }
}

/// The index, among the sets in `by_row`, of the set for one row of a top.
fn set_of(top: usize, row: usize, rows: usize) -> u32 {
    (1 + top * rows + row) as u32
}
