//! One answer about a region, from which its tiling, its count and its picture all follow.

use crate::tromino::{Cell, Counter, Error, Region, RegionTiling};

/// Whether a region has a tiling, and if not, why. It comes from [`Region::decide`].
///
/// ```
/// use presolved::tromino::{Cell, Error, Region};
///
/// let decision = "#####\n#....".parse::<Region>()?.decide(Region::SEARCH_LIMIT);
/// assert!(matches!(decision.tiling(), Err(Error::Untileable(_))));
/// assert_eq!(decision.obstacle_cells(), [Cell::new(1, 3)?]);
/// assert_eq!(decision.counter()?.count()?.to_string(), "0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Decision {
    pub(crate) region: Region,
    tiling: Result<RegionTiling, Error>,
    obstacle_cells: Vec<Cell>,
}

impl Region {
    /// Searches as [`tile_within`](Self::tile_within) does, and keeps all that it learns.
    #[must_use]
    pub fn decide(&self, steps: u64) -> Decision {
        let (tiling, obstacle_cells) = match self.search(steps) {
            Ok(tiling) => (Ok(tiling), Vec::new()),
            Err(failure) => (Err(failure.error), failure.cells),
        };
        Decision { region: self.clone(), tiling, obstacle_cells }
    }
}

impl Decision {
    /// The tiling.
    ///
    /// # Errors
    /// As for [`Region::tile`].
    pub fn tiling(&self) -> Result<&RegionTiling, Error> {
        self.tiling.as_ref().map_err(|&error| error)
    }

    /// The cells that the obstacle concerns, in row-major order: a part, some rooms, or a hole in
    /// the wrong place. There are none if it concerns the whole region, or if there is no obstacle.
    #[must_use]
    pub fn obstacle_cells(&self) -> &[Cell] {
        &self.obstacle_cells
    }

    /// Like [`Region::counter`], with no second search. After an obstacle, it counts 0 at no cost.
    ///
    /// # Errors
    /// As for `Region::counter`.
    pub fn counter(&self) -> Result<Counter, Error> {
        match self.tiling {
            Err(Error::Untileable(_)) => Ok(Counter::ZERO),
            _ => Counter::new(self.region.mask()?),
        }
    }
}
