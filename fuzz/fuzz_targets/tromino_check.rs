//! A test's input and a contestant's output, in either format. Where the board is small, the
//! output is also drawn.

#![no_main]

use presolved::tromino::{Format, check, review};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A larger board would only spend the time on its empty cells.
    let (test, _) = presolved_fuzz::halves(bytes);
    let is_small = test.iter().filter(|byte| byte.is_ascii_digit() || !byte.is_ascii()).count() < 5;
    for format in [Format::Cells, Format::Grid] {
        presolved_fuzz::check(bytes, |input, output| match is_small {
            true => review(input, output, format).map(|it| it.picture().to_string().len()),
            false => check(input, output, format).map(|it| it.to_string().len()),
        });
    }
});
