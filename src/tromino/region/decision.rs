//! The result of searching a region for a tiling. The tiling, the count and the pictures are all
//! obtained from it. An *obstacle* is a proved reason why the region has no tiling.

use super::budget::Budget;
use crate::tromino::{Cell, Counter, Error, Region, RegionTiling};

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
    pub(crate) region: Region,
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

    /// The tiling that was found.
    ///
    /// # Errors
    /// [`Error::Untileable`] if the region is proved to have no tiling, [`Error::Undecided`] if the
    /// search reached its limit first, or [`Error::OutOfMemory`].
    pub fn tiling(&self) -> Result<&RegionTiling, Error> {
        self.tiling.as_ref().map_err(|&error| error)
    }

    /// The cells that the obstacle concerns, in row-major order: for example a connected part, some
    /// rooms, or a hole in the wrong place. The slice is empty if the obstacle concerns the whole
    /// region, or if there is no obstacle.
    #[must_use]
    pub fn obstacle_cells(&self) -> &[Cell] {
        &self.obstacle_cells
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
