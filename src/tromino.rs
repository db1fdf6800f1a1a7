//! Tilings by L-shaped pieces of three cells.
//!
//! A [`Board`] is a rectangle of any size, less one hole or none. Its [`Tiling`] takes constant
//! memory. With the feature `regions`, a `Region` is any set of cells: it can be tiled, its
//! tilings can be counted, and `check` judges a contestant's.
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

#[cfg_attr(not(feature = "regions"), allow(dead_code, reason = "only a listing uses the marks"))]
pub(crate) mod construct;
#[cfg(feature = "std")]
pub(crate) mod contest {
    #[cfg(feature = "regions")]
    pub mod check;
    pub mod judge;
    #[cfg(feature = "regions")]
    pub mod problem;
    #[cfg(feature = "regions")]
    pub mod suite;
}
mod error;
mod geometry;
mod obstacle;
#[cfg(feature = "regions")]
mod region;
#[cfg(feature = "std")]
pub(crate) mod render;

pub use construct::Tiling;
#[cfg(feature = "std")]
pub use contest::judge::answer;
pub use error::Error;
pub use geometry::{Board, Cell, Piece};
pub use obstacle::Obstacle;
#[cfg(feature = "regions")]
pub use {
    contest::check::{Fault, Tiled, check},
    contest::problem::TrominoContest,
    contest::suite::TrominoCase,
    error::UnknownMark,
    region::Region,
    region::count::{Count, Counter},
    region::decision::Decision,
    region::drawing::Drawing,
    region::tiling::RegionTiling,
    render::Format,
};
