//! The native extension module of the Python package. The Python files in `presolved/` choose which
//! of its names are public.
//!
//! This crate only converts arguments, results and errors. The rules of the puzzles are all in the
//! library. Doc comments on the items that Python sees become their docstrings.

mod arguments;
mod chomp {
    pub mod answer;
    mod arrays;
    pub mod ask;
    pub mod losing;
    pub mod solving;
    pub mod table;
}
mod dwarves;
mod errors;
mod interrupt;
mod tromino;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        chomp::answer::Answer,
        chomp::ask::ask,
        chomp::losing::{Losing, losing},
        chomp::solving::{count_losing, openings},
        chomp::table::{Table, load, solve},
        dwarves::play,
        tromino::{Decision, count_tilings},
    };
}
