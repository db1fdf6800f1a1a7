//! The judge format, and its answers put to the checker.

#![no_main]

use presolved::chomp;
use presolved::text::Reader;
use presolved_fuzz::read_both_ways;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let (Ok(()), answers) = read_both_ways(bytes, Reader::input, chomp::answer) {
        let mut answers = Reader::output(answers.as_bytes(), "answers");
        assert!(
            chomp::check(&mut Reader::input(bytes, "input"), &mut answers).unwrap().is_accepted()
        );
    }
});
