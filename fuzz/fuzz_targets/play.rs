//! The moves of a piped game.

#![no_main]

use presolved::chomp::Position;
use presolved_fuzz::cli::chomp::play::{game::Game, piped};
use presolved_fuzz::{Dialect, read_both_ways};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = read_both_ways(bytes, Dialect::Lenient, |moves, output| {
        piped::run(&mut Game::new(Position::new(&[9, 9, 9])?, None), moves, output)
    });
});
