//! Instant, checked answers to three classic puzzles.
//!
//! | module | puzzle |
//! |---|---|
//! | [`tables`] | Chomp up to 3×100, by lookup in a table that is made at build time |
//! | [`chomp`] | Chomp on any board: its rules, an analysis and a solver |
//! | [`tromino`] | L-tromino tilings of any rectangle or region, and their number |
//! | [`dwarves`] | "Dwarves, Hats and Extrasensory Abilities": a strategy and a referee |
//!
//! ```
//! use presolved::{chomp::Bite, tables::Entry};
//!
//! let bar = Entry::new(&[3, 3, 3])?;
//! assert_eq!(bar.winning_bites().next(), Some(Bite::new(2, 2)?));
//! # Ok::<(), presolved::chomp::Error>(())
//! ```
//!
//! The library reads and writes only what it is handed, never exits, and no input makes it panic.
//!
//! # Features
//! With default features off, the library is `no_std`, needs no allocator and depends on `phf`
//! alone.
//!
//! - `alloc`: Chomp positions of any size.
//! - `saved`: lookups in a saved Chomp table, with no allocator.
//! - `serde`: `Serialize` for results.
//! - `std`: Chomp's analysis and solver, the judge formats, the checkers, the referee, and
//!   dwarves past 57 points.
//! - `regions`: tilings of any region, and their number.
//! - `svg`: pictures.
//! - `system`: `free_memory`, for a solver's limit, and `OutputFile`, which writes a file safely.
//! - `cli` (default): the `presolved` binary, with all of the above.
//! - `ptrhash`: needed when any crate in the build turns on `phf`'s feature of that name.

#![cfg_attr(not(feature = "std"), no_std)]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "svg")]
mod canvas;
pub mod chomp;
mod chomp_rules;
#[cfg(feature = "std")]
mod contest;
pub mod dwarves;
#[cfg(feature = "std")]
#[doc(hidden)]
pub mod internal;
#[cfg(feature = "alloc")]
mod memory;
mod progress;
mod size;
#[cfg(feature = "system")]
mod system {
    pub mod free_memory;
    pub mod output_file;
    mod replacement;
    pub mod status;
}
pub mod tables;
pub mod text;
pub mod tromino;

#[cfg(feature = "svg")]
pub use canvas::Picture;
#[cfg(feature = "std")]
pub use contest::{Contest, Depth, verdict::Verdict};
pub use progress::Cancelled;
pub use size::Size;
#[cfg(feature = "system")]
pub use system::{free_memory::free_memory, output_file::OutputFile};

/// Runs the manual's Rust examples as doctests.
#[cfg(all(doctest, feature = "std"))]
#[doc = include_str!("../docs/embedding.md")]
struct Manual;
