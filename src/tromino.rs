//! Tilings by L-shaped pieces of three cells.
//!
//! A [`Board`] is a rectangle of any size with at most one hole. Its [`Tiling`] takes constant
//! memory. With the feature `regions`, a `Region` is any set of cells: it can be tiled, its tilings
//! can be counted, and `check` judges a tiling that a contestant wrote.
//!
//! ```
//! use presolved::Size;
//! use presolved::tromino::{Board, Cell, Tiling};
//!
//! let board = Board::new(Size::new(7, 7).unwrap(), Some(Cell::new(4, 4)?))?;
//! let tiling = Tiling::new(board)?;
//! assert_eq!(tiling.pieces().count(), 16);
//!
//! let corner = Cell::new(1, 1)?;
//! assert!(tiling.piece_at(corner)?.cells().contains(&corner));
//! # Ok::<(), presolved::tromino::Error>(())
//! ```

#[cfg_attr(not(feature = "regions"), allow(dead_code, reason = "only a grid uses cell roles"))]
pub(crate) mod construct;
#[cfg(feature = "regions")]
pub(crate) mod contest {
    pub mod check;
    pub mod problem;
    pub mod suite;
}
mod error;
mod geometry;
#[cfg(feature = "std")]
pub(crate) mod judge;
mod obstacle;
#[cfg(feature = "regions")]
mod region;
#[cfg(feature = "regions")]
pub(crate) mod render;

pub use construct::Tiling;
pub use error::Error;
pub use geometry::{Board, Cell, Piece};
#[cfg(feature = "std")]
pub use judge::answer;
pub use obstacle::Obstacle;
#[cfg(feature = "regions")]
pub use {
    contest::check::{Fault, Tiled, check},
    contest::problem::TrominoContest,
    contest::suite::TrominoCase,
    region::Region,
    region::count::{Count, Counter},
    region::decision::Decision,
    region::drawing::{Drawing, UnknownMark},
    region::tiling::RegionTiling,
    render::Format,
};
