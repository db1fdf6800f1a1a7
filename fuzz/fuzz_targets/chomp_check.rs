//! A test's input and a contestant's output.

#![no_main]

use presolved_fuzz::oracle::judge::chomp::Test;
use presolved_fuzz::{check, for_oracle};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let ruling = check(bytes, presolved::chomp::check);
    if let Some((test, output)) = for_oracle(bytes, Test::parse) {
        assert_eq!(ruling, test.judge(output));
    }
});
