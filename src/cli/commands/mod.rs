//! A module for each command, with its arguments and a `run`.

pub mod chomp;
mod contest;
mod drawing;
pub mod dwarves;
pub mod tromino;
