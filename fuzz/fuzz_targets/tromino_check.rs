//! A test's input and a contestant's output, in either format. Where the board is small, the
//! output is also drawn.

#![no_main]

use presolved::internal::tromino::review;
use presolved::tromino::{self, Format};
use presolved_fuzz::oracle::judge::tromino::Test;
use presolved_fuzz::{check, for_oracle, halves};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A larger board would only spend the time on its empty cells.
    let (test, _) = halves(bytes);
    let is_small = test.iter().filter(|byte| byte.is_ascii_digit() || !byte.is_ascii()).count() < 5;
    let rulings = [Format::Cells, Format::Grid].map(|format| {
        check(bytes, |input, output| match is_small {
            true => review(input, output, format).map(|review| {
                _ = review.picture().to_string();
                review.verdict().clone()
            }),
            false => tromino::check(input, output, format),
        })
    });
    if let Some((test, output)) = for_oracle(bytes, Test::parse) {
        assert_eq!(rulings, [test.judge_cells(output), test.judge_grid(output)]);
    }
});
