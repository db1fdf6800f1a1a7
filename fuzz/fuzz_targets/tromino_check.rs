//! A test's input and a contestant's output.

#![no_main]

use presolved_fuzz::cli::tromino::check;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| presolved_fuzz::check(bytes, check::run));
