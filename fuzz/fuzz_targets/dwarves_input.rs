//! The judge's side of the dialogue, as the solver reads it.

#![no_main]

use presolved_fuzz::cli::dwarves::judge;
use presolved_fuzz::cli::input::Place;
use presolved_fuzz::{Dialect, input, read_both_ways};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Games of 58 to 87 points are read alike, but each takes most of a second.
    if input(bytes, Dialect::Lenient).number(Place::AnyLine, "", 58..=87).is_err() {
        _ = read_both_ways(bytes, Dialect::Lenient, judge::run);
    }
});
