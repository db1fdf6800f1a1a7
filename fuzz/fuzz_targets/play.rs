//! The moves of a piped game.

#![no_main]

use presolved::chomp::{Analyst, Solver};
use presolved::internal::chomp::{Game, Level};
use presolved::text::Reader;
use presolved_fuzz::read_both_ways;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = read_both_ways(bytes, Reader::input, |moves, output| {
        let analyst = Analyst::new(Solver::new(0));
        let mut game = Game::new("3x9".parse().unwrap(), analyst).unwrap();
        game.set_level(Level::Medium, bytes.len() as u64);
        game.converse(moves, output)
    });
});
