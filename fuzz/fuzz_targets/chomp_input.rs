//! The judge format, and its answers put to the checker.

#![no_main]

use presolved_fuzz::cli::chomp::{check, judge};
use presolved_fuzz::{Dialect, input, read_both_ways};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let (Ok(()), answers) = read_both_ways(bytes, Dialect::Lenient, judge::run) {
        let mut answers = input(answers.as_bytes(), Dialect::Strict);
        assert!(check::run(&mut input(bytes, Dialect::Lenient), &mut answers).is_ok());
    }
});
