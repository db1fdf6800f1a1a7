//! The native part of the Python package in `presolved/`, which says what is public.
//!
//! It converts arguments, results and errors, and holds no rule of any puzzle. The doc comments
//! of what Python sees are its docstrings.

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
