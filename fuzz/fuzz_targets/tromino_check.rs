//! A test's input and a contestant's output.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| presolved_fuzz::check(bytes, presolved::tromino::check));
