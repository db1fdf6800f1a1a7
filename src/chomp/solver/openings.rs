//! The winning first bites of every rectangle that fits in a size, from one pass.

use std::ops::ControlFlow;

use super::Settings;
use super::filter::Filter;
use super::pass::{Pass, Request};
use super::shape::{Shape, non_empty};
use crate::Size;
use crate::chomp::{Bite, Error};
use crate::progress::Progress;

/// The result of [`Solver::openings`](super::Solver::openings).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Openings {
    /// Each rectangle with a winning first bite, ordered by the rectangle's rows, then its columns,
    /// then the bite's row.
    pub bites: Vec<(Size, Bite)>,
    /// The size for which the list is complete. If the search was cancelled, the longer side is
    /// shorter than was asked for, and the field is `None` if no size was finished.
    pub finished: Option<Size>,
}

impl Openings {
    pub(super) fn find(
        size: Size,
        settings: Settings,
        progress: &mut Progress<'_>,
    ) -> Result<Self, Error> {
        let shape = Shape::rectangle(size)?;
        let caps = shape.caps();
        // Nearly every rectangle has one winning first bite. The factor of 3 allows for a growing
        // `Vec`, which may take twice the size of its contents.
        let list_bytes = size.area().saturating_mul(3 * size_of::<(Size, Bite)>() as u128);
        let answer_bytes = list_bytes.try_into().unwrap_or(u64::MAX);
        let request = Request { answer_bytes, ..Request::of(Filter::BittenRectangles) };
        let pass = Pass::plan(&caps, request, settings)?;

        let mut bites = Vec::new();
        let mut add = |rows: usize, columns: u64, bite: Bite| {
            let size = Size::new(rows as u64, columns).expect("a bitten bar is not empty");
            let size = if shape.transposed { size.transposed() } else { size };
            bites.push((size, shape.restore(bite)));
        };
        // A single row or column is won by biting down to the poisoned square. That single square
        // is the only losing rectangle, and the filter omits rectangles, so these bites are added
        // here.
        (2..=shape.lengths[0]).for_each(|columns| add(1, columns, Bite::shortening(0, 1)));
        (2..=shape.lengths.len()).for_each(|rows| add(rows, 1, Bite::shortening(1, 0)));
        let mut width = 0;
        let visited = pass.for_each_position(progress, |left| {
            width = pass.method.finished_bottom(left);
            let left = non_empty(left);
            if let Some(row) = left.iter().position(|&length| length < left[0]) {
                add(left.len(), left[0], Bite::shortening(row, left[row]));
            }
            ControlFlow::Continue(())
        });

        let finished = match visited {
            Ok(()) => Some(size),
            Err(Error::Cancelled) if shape.transposed => Size::new(width, size.columns()),
            Err(Error::Cancelled) => Size::new(size.rows(), width),
            Err(error) => return Err(error),
        };
        bites.retain(|(size, _)| {
            finished.is_some_and(|it| size.rows() <= it.rows() && size.columns() <= it.columns())
        });
        bites.sort_unstable_by_key(|(size, bite)| (size.rows(), size.columns(), bite.row()));
        Ok(Self { bites, finished })
    }
}
