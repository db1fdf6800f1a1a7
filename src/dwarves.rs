//! "Dwarves, Hats and Extrasensory Abilities": name points one at a time, learn each one's
//! colour, and end with a line that separates the black points from the white.
//!
//! ```
//! use presolved::dwarves::{Colour, Grid, Step, Strategy};
//!
//! let mut strategy = Strategy::new(Grid::CONTEST, 30)?;
//! let mut named = Vec::new();
//! let line = loop {
//!     match strategy.step() {
//!         Step::Name(point) => {
//!             let colour = if named.len() % 3 == 0 { Colour::Black } else { Colour::White };
//!             named.push((point, colour));
//!             strategy.observe(colour);
//!         }
//!         Step::Draw(line) => break line,
//!     }
//! };
//! assert!(named.iter().all(|&(point, colour)| {
//!     line.cross(point).signum() == if colour == Colour::Black { 1 } else { -1 }
//! }));
//! # Ok::<(), presolved::dwarves::Error>(())
//! ```

#[cfg(feature = "std")]
mod contest;
mod geometry;
#[cfg(feature = "std")]
pub(crate) mod referee;
#[cfg(feature = "svg")]
mod render;
pub(crate) mod strategy;

pub use geometry::{Colour, Error, Grid, Line, Point};
pub use strategy::{Step, Strategy};
#[cfg(feature = "std")]
pub use {
    contest::{DwarvesContest, answer, check},
    referee::{Fault, Hats, Referee, Separated, Test},
};
