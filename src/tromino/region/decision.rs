//! One answer about a region, from which its tiling, its count and its picture all follow.

use super::budget::Budget;
use crate::tromino::{Cell, Counter, Error, Region, RegionTiling};
#[cfg(feature = "svg")]
use crate::{Picture, tromino::render::sketch, tromino::render::svg};

/// Whether a region has a tiling, and if not, why. It comes from [`Region::decide`].
///
/// ```
/// use presolved::tromino::{Cell, Error, Region};
///
/// let decision = "#####\n#....".parse::<Region>()?.decide(Region::SEARCH_LIMIT);
/// assert!(matches!(decision.tiling(), Err(Error::Untileable(_))));
/// assert_eq!(decision.obstacle_cells(), [Cell::new(1, 3)?]);
/// assert_eq!(decision.counter()?.count(|_| Ok(()))?.to_string(), "0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Decision {
    region: Region,
    tiling: Result<RegionTiling, Error>,
    obstacle_cells: Vec<Cell>,
}

impl Decision {
    pub(super) fn new(region: &Region, budget: &Budget<'_>) -> Self {
        let (tiling, obstacle_cells) = match RegionTiling::find(region, budget) {
            Ok(tiling) => (Ok(tiling), Vec::new()),
            Err(failure) => (Err(failure.error), failure.cells),
        };
        Self { region: region.clone(), tiling, obstacle_cells }
    }

    /// The tiling.
    ///
    /// # Errors
    /// [`Error::Untileable`] if there is proof that there is none, [`Error::Undecided`] if the
    /// search reached its limit first, or [`Error::OutOfMemory`].
    pub fn tiling(&self) -> Result<&RegionTiling, Error> {
        self.tiling.as_ref().map_err(|&error| error)
    }

    /// The cells that the obstacle concerns, in row-major order: a part, some rooms, or a hole in
    /// the wrong place. There are none if it concerns the whole region, or if there is no obstacle.
    #[must_use]
    pub fn obstacle_cells(&self) -> &[Cell] {
        &self.obstacle_cells
    }

    /// The tiling. If there is none, the region under the reason, with the obstacle's cells in red.
    ///
    /// # Errors
    /// [`Error::TooLargeToDraw`], or the search's own error if it decided nothing.
    #[cfg(feature = "svg")]
    pub fn picture(&self) -> Result<Picture<'_>, Error> {
        match self.tiling() {
            Ok(tiling) => svg::tiling_picture(tiling),
            Err(Error::Untileable(obstacle)) => {
                svg::obstacle_picture(&self.region, obstacle, &self.obstacle_cells)
            }
            Err(error) => Err(error),
        }
    }

    /// The tiling as text, with its pieces outlined. If there is none, the region, with an `X` on
    /// each of the obstacle's cells. `style` may colour the text inside those.
    ///
    /// # Errors
    /// As for [`picture`](Self::picture).
    #[cfg(feature = "svg")]
    #[doc(hidden)]
    pub fn sketch(&self, style: impl Fn(sketch::Fill, &str) -> String) -> Result<String, Error> {
        match self.tiling() {
            Ok(tiling) => sketch::tiling(tiling, style),
            Err(Error::Untileable(_)) => {
                sketch::obstacle(&self.region, &self.obstacle_cells, style)
            }
            Err(error) => Err(error),
        }
    }

    /// Prepares to count the tilings, and works out the cost of that. If there is an obstacle, the
    /// count is 0 and costs nothing, however wide the region is.
    ///
    /// # Errors
    /// [`Error::RegionTooLarge`] for a board of more than 2^24 cells that has a tiling, or
    /// [`Error::OutOfMemory`].
    pub fn counter(&self) -> Result<Counter, Error> {
        match self.tiling {
            Err(Error::Untileable(_)) => Ok(Counter::ZERO),
            _ => Counter::new(&self.region, u64::MAX),
        }
    }
}
