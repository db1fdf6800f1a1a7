//! Slow, obvious code from the puzzles' rules. It uses nothing of the product.

pub mod chomp;
pub mod dwarves;
pub mod judge;
pub mod tromino;
