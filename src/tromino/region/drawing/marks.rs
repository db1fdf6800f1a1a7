//! The characters of a drawing, by their places.

use crate::Size;
use crate::memory::grow;
use crate::tromino::region::mask::{self, Mask};
use crate::tromino::{Cell, Error, Region};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Blank,
    Cell,
    NoCell,
}

/// Blanks take no memory until a mark follows them.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// The rows, one after another, each up to its last mark.
    marks: Vec<Mark>,
    /// Where each row starts in `marks`.
    starts: Vec<u32>,
    width: u64,
}

impl Marks {
    /// Records a mark that comes after all the others.
    pub fn push(&mut self, Cell { row, column }: Cell, mark: Mark) -> Result<(), Error> {
        self.width = self.width.max(column);
        Size::new(row, self.width).map_or(Ok(()), mask::check_size)?;
        grow(&mut self.starts, row as usize, self.marks.len() as u32)?;
        let end = self.starts[row as usize - 1] as usize + column as usize;
        grow(&mut self.marks, end, Mark::Blank)?;
        self.marks[end - 1] = mark;
        Ok(())
    }

    /// `None` if there are no marks.
    pub fn size(&self) -> Option<Size> {
        Size::new(self.starts.len() as u64, self.width)
    }

    pub fn count(&self, mark: Mark) -> usize {
        self.marks.iter().filter(|&&it| it == mark).count()
    }

    /// The places in the rectangle that have this mark.
    pub fn region(&self, size: Size, mark: Mark) -> Result<Region, Error> {
        let has_mark = |Cell { row, column }| {
            self.row(row as usize - 1).get(column as usize - 1) == Some(&mark)
        };
        Mask::new(size, has_mark).map(Region::from_mask)
    }

    /// Whether there are several rows, and no two with marks are next to each other.
    pub fn is_double_spaced(&self) -> bool {
        let mut pairs = self.rows().zip(self.rows().skip(1));
        self.starts.len() > 1 && pairs.all(|(upper, lower)| upper.is_empty() || lower.is_empty())
    }

    /// Whether some row has several marks, and no two marks are side by side.
    pub fn is_spaced_out(&self) -> bool {
        let has_several = |row: &[Mark]| row.iter().filter(|&&it| it != Mark::Blank).count() > 1;
        let is_spaced = |row: &[Mark]| row.windows(2).all(|pair| pair.contains(&Mark::Blank));
        self.rows().any(has_several) && self.rows().all(is_spaced)
    }

    /// Whether the first and last rows, and the ends of every other, have only this mark.
    pub fn is_framed_by(&self, mark: Mark) -> bool {
        self.rows().enumerate().all(|(above, row)| {
            let mut marks = row.iter().filter(|&&it| it != Mark::Blank);
            match above == 0 || above + 1 == self.starts.len() {
                true => marks.all(|&it| it == mark),
                false => marks.next() == Some(&mark) && row.last() == Some(&mark),
            }
        })
    }

    fn row(&self, above: usize) -> &[Mark] {
        let end = self.starts.get(above + 1).map_or(self.marks.len(), |&it| it as usize);
        &self.marks[self.starts[above] as usize..end]
    }

    fn rows(&self) -> impl Iterator<Item = &[Mark]> {
        (0..self.starts.len()).map(|above| self.row(above))
    }
}
