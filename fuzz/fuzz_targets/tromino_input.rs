//! The judge format.

#![no_main]

use presolved_fuzz::cli::tromino::judge;
use presolved_fuzz::{Dialect, read_both_ways};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = read_both_ways(bytes, Dialect::Lenient, judge::run);
});
