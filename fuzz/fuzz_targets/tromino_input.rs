//! The judge format.

#![no_main]

use presolved::text::Reader;
use presolved_fuzz::read_both_ways;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = read_both_ways(bytes, Reader::input, presolved::tromino::answer);
});
